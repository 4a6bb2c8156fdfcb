// Ends a real timeout early, so that a test need not wait for it.

import { expect, onTestFinished, vi } from 'vitest';

/** Returns a function that fires the latest `setTimeout` of exactly `ms` that was set after this call. */
export function watchTimeout(ms) {
  const spy = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => spy.mockRestore());
  const latest = () => spy.mock.calls.findLast(([, delay]) => delay === ms)?.[0];
  return async () => {
    await vi.waitFor(() => expect(latest()).toBeDefined());
    latest()();
  };
}
