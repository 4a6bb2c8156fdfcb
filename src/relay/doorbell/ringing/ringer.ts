// The doorbell's work: one chore for each bell, so that a slow or dead target delays no other.

import type { z } from 'zod';
import { withAbort } from '../../../platform/abort.ts';
import { type Chore, startChores } from '../../../platform/chores/chore.ts';
import { SECOND } from '../../../platform/clock.ts';
import type { Context } from '../../../platform/context.ts';
import { randomId } from '../../../platform/ids.ts';
import type { DeliveryOutcome } from '../../../platform/outbound/outcome.ts';
import { withLease } from '../../../platform/store/leases.ts';
import { raiseAlert, raiseAlertAlone } from '../../alerts/raise.ts';
import { readBox } from '../../boxes/counters.ts';
import { agentsUnableToRead } from '../can-read.ts';
import {
  type Bell,
  bellGroupOf,
  type ConfiguredBell,
  ringsPerson,
  type SubscribedBell,
} from '../settings.ts';
import { ringSubscriber, subscribedBells } from '../subscriptions/bells.ts';
import { failedRingAlert, overBudgetAlert, stalledAlert } from './alerts.ts';
import { BELL_KINDS, type BellKind } from './kinds.ts';
import {
  afterRing,
  type BellState,
  nextRingAt,
  STALL_MS,
  type UnreadRange,
  withPendingRing,
} from './schedule.ts';
import {
  effectiveBellState,
  firstRungAt,
  lockBellState,
  recordRing,
  releaseRing,
  reserveRing,
  saveBellState,
  spentRingBudget,
  updateBellState,
} from './state.ts';
import { claimBellState } from './state-ids.ts';

/** How long a ring in flight may go on once the doorbell is told to stop. */
const GRACE_MS = 3 * SECOND;
const POLL_MS = 2 * SECOND;

export function bellChore(context: Context, given: ConfiguredBell | SubscribedBell): Chore {
  const { store, clock } = context;
  let registered: Bell | undefined;
  let toldOfBudget: string | undefined;

  /** The level to ring for now, or the instant at which to look again. */
  async function look(bell: Bell): Promise<{ ringFor?: UnreadRange; lookAt?: number }> {
    const level = await readBox(store.db, bell.agent);
    if (level.last_loud === 0 || (await isOutOfService(context, bell))) return {};
    const state = await effectiveBellState(store.db, bell);
    await reportStall(context, bell, state, level);

    const due = nextRingAt(state, level, bell.merge_seconds);
    if (due === undefined || due > clock.now()) return { lookAt: due };
    const spent = await spentRingBudget(store.db, bell, clock.now());
    if (!spent) return { ringFor: level };

    const alert = overBudgetAlert(bell, spent, clock.now());
    if (toldOfBudget !== alert.once) await raiseAlertAlone(context, alert);
    toldOfBudget = alert.once;
    return { lookAt: spent.until };
  }

  return {
    name: `bell ${given.id}`,
    pauseMs: POLL_MS,
    nudgedBy: (nudge) => store.onHint('mail', nudge),
    async run(stopping) {
      registered ??= given.kind === 'subscription' ? given : await claimBellState(context, given);
      const bell = registered;
      const { ringFor, lookAt } = await look(bell);
      if (!ringFor) return lookAt;
      const held = await withLease(context, `bell:${bell.stateId}`, async (lost) => {
        // Another doorbell may have rung between the first look and the lease.
        const { ringFor } = await look(bell);
        if (!ringFor) return;
        await withAbort({ signals: [lost], lingering: { signal: stopping, ms: GRACE_MS } }, (signal) =>
          ringOnce(context, bell, ringFor, signal),
        );
      });
      return held ? clock.now() : undefined;
    },
  };
}

/** Subscriptions come and go while the doorbell runs, and each has a ringer for as long as it lasts. */
export function subscriptionsChore(context: Context): Chore {
  const { store, clock } = context;
  const running = new Map<string, () => Promise<void>>();
  const leaving = new Set<Promise<void>>();
  const dismiss = (id: string, stop: () => Promise<void>) => {
    running.delete(id);
    const stopped: Promise<void> = stop().finally(() => leaving.delete(stopped));
    leaving.add(stopped);
  };
  return {
    name: 'follow subscriptions',
    pauseMs: POLL_MS,
    nudgedBy: (nudge) => store.onHint('mail', nudge),
    async run() {
      const bells = await subscribedBells(store.db, clock.now());
      for (const bell of bells)
        if (!running.has(bell.id)) running.set(bell.id, startChores([bellChore(context, bell)], context));
      for (const [id, stop] of running) if (!bells.some((bell) => bell.id === id)) dismiss(id, stop);
    },
    async finish() {
      for (const [id, stop] of running) dismiss(id, stop);
      await Promise.all(leaving);
    },
  };
}

async function isOutOfService({ store: { db }, clock }: Context, bell: Bell): Promise<boolean> {
  if ((await agentsUnableToRead(db, bell.agent)).has(bell.agent)) return true;
  return (
    bell.kind === 'subscription' && !(await subscribedBells(db, clock.now())).some(({ id }) => id === bell.id)
  );
}

/** Noted before the request and saved after it, so that a crash in between repeats the same ring. */
async function ringOnce(
  context: Context,
  bell: Bell,
  level: UnreadRange,
  signal: AbortSignal,
): Promise<void> {
  const { store, clock, log } = context;
  const pending = await store.write(async (tx) => {
    if (!(await reserveRing(tx, bell, clock.now()))) return undefined;
    return updateBellState(tx, bell.stateId, (state) => withPendingRing(state, level, newRingId()));
  });
  if (!pending || signal.aborted) return;
  const outcome = await ringBell(context, bell, pending.pending_id, signal);
  // Being cut off is no fault of the target's.
  if (signal.aborted && outcome.result !== 'accepted') return;

  await store.write(async (tx) => {
    const now = clock.now();
    const before = { ...pending, paused_at: (await lockBellState(tx, bell.stateId)).paused_at };
    const after = await saveBellState(tx, afterRing(before, outcome, now));
    await releaseRing(tx, bell);
    if (outcome.result === 'accepted') return recordRing(tx, bell, after);
    const alert = failedRingAlert(bell, before, after, now);
    if (alert) await raiseAlert(tx, now, alert);
  });
  if (outcome.result === 'accepted') log.info({ bell: bell.id }, 'rang');
  else log.warn({ bell: bell.id, reason: outcome.reason }, 'a ring failed');
}

/** A routine can accept every ring and read nothing. The owner hears of it once, until that mail is read. */
async function reportStall(
  { store, clock }: Context,
  bell: Bell,
  state: BellState,
  level: UnreadRange,
): Promise<void> {
  if (ringsPerson(bell) || state.paused_at !== null || level.first_loud <= state.stalled_seq) return;
  const rungAt = await firstRungAt(store.db, bell, level.first_loud);
  if (rungAt === undefined || clock.now() < rungAt + STALL_MS) return;
  await store.write(async (tx) => {
    await updateBellState(tx, bell.stateId, (now) => ({ ...now, stalled_seq: level.last_loud }));
    await raiseAlert(tx, clock.now(), {
      ...stalledAlert(bell),
      once: `${bellGroupOf(bell)}:${level.first_loud}`,
    });
  });
}

// One ring, by a bell of any kind.

export function newRingId(): string {
  return randomId('msg');
}

export function ringBell(
  context: Context,
  bell: Bell,
  noted: string,
  signal: AbortSignal,
): Promise<DeliveryOutcome> {
  // The id is all of a ring that comes from the database, and must bring no words with it.
  const id = /^msg_[a-z0-9]{20}$/.test(noted) ? noted : newRingId();
  if (bell.kind === 'subscription') return ringSubscriber(context, bell, id, signal);
  // The compiler cannot see that a bell has the settings of its own kind.
  const kind = BELL_KINDS[bell.kind] as BellKind<z.ZodRawShape, unknown>;
  return kind.ring(bell, { context, id, signal });
}
