// Applies the schedule to the stored state: whether a bell is due now, and what a ring's outcome leaves behind.
// The doorbell does this for the bells that it rings, and `serve` for a watch.

import type { Context } from '../../../platform/context.ts';
import type { DeliveryOutcome } from '../../../platform/retry.ts';
import type { Tx } from '../../../platform/store/store.ts';
import { raiseAlert, raiseAlertInOwnTransaction } from '../../alerts/raise.ts';
import { readBox } from '../../boxes/counters.ts';
import { type BellWithRateLimits, bellGroupOf, ringsPerson, type WithStateId } from '../settings.ts';
import { failedRingAlert, overBudgetAlert, stalledAlert } from './alerts.ts';
import { afterRing, type BellState, type NonQuietUnreadRange, nextRingAt, STALL_MS } from './schedule.ts';
import {
  effectiveBellState,
  findExhaustedRingBudget,
  firstRungAt,
  recordRing,
  releaseRingReservation,
  saveBellState,
  updateBellState,
} from './state.ts';

type Bell = WithStateId<BellWithRateLimits>;

/** The unread mail to ring for now, or else when to check again. */
export interface Due {
  ringFor?: NonQuietUnreadRange;
  checkAt?: number;
}

/** Returns the check for one bell. It alerts the owner to a stall or a spent budget. */
export function createDueCheck(
  context: Context,
  isOutOfService: (bell: Bell) => Promise<boolean> = async () => false,
): (bell: Bell) => Promise<Due> {
  const { store, clock } = context;
  let lastBudgetAlert: string | undefined;

  return async (bell) => {
    const unread = await readBox(store.db, bell.agent);
    if (unread.last_loud === 0 || (await isOutOfService(bell))) return {};
    const state = await effectiveBellState(store.db, bell);
    await reportStall(context, bell, state, unread);

    const due = nextRingAt(state, unread, bell.merge_seconds);
    if (due === undefined || due > clock.now()) return { checkAt: due };
    const exhaustedBudget = await findExhaustedRingBudget(store.db, bell, clock.now());
    if (!exhaustedBudget) return { ringFor: unread };

    const alert = overBudgetAlert(bell, exhaustedBudget, clock.now());
    if (lastBudgetAlert !== alert.once) await raiseAlertInOwnTransaction(context, alert);
    lastBudgetAlert = alert.once;
    return { checkAt: exhaustedBudget.until };
  };
}

/** `before` is the bell's state with the pending ring. The caller has locked it. */
export async function saveRingOutcome(
  tx: Tx,
  bell: Bell,
  before: BellState,
  outcome: DeliveryOutcome,
  now: number,
): Promise<void> {
  const after = await saveBellState(tx, afterRing(before, outcome, now));
  await releaseRingReservation(tx, bell);
  if (outcome.result === 'accepted') return recordRing(tx, bell, after);
  const alert = failedRingAlert(bell, before, after, now);
  if (alert) await raiseAlert(tx, now, alert);
}

/** A ring can succeed and the agent still not read its mail. Alerts the owner once for that mail. */
async function reportStall(
  { store, clock }: Context,
  bell: Bell,
  state: BellState,
  unread: NonQuietUnreadRange,
): Promise<void> {
  if (ringsPerson(bell) || state.paused_at !== null || unread.first_loud <= state.stalled_seq) return;
  const rungAt = await firstRungAt(store.db, bell, unread.first_loud);
  if (rungAt === undefined || clock.now() < rungAt + STALL_MS) return;
  await store.write(async (tx) => {
    await updateBellState(tx, bell.stateId, (latest) => ({ ...latest, stalled_seq: unread.last_loud }));
    await raiseAlert(tx, clock.now(), {
      ...stalledAlert(bell),
      once: `${bellGroupOf(bell)}:${unread.first_loud}`,
    });
  });
}
