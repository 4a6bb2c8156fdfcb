import { getEventListeners } from 'node:events';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { withAbort } from '../../src/platform/abort.ts';

beforeEach(() => {
  vi.useFakeTimers();
});
afterEach(() => {
  vi.useRealTimers();
});

function abortedAfter(ms, signal) {
  vi.advanceTimersByTime(ms);
  return signal.aborted;
}

test('any one of the signals aborts the work', async () => {
  const [first, second] = [new AbortController(), new AbortController()];
  await withAbort({ signals: [first.signal, undefined, second.signal] }, async (signal) => {
    expect(signal.aborted).toBe(false);
    second.abort();
    expect(signal.aborted).toBe(true);
  });
});

test('a signal that has already aborted counts', async () => {
  expect(await withAbort({ signals: [AbortSignal.abort()] }, async ({ aborted }) => aborted)).toBe(true);
});

test('a timeout aborts the work', async () => {
  await withAbort({ timeoutMs: 100 }, async (signal) => {
    expect([abortedAfter(99, signal), abortedAfter(1, signal)]).toEqual([false, true]);
  });
});

test('a signal with a grace gives the work more time, from when it aborts', async () => {
  const stopping = new AbortController();
  await withAbort({ abortAfterGrace: { signal: stopping.signal, ms: 100 } }, async (signal) => {
    expect(abortedAfter(5000, signal)).toBe(false);
    stopping.abort();
    expect([abortedAfter(99, signal), abortedAfter(1, signal)]).toEqual([false, true]);
  });
});

test('even work that fails leaves no listener and no timer behind', async () => {
  const { signal } = new AbortController();
  const ends = {
    signals: [signal],
    timeoutMs: 100,
    abortAfterGrace: { signal: AbortSignal.abort(), ms: 100 },
  };
  await expect(withAbort(ends, () => Promise.reject(new Error('failed')))).rejects.toThrow('failed');
  expect([getEventListeners(signal, 'abort'), vi.getTimerCount()]).toEqual([[], 0]);
});
