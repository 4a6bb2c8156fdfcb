// Pure functions: when a bell is due, and how a ring's outcome changes its state. Ringing depends on the box's
// current unread mail and not on events, so a crash can repeat a ring but not lose one, and read mail causes no ring.

import { MINUTE, SECOND } from '../../../platform/clock.ts';
import { type DeliveryOutcome, NO_FAILURES, scheduleRetry, shouldGiveUp } from '../../../platform/retry.ts';
import type { Tables } from '../../../platform/store/store.ts';
import type { Box } from '../../boxes/counters.ts';

export type BellState = Omit<Tables['bells'], 'fingerprint'>;
/** The `seq` of the first and the last unread letter that is not quiet, or 0 if there is none. */
export type NonQuietUnreadRange = Pick<Box, 'first_loud' | 'last_loud'>;

/** The delay before each reminder, for mail that is still unread after a ring. */
const REMINDER_DELAYS_MS = [20 * MINUTE, 40 * MINUTE, 80 * MINUTE];

/**
 * Time from a letter's first ring to the stall alert: the three reminder delays (140 minutes), plus 20 for the
 * agent to respond to the last.
 */
export const STALL_MS = 160 * MINUTE;

export function initialBellState(id: string): BellState {
  const rung = { rung_seq: 0, rung_at: 0, reminders: 0, stalled_seq: 0 };
  const pending = { pending_id: null, pending_seq: 0, ...NO_FAILURES, not_before: 0 };
  return { id, ...rung, ...pending, last_error: null, passed_test: 0, paused_at: null, paused_by: null };
}

/** When the bell should next ring, if its budget allows. Undefined if there is nothing to ring for. */
export function nextRingAt(
  state: BellState,
  unread: NonQuietUnreadRange,
  mergeSeconds: number,
): number | undefined {
  if (state.paused_at !== null || unread.last_loud === 0) return undefined;
  const wanted = isRetrying(state, unread) ? state.retry_at : firstAttemptAt(state, unread, mergeSeconds);
  return wanted === undefined ? undefined : Math.max(wanted, state.not_before);
}

function firstAttemptAt(
  { rung_seq, rung_at, reminders }: BellState,
  unread: NonQuietUnreadRange,
  mergeSeconds: number,
) {
  if (unread.first_loud > rung_seq) return 0;
  if (unread.last_loud > rung_seq) return rung_at + mergeSeconds * SECOND;
  const pause = REMINDER_DELAYS_MS[reminders];
  return pause === undefined ? undefined : rung_at + pause;
}

/** Whether a pending ring should be retried. It is dropped once all the mail that it announces has been read. */
export function isRetrying(
  { pending_id, pending_seq, rung_seq }: BellState,
  { first_loud, last_loud }: NonQuietUnreadRange,
): boolean {
  const isReminder = pending_seq <= rung_seq;
  const hasUnrungMail = last_loud > rung_seq;
  return pending_id !== null && last_loud > 0 && first_loud <= pending_seq && (isReminder || hasUnrungMail);
}

/**
 * Starts a new pending ring, unless one is being retried. A retry keeps its id and its `seq`: the target may discard
 * it as a duplicate, so it must not count as announcing newer mail.
 */
export function withPendingRing(
  state: BellState,
  unread: NonQuietUnreadRange,
  newId: string,
): BellState & { pending_id: string } {
  if (state.pending_id !== null && isRetrying(state, unread))
    return { ...state, pending_id: state.pending_id };
  return { ...state, pending_id: newId, pending_seq: unread.last_loud, ...NO_FAILURES };
}

export function afterRing(state: BellState, outcome: DeliveryOutcome, now: number): BellState {
  // A failure with `doNotResend` counts as rung, and is not retried. Later letters and reminders start new rings.
  if (outcome.result === 'accepted' || outcome.doNotResend) {
    const reminders = state.pending_seq > state.rung_seq ? 0 : state.reminders + 1;
    const rung = { rung_seq: Math.max(state.rung_seq, state.pending_seq), rung_at: now, reminders };
    const last_error = outcome.result === 'accepted' ? null : outcome.reason;
    return { ...state, ...rung, pending_id: null, ...NO_FAILURES, last_error };
  }
  const failed = { ...state, failures: state.failures + 1, last_error: outcome.reason };
  if (shouldGiveUp(state, outcome))
    return { ...failed, paused_at: state.paused_at ?? now, paused_by: state.paused_by ?? 'doorbell' };
  return { ...failed, ...scheduleRetry(state, outcome, now) };
}

/** The owner's pause replaces the doorbell's, so that nothing but the owner lifts it. */
export function afterPause(state: BellState, now: number): BellState {
  return { ...state, paused_at: state.paused_at ?? now, paused_by: 'owner' };
}

/** After a resume, unread mail rings at once, even if it has rung before. */
export function afterResume(state: BellState): BellState {
  const { id, paused_at, failures, rung_at, stalled_seq, last_error, passed_test } = state;
  if (paused_at === null && failures === 0) return state;
  return { ...initialBellState(id), rung_at, stalled_seq, last_error, passed_test };
}

/** A test that is accepted ends the failures, and a pause that they caused. */
export function afterTest(state: BellState, outcome: DeliveryOutcome): BellState {
  if (outcome.result !== 'accepted') return { ...state, last_error: outcome.reason };
  return { ...(state.paused_by === 'owner' ? state : afterResume(state)), last_error: null, passed_test: 1 };
}
