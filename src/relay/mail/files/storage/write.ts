// Stores a file that the gate has passed. It takes many short transactions, so the file's row is written first, with
// an expiry: whatever a crash leaves is then deleted in time.

import { hashBytes } from '../../../../platform/bytes.ts';
import type { Relay } from '../../../../platform/context.ts';
import { createPacer } from '../../../../platform/pacer.ts';
import { UPLOAD_LIFETIME_MS } from '../limits.ts';
import { countCodePoints, type FileManifest, PIECES_PER_TRANSACTION, splitBytes } from './pieces.ts';

export interface FileContent {
  bytes: Uint8Array;
  sha256: string;
  rules: string;
  /** In UTF-8. */
  text?: Uint8Array;
  preview?: { type: string; bytes: Uint8Array };
}

/** Returns the instant at which the file expires, unless a letter has taken it by then. */
export async function writeFile(
  { store, identity, clock }: Relay,
  id: string,
  content: FileContent,
  uploader: string | null = null,
): Promise<number> {
  const { manifest, pieces } = await splitFile(content);
  const rows = Array.from(pieces, ([sha256, data]) => ({ file_id: id, sha256, data }));
  const json = JSON.stringify(manifest);
  const file = {
    id,
    manifest: json,
    mac: identity.mac('file', id, json),
    stored_bytes: rows.reduce((sum, { data }) => sum + data.length, 0),
    uploader,
    expires_at: clock.now() + UPLOAD_LIFETIME_MS,
  };
  const pace = createPacer();
  for (let first = 0; first === 0 || first < rows.length; first += PIECES_PER_TRANSACTION) {
    const batch = rows.slice(first, first + PIECES_PER_TRANSACTION);
    await store.write(async ({ db }) => {
      if (first === 0) await db.insertInto('files').values(file).execute();
      if (batch.length > 0) await db.insertInto('file_pieces').values(batch).execute();
    });
    await pace();
    if (first > 0) await store.checkpoint();
    await pace();
  }
  return file.expires_at;
}

async function splitFile({ bytes, sha256, rules, text, preview }: FileContent) {
  const pieces = new Map<string, Buffer>();
  const pace = createPacer();
  async function keep<Entry>(
    data: Uint8Array,
    toEntry: (sha256: string, piece: Buffer) => Entry,
  ): Promise<Entry[]> {
    const entries = [];
    for (const piece of splitBytes(data)) {
      const hash = await hashBytes(piece);
      if (!pieces.has(hash)) pieces.set(hash, piece);
      entries.push(toEntry(hash, piece));
      await pace();
    }
    return entries;
  }
  const keepBytes = (data: Uint8Array) => keep(data, (hash) => hash);

  const manifest: FileManifest = {
    sha256,
    rules,
    bytes: await keepBytes(bytes),
    text: text && (await keep(text, (hash, piece) => ({ sha256: hash, length: countCodePoints(piece) }))),
    preview: preview && { type: preview.type, pieces: await keepBytes(preview.bytes) },
  };
  return { manifest, pieces };
}
