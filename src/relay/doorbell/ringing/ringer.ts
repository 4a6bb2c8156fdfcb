// The doorbell's work: one chore for each bell, so that a slow or dead target delays no other.

import type { z } from 'zod';
import { type Chore, startChores } from '../../../platform/chores/chore.ts';
import { SECOND } from '../../../platform/clock.ts';
import { consoleUrl } from '../../../platform/config/console-url.ts';
import type { Context } from '../../../platform/context.ts';
import { randomId } from '../../../platform/ids.ts';
import { type DeliveryOutcome, withDeliveryLease } from '../../../platform/retry.ts';
import { OPERATOR } from '../../access/names.ts';
import { agentsUnableToRead } from '../can-read.ts';
import type { Bell, ConfiguredBell, SubscribedBell } from '../settings.ts';
import { ringSubscriber, subscribedBells } from '../subscriptions/bells.ts';
import { withWatchHeadStart } from '../watch/head-start.ts';
import { createDueCheck, saveRingOutcome } from './due.ts';
import { BELL_KINDS, type BellKind } from './kinds.ts';
import { type NonQuietUnreadRange, withPendingRing } from './schedule.ts';
import { lockBellState, reserveRing, updateBellState } from './state.ts';
import { registerBell } from './state-ids.ts';

const POLL_MS = 2 * SECOND;

export function bellChore(context: Context, given: ConfiguredBell | SubscribedBell): Chore {
  const { store, clock } = context;
  let registered: Bell | undefined;
  const checkDue = withWatchHeadStart(
    context,
    createDueCheck(context, () => isOutOfService(context, given)),
  );

  return {
    name: `bell ${given.id}`,
    pauseMs: POLL_MS,
    triggeredBy: (trigger) => store.onHint('mail', trigger),
    async run(stopping) {
      registered ??= given.kind === 'subscription' ? given : await registerBell(context, given);
      const bell = registered;
      const { ringFor, checkAt } = await checkDue(bell);
      if (!ringFor) return checkAt;
      const options = { lease: `bell:${bell.stateId}`, stopping, finishInFlight: true };
      const held = await withDeliveryLease(context, options, async ({ signal }) => {
        // Another doorbell may have rung before this one got the lease.
        const { ringFor } = await checkDue(bell);
        if (ringFor) await ringOnce(context, bell, ringFor, signal);
      });
      return held ? clock.now() : undefined;
    },
  };
}

/** Starts a bell chore for each new subscription, and stops it when the subscription ends. */
export function subscriptionsChore(context: Context): Chore {
  const { store, clock } = context;
  const running = new Map<string, () => Promise<void>>();
  const stopping = new Set<Promise<void>>();
  const stopBell = (id: string, stop: () => Promise<void>) => {
    running.delete(id);
    const stopped: Promise<void> = stop().finally(() => stopping.delete(stopped));
    stopping.add(stopped);
  };
  return {
    name: 'follow subscriptions',
    pauseMs: POLL_MS,
    triggeredBy: (trigger) => store.onHint('mail', trigger),
    async run() {
      const bells = await subscribedBells(store.db, clock.now());
      for (const bell of bells)
        if (!running.has(bell.id)) running.set(bell.id, startChores([bellChore(context, bell)], context));
      for (const [id, stop] of running) if (!bells.some((bell) => bell.id === id)) stopBell(id, stop);
    },
    async finish() {
      for (const [id, stop] of running) stopBell(id, stop);
      await Promise.all(stopping);
    },
  };
}

async function isOutOfService(
  { store: { db }, clock }: Context,
  bell: ConfiguredBell | SubscribedBell,
): Promise<boolean> {
  if ((await agentsUnableToRead(db, bell.agent)).has(bell.agent)) return true;
  return (
    bell.kind === 'subscription' && !(await subscribedBells(db, clock.now())).some(({ id }) => id === bell.id)
  );
}

/** The ring is stored as pending before the request, so that a crash repeats it with the same id. */
async function ringOnce(
  context: Context,
  bell: Bell,
  unread: NonQuietUnreadRange,
  signal: AbortSignal,
): Promise<void> {
  const { store, clock, log } = context;
  const pending = await store.write(async (tx) => {
    if (!(await reserveRing(tx, bell, clock.now()))) return undefined;
    return updateBellState(tx, bell.stateId, (state) => withPendingRing(state, unread, newRingId()));
  });
  if (!pending || signal.aborted) return;
  const outcome = await ringBell(context, bell, pending.pending_id, signal);
  // A request that we aborted does not count as a failure of the target.
  if (signal.aborted && outcome.result !== 'accepted') return;

  await store.write(async (tx) => {
    const { paused_at, paused_by } = await lockBellState(tx, bell.stateId);
    await saveRingOutcome(tx, bell, { ...pending, paused_at, paused_by }, outcome, clock.now());
  });
  if (outcome.result === 'accepted') log.info({ bell: bell.id }, 'rang');
  else log.warn({ bell: bell.id, reason: outcome.reason }, 'a ring failed');
}

export function newRingId(): string {
  return randomId('msg');
}

/** Sends one ring, by a bell of any kind. */
export function ringBell(
  context: Context,
  bell: Bell,
  storedId: string,
  signal: AbortSignal,
): Promise<DeliveryOutcome> {
  // The id is the only part of a ring that comes from the database. An edited row must not add text to a ring.
  const id = /^msg_[a-z0-9]{20}$/.test(storedId) ? storedId : newRingId();
  if (bell.kind === 'subscription') return ringSubscriber(context, bell, id, signal);
  // The compiler cannot see that a bell has the settings of its own kind.
  const kind = BELL_KINDS[bell.kind] as BellKind<z.ZodRawShape, unknown>;
  const link = bell.agent === OPERATOR ? ownBoxLink(context) : undefined;
  return kind.ring(bell, { context, agent: bell.agent, id, link, signal });
}

function ownBoxLink({ settings }: Context): string | undefined {
  try {
    return settings.get(consoleUrl)?.concat('/box');
  } catch {
    // Only `serve` must have its variable.
    return undefined;
  }
}
