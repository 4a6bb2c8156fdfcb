// Reads a stored file, and checks all of it on the way: the manifest against its MAC and the letter's seal, and each
// piece against the manifest.

import { createHash } from 'node:crypto';
import { hashBytes } from '../../../../platform/bytes.ts';
import type { Relay } from '../../../../platform/context.ts';
import { createPacer } from '../../../../platform/pacer.ts';
import type { Db, Tables } from '../../../../platform/store/store.ts';
import type { FileManifest } from './pieces.ts';

type FileRow = Pick<Tables['files'], 'id' | 'manifest' | 'mac'>;

/** A row of the file is changed or missing. That is tampering, unless its letter was pruned during the read. */
export class DamagedFileError extends Error {}

export class StoredFile {
  readonly #pace = createPacer(1 / 2);
  readonly id: string;
  readonly #db: Db;
  readonly #manifest: FileManifest;

  /** `sha256` is the hash that the letter's checked seal gives at this position. */
  static async open(relay: Relay, letterId: string, position: number, sha256: string): Promise<StoredFile> {
    return StoredFile.#fromRow(relay, await findFileRow(relay.store.db, letterId, position), sha256);
  }

  static async openById(relay: Relay, id: string, sha256: string): Promise<StoredFile> {
    const row = relay.store.db.selectFrom('files').select(['id', 'manifest', 'mac']).where('id', '=', id);
    return StoredFile.#fromRow(relay, await row.executeTakeFirst(), sha256);
  }

  static #fromRow({ store: { db }, identity }: Relay, row: FileRow | undefined, sha256: string): StoredFile {
    if (!row || !identity.verifyMac(String(row.mac), 'file', row.id, row.manifest))
      throw new DamagedFileError();
    const manifest: FileManifest = JSON.parse(row.manifest);
    if (manifest.sha256 !== sha256) throw new DamagedFileError();
    return new StoredFile(db, row.id, manifest);
  }

  private constructor(db: Db, id: string, manifest: FileManifest) {
    this.id = id;
    this.#db = db;
    this.#manifest = manifest;
  }

  get rules(): string {
    return this.#manifest.rules;
  }

  /** In code points. Undefined if the gate read no text. */
  get textLength(): number | undefined {
    return this.#manifest.text?.reduce((sum, { length }) => sum + length, 0);
  }

  async *bytes(): AsyncGenerator<Buffer> {
    for (const sha256 of this.#manifest.bytes) yield await this.#readPiece(sha256);
  }

  /** Reads every byte, and compares the whole with the sealed hash. */
  async verifyBytes(): Promise<void> {
    const hash = createHash('sha256');
    for await (const piece of this.bytes()) hash.update(piece);
    if (hash.digest('base64url') !== this.#manifest.sha256) throw new DamagedFileError();
  }

  /** Also the pieces of the text and the preview. */
  async verifyAll(): Promise<void> {
    await this.verifyBytes();
    const { bytes, text = [], preview } = this.#manifest;
    const others = [...text.map(({ sha256 }) => sha256), ...(preview?.pieces ?? [])];
    for (const sha256 of others) if (!bytes.includes(sha256)) await this.#readPiece(sha256);
  }

  /** The code points from `start` up to `end`. Only the pieces that hold them are read. */
  async text(start: number, end: number): Promise<string> {
    let [text, offset] = ['', 0];
    for (const { sha256, length } of this.#manifest.text ?? []) {
      if (offset < end && offset + length > start) {
        const characters = [...(await this.#readPiece(sha256)).toString()];
        text += characters.slice(Math.max(0, start - offset), end - offset).join('');
      }
      offset += length;
    }
    return text;
  }

  /** A small PNG or JPEG, if the file is an image. */
  async preview(): Promise<{ type: string; bytes: Buffer } | undefined> {
    const { preview } = this.#manifest;
    if (!preview) return undefined;
    const pieces = await Promise.all(preview.pieces.map((sha256) => this.#readPiece(sha256)));
    return { type: preview.type, bytes: Buffer.concat(pieces) };
  }

  async #readPiece(sha256: string): Promise<Buffer> {
    await this.#pace();
    const data = await findPiece(this.#db, this.id, sha256);
    if (!data || (await hashBytes(data)) !== sha256) throw new DamagedFileError();
    return data;
  }
}

/** Unchecked. */
export function findFileRow(db: Db, letterId: string, position: number) {
  return db
    .selectFrom('letter_files')
    .innerJoin('files', 'files.id', 'letter_files.file_id')
    .select(['id', 'manifest', 'mac'])
    .where('letter_id', '=', letterId)
    .where('position', '=', position)
    .executeTakeFirst();
}

/** Unchecked. */
export async function findPiece(db: Db, fileId: string, sha256: string): Promise<Buffer | undefined> {
  const row = await db
    .selectFrom('file_pieces')
    .select('data')
    .where('file_id', '=', fileId)
    .where('sha256', '=', sha256)
    .executeTakeFirst();
  // In SQLite, any column can hold text or a number.
  return Buffer.isBuffer(row?.data) ? row.data : undefined;
}

/** Tells a file that was pruned during a read from one that was damaged. */
export async function isLetterPruned(db: Db, id: string): Promise<boolean> {
  const pruned = db.selectFrom('letters').select('id').where('id', '=', id).where('content', 'is', null);
  return (await pruned.executeTakeFirst()) !== undefined;
}
