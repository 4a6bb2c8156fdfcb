// To copy or hash a large file at once would hold the event loop for tens of milliseconds.

import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { createPacer } from './pacer.ts';

const SLICE_BYTES = 512 * 1024;

/** A copy with memory of its own. */
export async function joinBytes(parts: Uint8Array[]): Promise<Uint8Array<ArrayBuffer>> {
  const joined = new Uint8Array(parts.reduce((size, { length }) => size + length, 0));
  let filled = 0;
  await forEachSlice(parts, (slice) => {
    joined.set(slice, filled);
    filled += slice.length;
  });
  return joined;
}

/** SHA-256 in base64url. */
export async function hashBytes(bytes: Uint8Array): Promise<string> {
  const hash = createHash('sha256');
  await forEachSlice([bytes], (slice) => hash.update(slice));
  return hash.digest('base64url');
}

async function forEachSlice(parts: Uint8Array[], visit: (slice: Uint8Array) => void): Promise<void> {
  const pace = createPacer();
  for (const part of parts) {
    for (let start = 0; start < part.length; start += SLICE_BYTES) {
      if (start > 0) await setImmediate();
      await pace();
      visit(part.subarray(start, start + SLICE_BYTES));
    }
  }
}
