// Retrying a delivery to another service: the backoff, Retry-After, giving up, when to alert the owner,
// and the lease under which an attempt runs. Each feature keeps the `RetryState` of its own targets.

import { type AbortConditions, withAbort } from './abort.ts';
import { DAY, HOUR, MINUTE, SECOND } from './clock.ts';
import type { Context } from './context.ts';
import { withLease } from './store/leases.ts';

export type DeliveryOutcome = { result: 'accepted' } | DeliveryFailure;

export interface DeliveryFailure {
  /** `permanent`: the target is gone or refuses our credentials, so the owner must fix something. */
  result: 'failed' | 'permanent';
  /** Stored and shown to the owner, so it holds no URL and no text from the target. */
  reason: string;
  retryAfterMs?: number;
  /** The target refused this message, and may accept others. */
  aboutThisMessage?: boolean;
  /** The target asks not to be sent this message again, and will still accept the next. */
  doNotResend?: boolean;
}

/** The names are those of the columns in which it is stored. */
export interface RetryState {
  /** Consecutive failures. */
  failures: number;
  /** From the first failure to the next attempt, without jitter. */
  waited_ms: number;
  retry_at: number;
  /** The end of the delay that the target asked for. It applies to new messages too. */
  not_before: number;
}

export const NO_FAILURES = { failures: 0, waited_ms: 0, retry_at: 0 };

export interface RetryPolicy {
  maxBackoffMs: number;
  /** The largest share by which a backoff is lengthened at random. */
  jitter: number;
}

const DEFAULT_POLICY: RetryPolicy = { maxBackoffMs: HOUR, jitter: 0.1 };

/** After these, every backoff is the policy's maximum. */
const FIRST_BACKOFFS_MS = [5 * SECOND, 30 * SECOND, 2 * MINUTE, 10 * MINUTE, 30 * MINUTE];
const MAX_RETRY_AFTER_MS = DAY;
/** With the default policy, this is reached at the fifth failure, or sooner after a long Retry-After. */
const ALERT_AFTER_MS = 15 * MINUTE;
const GIVE_UP_AFTER_MS = FIRST_BACKOFFS_MS.reduce((sum, ms) => sum + ms) + DAY;
const STOP_GRACE_MS = 3 * SECOND;

/** In milliseconds. The value is a date, or seconds, which Discord writes with a fraction. */
export function parseRetryAfter(
  value: string | string[] | number | undefined,
  now: number,
): number | undefined {
  const ms = Number.isFinite(Number(value)) ? Number(value) * SECOND : Date.parse(String(value)) - now;
  return ms > 0 ? ms : undefined;
}

/** The state after one more failure. Retry-After can lengthen the backoff, and never shortens it. */
export function scheduleRetry(
  before: Pick<RetryState, 'failures' | 'waited_ms'>,
  { retryAfterMs = 0 }: Pick<DeliveryFailure, 'retryAfterMs'>,
  now: number,
  { maxBackoffMs, jitter } = DEFAULT_POLICY,
): RetryState {
  const backoff = Math.min(FIRST_BACKOFFS_MS[before.failures] ?? maxBackoffMs, maxBackoffMs);
  const requested = Math.ceil(Math.min(retryAfterMs, MAX_RETRY_AFTER_MS));
  return {
    failures: before.failures + 1,
    waited_ms: before.waited_ms + Math.max(backoff, requested),
    retry_at: now + Math.max(Math.round(backoff * (1 + jitter * Math.random())), requested),
    not_before: now + requested,
  };
}

/** Whether the failures have lasted long enough to be reported. */
export function shouldAlertOwner({ waited_ms }: RetryState): boolean {
  return waited_ms >= ALERT_AFTER_MS;
}

/** For a target that the owner can resume. Alert channels, rooms and contacts are retried without end. */
export function shouldGiveUp(
  before: Pick<RetryState, 'waited_ms'>,
  failure: Pick<DeliveryFailure, 'result'>,
): boolean {
  return failure.result === 'permanent' || before.waited_ms >= GIVE_UP_AFTER_MS;
}

export interface DeliverySignals {
  /** Aborts the request in flight. */
  signal: AbortSignal;
  /** False once no new request may be started. */
  mayContinue(): boolean;
}

/**
 * Runs `work` unless another process holds the lease, and says whether it ran. With `finishInFlight`, a request
 * gets a few more seconds after `stopping`, so that a restart does not repeat it. Losing the lease aborts at once.
 */
export function withDeliveryLease(
  context: Pick<Context, 'store' | 'clock'>,
  { lease, stopping, finishInFlight }: { lease: string; stopping: AbortSignal; finishInFlight?: boolean },
  work: (signals: DeliverySignals) => Promise<void>,
): Promise<boolean> {
  return withLease(context, lease, (lost) => {
    const mayContinue = () => !stopping.aborted && !lost.aborted;
    const conditions: AbortConditions = finishInFlight
      ? { signals: [lost], abortAfterGrace: { signal: stopping, ms: STOP_GRACE_MS } }
      : { signals: [lost, stopping] };
    return withAbort(conditions, (signal) => work({ signal, mayContinue }));
  });
}
