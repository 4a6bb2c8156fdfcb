// How long a run waits for anything before it calls the relay stuck.

import { setTimeout as sleep } from 'node:timers/promises';

/** Well past the longest that the relay itself waits, which is 20 seconds for a silent database. */
const TIMEOUT_MS = 60_000;
const POLL_MS = 5;

export class StuckError extends Error {}

/** Gives the run its `until`, which rejects once `signal` has aborted. */
export function createWaitUntil(signal) {
  return async function until(what, condition) {
    const deadline = performance.now() + TIMEOUT_MS;
    while (!(await condition())) {
      if (performance.now() > deadline) throw new StuckError(`waited ${TIMEOUT_MS / 1000} s for ${what}`);
      await sleep(POLL_MS, undefined, { signal });
    }
  };
}
