import { setImmediate } from 'node:timers/promises';

const BYTES_PER_TURN = 1024 * 1024;

/** A copy with memory of its own. To copy a large file at once would hold the event loop for tens of milliseconds. */
export async function joinBytes(parts: Uint8Array[]): Promise<Uint8Array<ArrayBuffer>> {
  const joined = new Uint8Array(parts.reduce((size, { length }) => size + length, 0));
  let [filled, pauseAt] = [0, BYTES_PER_TURN];
  for (const part of parts) {
    for (let start = 0; start < part.length; start += BYTES_PER_TURN) {
      const slice = part.subarray(start, start + BYTES_PER_TURN);
      joined.set(slice, filled);
      filled += slice.length;
      if (filled < pauseAt) continue;
      pauseAt = filled + BYTES_PER_TURN;
      await setImmediate();
    }
  }
  return joined;
}
