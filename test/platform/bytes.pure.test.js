import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { joinBytes } from '../../src/platform/bytes.ts';

test('parts of any size are joined in order, and other work runs meanwhile', async () => {
  const parts = [3, 0, 2_500_000, 70_000, 1].map((size) => randomBytes(size));
  let othersRan = false;
  setImmediate(() => (othersRan = true));
  const joined = await joinBytes(parts);
  expect(othersRan).toBe(true);
  expect(Buffer.concat(parts).equals(joined)).toBe(true);
  expect(joined.buffer.byteLength).toBe(joined.length);
});
