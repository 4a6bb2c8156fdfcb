// Timers and polling for a worker or a verifier. The clock is a parameter, so that tests can replace it.

import { type Clock, systemClock } from '../../../platform/clock.ts';

/** For measuring intervals: its `now` is not a Unix time, and does not jump when the system's time is set. */
export const monotonicClock: Clock = { ...systemClock, now: () => performance.now() };

/** Node.js cannot set a timer for much longer than 24 days. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** A relay that is shutting down answers long polls at once. This keeps the poll from spinning. */
const SHORTEST_POLL_MS = 200;

/** Like setTimeout, on `clock`. Returns the function that cancels it. */
export function startTimer(clock: Clock, ms: number, callback: () => void): () => void {
  const cancel = new AbortController();
  void clock
    .sleep(Math.min(ms, LONGEST_TIMER_MS), cancel.signal)
    .then(() => cancel.signal.aborted || callback());
  return () => cancel.abort();
}

/** Repeats a long poll until it returns something. Resolves with undefined once `stopping` aborts. */
export async function pollFor<T>(
  clock: Clock,
  poll: () => Promise<T | undefined>,
  stopping: AbortSignal,
): Promise<T | undefined> {
  while (!stopping.aborted) {
    const askedAt = clock.now();
    const found = await poll().catch((error) => (stopping.aborted ? undefined : Promise.reject(error)));
    if (found) return found;
    await clock.sleep(askedAt + SHORTEST_POLL_MS - clock.now(), stopping);
  }
  return undefined;
}

/**
 * Runs `work` while `renew` keeps its claim on the relay. The claim is lost if `renew` rejects or aborts `lost`:
 * the signal of `work` then aborts, and once `work` has ended, this rejects with the reason.
 */
export async function runWhileRenewing<T>(
  renew: (done: AbortSignal, lost: AbortController) => Promise<void>,
  work: (lost: AbortSignal) => Promise<T>,
): Promise<T> {
  const [done, lost] = [new AbortController(), new AbortController()];
  const renewing = renew(done.signal, lost).catch((error) => done.signal.aborted || lost.abort(error));
  try {
    const result = await work(lost.signal);
    lost.signal.throwIfAborted();
    return result;
  } finally {
    done.abort();
    await renewing;
  }
}
