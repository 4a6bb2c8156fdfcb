// Stores a file that the gate has passed. It takes many short transactions, so the file's row is written first, with
// an expiry: whatever a crash leaves is then deleted in time.

import { setImmediate } from 'node:timers/promises';
import type { Relay } from '../../../../platform/context.ts';
import { UPLOAD_LIFETIME_MS } from '../limits.ts';
import {
  countCodePoints,
  type FileManifest,
  hashBytes,
  PIECES_PER_TRANSACTION,
  splitBytes,
} from './pieces.ts';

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
  for (let first = 0; first === 0 || first < rows.length; first += PIECES_PER_TRANSACTION) {
    const batch = rows.slice(first, first + PIECES_PER_TRANSACTION);
    await store.write(async ({ db }) => {
      if (first === 0) await db.insertInto('files').values(file).execute();
      if (batch.length > 0) await db.insertInto('file_pieces').values(batch).execute();
    });
    // SQLite's queries are synchronous, so yield to the event loop to let requests run.
    await setImmediate();
  }
  return file.expires_at;
}

async function splitFile({ bytes, sha256, rules, text, preview }: FileContent) {
  const pieces = new Map<string, Buffer>();
  async function keep(split: Iterable<Buffer>): Promise<{ sha256: string; length: number }[]> {
    const kept = [];
    for (const piece of split) {
      const hash = await hashBytes(piece);
      if (!pieces.has(hash)) pieces.set(hash, piece);
      kept.push({ sha256: hash, length: countCodePoints(piece) });
    }
    return kept;
  }
  const keepBytes = async (data: Uint8Array) => (await keep(splitBytes(data))).map((piece) => piece.sha256);

  const manifest: FileManifest = {
    sha256,
    rules,
    bytes: await keepBytes(bytes),
    text: text && (await keep(splitBytes(text))),
    preview: preview && { type: preview.type, pieces: await keepBytes(preview.bytes) },
  };
  return { manifest, pieces };
}
