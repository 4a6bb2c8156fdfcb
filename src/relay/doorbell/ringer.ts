// The doorbell's work: one chore for each bell, so that a slow or dead target delays no other.

import { withAbort } from '../../platform/abort.ts';
import { type Chore, startChores } from '../../platform/chores/chore.ts';
import { SECOND } from '../../platform/clock.ts';
import type { Context } from '../../platform/context.ts';
import { withLease } from '../../platform/store/leases.ts';
import { raise, raiseAlone } from '../alerts/raise.ts';
import { readBox } from '../boxes/counters.ts';
import { afterFailure, overBudget, stalled } from './alerts.ts';
import { type Bell, groupOf, ringsPerson, type SetBell, type SubscribedBell } from './bells.ts';
import { hindrances } from './readers.ts';
import { claimState } from './registry.ts';
import { newRingId, ring } from './ring.ts';
import { answered, type BellState, dueAt, type Level, noted, STALL_MS } from './schedule.ts';
import {
  changeState,
  firstRungAt,
  lockState,
  recordRing,
  releaseRing,
  reserveRing,
  saveState,
  spentBudget,
  stateInGroup,
} from './state.ts';
import { subscribedBells } from './subscribers.ts';

/** How long a ring in flight may go on once the doorbell is told to stop. */
const GRACE_MS = 3 * SECOND;
const POLL_MS = 2 * SECOND;

export function ringer(context: Context, given: SetBell | SubscribedBell): Chore {
  const { store, clock } = context;
  let registered: Bell | undefined;
  let toldOfBudget: string | undefined;

  /** The level to ring for now, or the instant at which to look again. */
  async function look(bell: Bell): Promise<{ ringFor?: Level; lookAt?: number }> {
    const level = await readBox(store.db, bell.agent);
    if (level.last_loud === 0 || (await isOutOfService(context, bell))) return {};
    const state = await stateInGroup(store.db, bell);
    await reportStall(context, bell, state, level);

    const due = dueAt(state, level, bell.merge_seconds);
    if (due === undefined || due > clock.now()) return { lookAt: due };
    const spent = await spentBudget(store.db, bell, clock.now());
    if (!spent) return { ringFor: level };

    const alert = overBudget(bell, spent, clock.now());
    if (toldOfBudget !== alert.once) await raiseAlone(context, alert);
    toldOfBudget = alert.once;
    return { lookAt: spent.until };
  }

  return {
    name: `bell ${given.id}`,
    pauseMs: POLL_MS,
    nudgedBy: (nudge) => store.onHint('mail', nudge),
    async run(stopping) {
      registered ??= given.kind === 'subscription' ? given : await claimState(context, given);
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
export function subscriptionRingers(context: Context): Chore {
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
        if (!running.has(bell.id)) running.set(bell.id, startChores([ringer(context, bell)], context));
      for (const [id, stop] of running) if (!bells.some((bell) => bell.id === id)) dismiss(id, stop);
    },
    async finish() {
      for (const [id, stop] of running) dismiss(id, stop);
      await Promise.all(leaving);
    },
  };
}

async function isOutOfService({ store: { db }, clock }: Context, bell: Bell): Promise<boolean> {
  if ((await hindrances(db, bell.agent)).has(bell.agent)) return true;
  return (
    bell.kind === 'subscription' && !(await subscribedBells(db, clock.now())).some(({ id }) => id === bell.id)
  );
}

/** Noted before the request and saved after it, so that a crash in between repeats the same ring. */
async function ringOnce(context: Context, bell: Bell, level: Level, signal: AbortSignal): Promise<void> {
  const { store, clock, log } = context;
  const pending = await store.write(async (tx) => {
    if (!(await reserveRing(tx, bell, clock.now()))) return undefined;
    return changeState(tx, bell.stateId, (state) => noted(state, level, newRingId()));
  });
  if (!pending || signal.aborted) return;
  const outcome = await ring(context, bell, pending.pending_id, signal);
  // Being cut off is no fault of the target's.
  if (signal.aborted && outcome.result !== 'accepted') return;

  await store.write(async (tx) => {
    const now = clock.now();
    const before = { ...pending, paused_at: (await lockState(tx, bell.stateId)).paused_at };
    const after = await saveState(tx, answered(before, outcome, now));
    await releaseRing(tx, bell);
    if (outcome.result === 'accepted') return recordRing(tx, bell, after);
    const alert = afterFailure(bell, before, after, now);
    if (alert) await raise(tx, now, alert);
  });
  if (outcome.result === 'accepted') log.info({ bell: bell.id }, 'rang');
  else log.warn({ bell: bell.id, reason: outcome.reason }, 'a ring failed');
}

/** A routine can accept every ring and read nothing. The owner hears of it once, until that mail is read. */
async function reportStall(
  { store, clock }: Context,
  bell: Bell,
  state: BellState,
  level: Level,
): Promise<void> {
  if (ringsPerson(bell) || state.paused_at !== null || level.first_loud <= state.stalled_seq) return;
  const rungAt = await firstRungAt(store.db, bell, level.first_loud);
  if (rungAt === undefined || clock.now() < rungAt + STALL_MS) return;
  await store.write(async (tx) => {
    await changeState(tx, bell.stateId, (now) => ({ ...now, stalled_seq: level.last_loud }));
    await raise(tx, clock.now(), { ...stalled(bell), once: `${groupOf(bell)}:${level.first_loud}` });
  });
}
