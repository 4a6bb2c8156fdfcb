// Joins abort signals for the duration of one job. AbortSignal.any would do, but on Node 20 each call
// leaves a reference on a long-lived signal, and its timeouts can be collected before they fire.

import { once } from 'node:events';

export interface AbortConditions {
  signals?: (AbortSignal | undefined)[];
  timeoutMs?: number;
  /** The job is aborted `ms` after this signal aborts. */
  abortAfterGrace?: { signal: AbortSignal; ms: number };
}

/** Runs `work` with a signal that aborts as soon as any of the conditions is met. */
export async function withAbort<T>(
  { signals = [], timeoutMs, abortAfterGrace }: AbortConditions,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const joined = new AbortController();
  const cleanUps: (() => void)[] = [];
  const abortAfter = (ms: number) => {
    const timer = setTimeout(() => joined.abort(), ms);
    cleanUps.push(() => clearTimeout(timer));
  };
  const onAbort = (signal: AbortSignal, then: () => void) => {
    if (signal.aborted) return then();
    signal.addEventListener('abort', then);
    cleanUps.push(() => signal.removeEventListener('abort', then));
  };

  if (timeoutMs !== undefined) abortAfter(timeoutMs);
  if (abortAfterGrace) onAbort(abortAfterGrace.signal, () => abortAfter(abortAfterGrace.ms));
  for (const signal of signals) if (signal) onAbort(signal, () => joined.abort());
  try {
    return await work(joined.signal);
  } finally {
    for (const cleanUp of cleanUps) cleanUp();
  }
}

/** Waits for `work` for at most `ms`, and says whether it was done. If not, it keeps running. */
export function doneWithin(ms: number, work: Promise<unknown>): Promise<boolean> {
  return withAbort({ timeoutMs: ms }, (signal) =>
    Promise.race([work.then(() => true), once(signal, 'abort').then(() => false)]),
  );
}
