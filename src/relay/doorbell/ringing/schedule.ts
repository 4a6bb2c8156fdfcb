// When a bell is due, and what an answer does to it. Pure. It goes by the level of the box and not by
// events: so a crash can repeat a ring but not lose one, and mail that has been read rings nobody.

import { MINUTE, SECOND } from '../../../platform/clock.ts';
import {
  backoff,
  type DeliveryOutcome,
  RETRY_SPAN_MS,
  requestedDelay,
  retryDelay,
} from '../../../platform/outbound/outcome.ts';
import type { Tables } from '../../../platform/store/store.ts';
import type { Box } from '../../boxes/counters.ts';

export type BellState = Omit<Tables['bells'], 'fingerprint'>;
export type UnreadRange = Pick<Box, 'first_loud' | 'last_loud'>;

/** The pauses before each reminder of mail that was rung for and is still unread. */
const REMINDERS = [20 * MINUTE, 40 * MINUTE, 80 * MINUTE];

/** From a letter's first ring until the owner is told: the reminders, and 20 minutes for the last to work. */
export const STALL_MS = 160 * MINUTE;

const NO_FAILURES = { failures: 0, waited_ms: 0, retry_at: 0 };

export function initialBellState(id: string): BellState {
  const rung = { rung_seq: 0, rung_at: 0, reminders: 0, stalled_seq: 0 };
  const pending = { pending_id: null, pending_seq: 0, ...NO_FAILURES, not_before: 0 };
  return { id, ...rung, ...pending, last_error: null, paused_at: null };
}

/** The instant from which the bell should ring, budget allowing; or nothing while it has no cause to. */
export function nextRingAt(state: BellState, level: UnreadRange, mergeSeconds: number): number | undefined {
  if (state.paused_at !== null || level.last_loud === 0) return undefined;
  const wanted = isRetrying(state, level) ? state.retry_at : firstAttemptAt(state, level, mergeSeconds);
  return wanted === undefined ? undefined : Math.max(wanted, state.not_before);
}

function firstAttemptAt(
  { rung_seq, rung_at, reminders }: BellState,
  level: UnreadRange,
  mergeSeconds: number,
) {
  if (level.first_loud > rung_seq) return 0;
  if (level.last_loud > rung_seq) return rung_at + mergeSeconds * SECOND;
  const pause = REMINDERS[reminders];
  return pause === undefined ? undefined : rung_at + pause;
}

/** A ring that was noted lapses once all the mail that it stood for has been read. */
export function isRetrying(
  { pending_id, pending_seq, rung_seq }: BellState,
  { first_loud, last_loud }: UnreadRange,
): boolean {
  const remindsOrBringsNews = pending_seq <= rung_seq || last_loud > rung_seq;
  return pending_id !== null && last_loud > 0 && first_loud <= pending_seq && remindsOrBringsNews;
}

/** A retry keeps its `seq` with its id: a target that drops it as a repeat has not heard of later mail. */
export function withPendingRing(
  state: BellState,
  level: UnreadRange,
  newId: string,
): BellState & { pending_id: string } {
  if (state.pending_id !== null && isRetrying(state, level))
    return { ...state, pending_id: state.pending_id };
  return { ...state, pending_id: newId, pending_seq: level.last_loud, ...NO_FAILURES };
}

export function afterRing(state: BellState, outcome: DeliveryOutcome, now: number): BellState {
  // A rejected ring is over too. The next letter and the reminders are new rings.
  if (outcome.result === 'accepted' || (outcome.result === 'failed' && outcome.final)) {
    const reminders = state.pending_seq > state.rung_seq ? 0 : state.reminders + 1;
    const rung = { rung_seq: Math.max(state.rung_seq, state.pending_seq), rung_at: now, reminders };
    const last_error = outcome.result === 'accepted' ? null : outcome.reason;
    return { ...state, ...rung, pending_id: null, ...NO_FAILURES, last_error };
  }
  const failures = state.failures + 1;
  const failed = { ...state, failures, last_error: outcome.reason };
  if (outcome.result === 'shut' || state.waited_ms >= RETRY_SPAN_MS)
    return { ...failed, paused_at: state.paused_at ?? now };
  return {
    ...failed,
    waited_ms: state.waited_ms + Math.max(backoff(failures), requestedDelay(outcome)),
    retry_at: now + retryDelay(failures, outcome),
    not_before: now + requestedDelay(outcome),
  };
}

/** After a resume, unread mail rings at once, even if it has rung before. */
export function afterResume(state: BellState): BellState {
  const { id, paused_at, failures, rung_at, stalled_seq } = state;
  return paused_at === null && failures === 0 ? state : { ...initialBellState(id), rung_at, stalled_seq };
}
