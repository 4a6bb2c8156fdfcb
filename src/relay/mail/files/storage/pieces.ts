// A file is hashed, written, read and deleted in pieces, so that a large one never holds the event loop or the
// database's lock for long.

/** A piece takes about a millisecond to hash, read or write. */
const PIECE_BYTES = 256 * 1024;

export const PIECES_PER_TRANSACTION = 2;

/** Lists the pieces of a file by their hashes. Its MAC makes the text and the preview as hard to forge as the seal. */
export interface FileManifest {
  /** Of the whole file, as a letter's seal gives it. */
  sha256: string;
  /** `hashGateRules` when it was scanned. */
  rules: string;
  bytes: string[];
  /** What the gate read. `length` counts code points. */
  text?: { sha256: string; length: number }[];
  preview?: { type: string; pieces: string[] };
}

/** Never cuts inside a UTF-8 character, so a text file has the same pieces as its text. */
export function* splitBytes({ buffer, byteOffset, byteLength }: Uint8Array): Iterable<Buffer> {
  const bytes = Buffer.from(buffer, byteOffset, byteLength);
  for (let start = 0; start < bytes.length; ) {
    let end = start + PIECE_BYTES;
    for (let back = 0; back < 3 && isContinuationByte(bytes[end] ?? 0); back++) end--;
    yield bytes.subarray(start, end);
    start = end;
  }
}

export function countCodePoints(utf8: Uint8Array): number {
  let count = 0;
  for (let at = 0; at < utf8.length; at++) if (!isContinuationByte(utf8[at] ?? 0)) count++;
  return count;
}

function isContinuationByte(byte: number): boolean {
  return (byte & 0xc0) === 0x80;
}
