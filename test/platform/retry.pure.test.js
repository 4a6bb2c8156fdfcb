import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/platform/clock.ts';
import { NO_FAILURES, scheduleRetry, shouldAlertOwner, shouldGiveUp } from '../../src/platform/retry.ts';

const failure = (retryAfterMs) => ({ result: 'failed', reason: 'HTTP 429', retryAfterMs });

const delayAfter = (failures, retryAfterMs, policy) =>
  scheduleRetry({ failures: failures - 1, waited_ms: 0 }, failure(retryAfterMs), 0, policy).retry_at;

/** The number of the first failure after which `holds` is true of the state. */
function failuresUntil(holds) {
  let state = NO_FAILURES;
  while (!holds(state) && state.failures < 100) state = scheduleRetry(state, failure(), 0);
  return state.failures;
}

test.each([
  [1, 5 * SECOND],
  [2, 30 * SECOND],
  [3, 2 * MINUTE],
  [4, 10 * MINUTE],
  [5, 30 * MINUTE],
  [6, HOUR],
  [500, HOUR],
])('failure %i is followed by %i ms and up to a tenth more', (failures, pause) => {
  const delays = Array.from({ length: 100 }, () => delayAfter(failures));
  expect(Math.min(...delays)).toBeGreaterThanOrEqual(pause);
  expect(Math.max(...delays)).toBeLessThanOrEqual(pause * 1.1);
  expect(new Set(delays).size).toBeGreaterThan(1);
});

test('Retry-After lengthens a pause, to whole milliseconds and at most a day, and never shortens one', () => {
  expect(delayAfter(1, MINUTE + 0.25)).toBe(MINUTE + 1);
  expect(delayAfter(1, 400 * DAY)).toBe(DAY);
  expect(delayAfter(6, SECOND)).toBeGreaterThanOrEqual(HOUR);
});

test("a policy's maximum limits the backoff, and not Retry-After", () => {
  const policy = { maxBackoffMs: 5 * MINUTE, jitter: 0 };
  expect([3, 4, 9].map((n) => delayAfter(n, 0, policy) / MINUTE)).toEqual([2, 5, 5]);
  expect(delayAfter(4, HOUR, policy)).toBe(HOUR);
});

test('the owner is alerted at the fifth failure, or at a long Retry-After', () => {
  expect(failuresUntil(shouldAlertOwner)).toBe(5);
  expect(shouldAlertOwner(scheduleRetry(NO_FAILURES, failure(15 * MINUTE), 0))).toBe(true);
});

test('a target is given up after a day of hourly retries, or at a permanent failure', () => {
  expect(failuresUntil((state) => shouldGiveUp(state, failure()))).toBe(5 + 24);
  expect(shouldGiveUp(NO_FAILURES, { result: 'permanent', reason: 'HTTP 410' })).toBe(true);
});
