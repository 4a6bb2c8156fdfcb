// What came of calling another service, and when to call again.

import { DAY, HOUR, MINUTE, SECOND } from '../clock.ts';
import { codeOf } from '../errors.ts';

/** A `reason` is shown to the owner and stored, so it holds no URL and nothing that the target said. */
export type DeliveryOutcome =
  | { result: 'accepted' }
  /** `final`: the target does not want this message again, and will still take the next. */
  | { result: 'failed'; reason: string; retryAfterMs?: number; aboutThisMessage?: boolean; final?: boolean }
  /** The target says that it is gone, or that our key is wrong: calling again will not help. */
  | { result: 'shut'; reason: string };

export type DeliveryFailure = Exclude<DeliveryOutcome, { result: 'accepted' }>;

/** A call that ended without an answer. Only the error's code is kept, since its message can quote the URL. */
export function connectionFailure(error: unknown, signal: AbortSignal): DeliveryFailure {
  const reason = signal.aborted ? 'no answer in time' : (codeOf(error) ?? 'connection failed');
  return { result: 'failed', reason };
}

const QUICK_RETRIES = [5 * SECOND, 30 * SECOND, 2 * MINUTE, 10 * MINUTE, 30 * MINUTE];
const JITTER = 0.1;

/** The quick retries, and a day of hourly ones. */
export const RETRY_SPAN_MS = QUICK_RETRIES.reduce((sum, pause) => sum + pause, DAY);

/** The pause after this many failures in a row. */
export function backoff(failures: number): number {
  return QUICK_RETRIES[failures - 1] ?? HOUR;
}

/** The pause that the target asked for, up to a day. */
export function requestedDelay(failure: DeliveryFailure): number {
  return failure.result === 'failed' ? Math.ceil(Math.min(failure.retryAfterMs ?? 0, DAY)) : 0;
}

/** The backoff with its jitter, or the pause that the target asked for if that is longer. */
export function retryDelay(failures: number, failure: DeliveryFailure): number {
  return Math.max(Math.round(backoff(failures) * (1 + JITTER * Math.random())), requestedDelay(failure));
}
