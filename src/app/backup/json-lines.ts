// A backup's container format: JSON Lines under gzip, whose last line is the SHA-256 of all that came before.

import { createHash, type Hash } from 'node:crypto';
import type { FileHandle } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { constants, createGunzip, createGzip } from 'node:zlib';
import { codeOf, Refusal } from '../../platform/errors.ts';

/** Many times the longest row. It bounds the memory that a file can demand. */
export const MAX_LINE_BYTES = 16 * 2 ** 20;
const CHUNK_BYTES = 2 ** 18;
const NEWLINE = 0x0a;
const GZIP = '\x1f\x8b';

/** The first bytes of the files that are most often mistaken for a backup. */
const OTHER_FORMATS = [
  ['SQLite format 3', 'an SQLite database'],
  ['PGDMP', 'a PostgreSQL dump'],
  ['{"keys":', 'the export of one box'],
] as const;

export function damagedBackup(reason: string): Refusal {
  return new Refusal(
    'invalid_argument',
    `The file is damaged, or is not a waxbell backup: ${reason}. Nothing was restored.`,
  );
}

export async function writeLines(
  file: FileHandle,
  batches: AsyncIterable<unknown[]>,
  signal?: AbortSignal,
): Promise<void> {
  await pipeline(
    withChecksum(batches),
    createGzip({ level: constants.Z_BEST_SPEED, chunkSize: CHUNK_BYTES }),
    async (compressed) => {
      for await (const chunk of compressed) await file.writeFile(chunk);
    },
    { signal },
  );
}

async function* withChecksum(batches: AsyncIterable<unknown[]>): AsyncIterable<Buffer | string> {
  const hash = createHash('sha256');
  for await (const batch of batches) {
    const lines = batch.map((record) => Buffer.from(`${JSON.stringify(record)}\n`));
    if (lines.some(({ length }) => length > MAX_LINE_BYTES))
      throw new Error(`a row is longer than ${MAX_LINE_BYTES} bytes`);
    const bytes = Buffer.concat(lines);
    hash.update(bytes);
    yield bytes;
  }
  yield checksumLine(hash);
}

function checksumLine(hash: Hash): string {
  return `${JSON.stringify({ sha256: hash.digest('base64url') })}\n`;
}

/**
 * Yields each line but the checksum. The lines are known to be intact only when this ends without an error.
 * `onRead` is called with the number of bytes read from the file.
 */
export async function* readLines(file: FileHandle, onRead?: (bytes: number) => void): AsyncGenerator<Buffer> {
  const hash = createHash('sha256');
  let last: Buffer | undefined;
  for await (const line of split(decompressed(file, onRead))) {
    if (last) {
      hash.update(last);
      yield last;
    }
    last = line;
  }
  if (last?.toString() !== checksumLine(hash)) throw damagedBackup('its checksum is missing or wrong');
}

async function* decompressed(file: FileHandle, onRead?: (bytes: number) => void): AsyncIterable<Buffer> {
  const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(32), position: 0 });
  const magic = buffer.toString('latin1');
  if (bytesRead === 0) throw damagedBackup('it is empty');
  for (const [start, kind] of OTHER_FORMATS)
    if (magic.startsWith(start)) throw damagedBackup(`it is ${kind}`);
  // Some browsers unpack what they download.
  if (magic.startsWith('{')) return yield* chunksOf(file, onRead);
  if (!magic.startsWith(GZIP)) throw damagedBackup('it is not a gzip file');

  const gunzip = createGunzip({ chunkSize: CHUNK_BYTES });
  // Whatever stops the pipeline also ends the loop below, with the same error.
  pipeline(chunksOf(file, onRead), gunzip).catch(() => {});
  try {
    yield* gunzip;
  } catch (error) {
    if (codeOf(error) === 'Z_BUF_ERROR') throw damagedBackup('it is cut short');
    throw codeOf(error)?.startsWith('Z_') ? damagedBackup('it does not decompress') : error;
  }
}

/** Reads at explicit positions, so that the same handle can be read twice. */
async function* chunksOf(file: FileHandle, onRead?: (bytes: number) => void): AsyncIterable<Buffer> {
  for (let position = 0; ; ) {
    const { buffer, bytesRead } = await file.read({ buffer: Buffer.allocUnsafe(CHUNK_BYTES), position });
    if (bytesRead === 0) return;
    position += bytesRead;
    onRead?.(position);
    yield buffer.subarray(0, bytesRead);
  }
}

async function* split(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let pieces: Buffer[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; ) {
      const piece = chunk.subarray(start, chunk.indexOf(NEWLINE, start) + 1 || chunk.length);
      start += piece.length;
      length += piece.length;
      if (length > MAX_LINE_BYTES) throw damagedBackup(`a line is longer than ${MAX_LINE_BYTES} bytes`);
      pieces.push(piece);
      if (piece.at(-1) !== NEWLINE) continue;
      yield pieces.length === 1 ? piece : Buffer.concat(pieces);
      [pieces, length] = [[], 0];
    }
  }
  if (length > 0) throw damagedBackup('its last line is cut short');
}
