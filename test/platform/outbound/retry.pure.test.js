import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../../src/platform/clock.ts';
import { retryDelay } from '../../../src/platform/outbound/outcome.ts';

const failure = (retryAfterMs) => ({ result: 'failed', reason: 'HTTP 429', retryAfterMs });

test.each([
  [1, 5 * SECOND],
  [2, 30 * SECOND],
  [3, 2 * MINUTE],
  [4, 10 * MINUTE],
  [5, 30 * MINUTE],
  [6, HOUR],
  [500, HOUR],
])('failure %i is followed by %i ms and up to a tenth more', (failures, pause) => {
  const delays = Array.from({ length: 100 }, () => retryDelay(failures, failure()));
  expect(Math.min(...delays)).toBeGreaterThanOrEqual(pause);
  expect(Math.max(...delays)).toBeLessThanOrEqual(pause * 1.1);
  expect(new Set(delays).size).toBeGreaterThan(1);
});

test('Retry-After lengthens a pause, to whole milliseconds and at most a day, and never shortens one', () => {
  expect(retryDelay(1, failure(MINUTE + 0.25))).toBe(MINUTE + 1);
  expect(retryDelay(1, failure(400 * DAY))).toBe(DAY);
  expect(retryDelay(6, failure(SECOND))).toBeGreaterThanOrEqual(HOUR);
});
