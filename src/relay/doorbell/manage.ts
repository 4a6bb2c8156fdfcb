// What the owner's commands do with bells: list, test, pause and resume.

import type { Context } from '../../platform/context.ts';
import { Refusal, UsageError } from '../../platform/errors.ts';
import type { DeliveryOutcome } from '../../platform/retry.ts';
import type { Tx } from '../../platform/store/store.ts';
import { normalizeName } from '../access/names.ts';
import { agentAndOperatorNames } from './can-read.ts';
import { messages } from './edit-messages.ts';
import { isDoorbellRunning } from './heartbeat.ts';
import { type ListedBell, toListedBell } from './listed-bell.ts';
import { isLoaded, readLoadedBells } from './loaded-bells.ts';
import { newRingId, ringBell } from './ringing/ringer.ts';
import { afterPause, afterResume, afterTest, type BellState } from './ringing/schedule.ts';
import { lockBellState, readBellState, saveBellState, updateBellState } from './ringing/state.ts';
import { registerBells } from './ringing/state-ids.ts';
import {
  type Bell,
  type BellWithRateLimits,
  bellsWithRateLimits,
  configuredBells,
  fingerprintedBells,
  type WithStateId,
} from './settings.ts';
import { groupBellOf, groupBells, subscribedBells, withSubscribedBells } from './subscriptions/bells.ts';
import { attachedWatchBells, knownWatchBells, watchBellOf } from './watch/bell.ts';
import { messages as watchMessages } from './watch/messages.ts';

export type { ListedBell };

const NOT_LOADED = {
  result: 'failed',
  reason: 'the running doorbell has not taken up these settings',
} as const;

export interface BellList {
  doorbell: 'running' | 'down';
  bells: ListedBell[];
}

/** `serve` rings a watch, so that alone needs no doorbell. */
export function lacksDoorbell({ doorbell, bells }: BellList): boolean {
  return doorbell === 'down' && bells.some(({ kind }) => kind !== 'watch');
}

/** The bells that the running doorbell has, then those that are only in the file. With no doorbell, those in the file. */
export async function listBells(context: Context): Promise<BellList> {
  const { db } = context.store;
  const loaded = await readLoadedBells(context);
  const bells: WithStateId<BellWithRateLimits>[] = loaded
    ? [...loaded, ...(await subscribedBells(db, context.clock.now()))]
    : await withSubscribedBells(context, bellsWithRateLimits(context.settings));
  bells.push(...(await attachedWatchBells(context)));
  // A pause outlasts subscriptions and watchers, so list what is paused if its agent has no other bell.
  const known = await agentAndOperatorNames(db);
  for (const group of [...(await groupBells(db)), ...(await knownWatchBells(context))]) {
    if (!known.has(group.agent) || bells.some(({ agent }) => agent === group.agent)) continue;
    if ((await readBellState(db, group.id)).paused_at !== null) bells.push(group);
  }
  const list = await toBellList(context, bells);
  for (const { id, agent, kind, fingerprint } of loaded ? fingerprintedBells(context.settings) : []) {
    if (!loaded?.some((bell) => bell.agent === agent && bell.fingerprint === fingerprint))
      list.bells.push({ id, agent, kind, state: 'not_loaded', failures: 0 });
  }
  return list;
}

/**
 * Rings from this process, whatever the bell's state, and records how it went. A bell that the running doorbell does not
 * have with the same settings fails unrung, since its ring would prove nothing.
 */
export async function testBells(context: Context, name: string, signal: AbortSignal) {
  const loaded = await readLoadedBells(context);
  const bells = await withSubscribedBells(context, configuredBells(context.settings));
  const isNamed = (bell: BellWithRateLimits) => [bell.id, bell.agent].includes(normalizeName(name));
  if (!bells.some(isNamed) && (await attachedWatchBells(context)).some(isNamed))
    throw new UsageError(watchMessages.cannotTest);
  return Promise.all(
    findBells(bells, name).map(async (bell) => {
      const isRunning = !loaded || bell.kind === 'subscription' || isLoaded(loaded, bell);
      const outcome = isRunning ? await ringBell(context, bell, newRingId(), signal) : NOT_LOADED;
      if (isRunning && !signal.aborted) await recordTest(context, bell, outcome);
      const accepted = outcome.result === 'accepted';
      return { id: bell.id, agent: bell.agent, accepted, error: accepted ? undefined : outcome.reason };
    }),
  );
}

function recordTest(context: Context, { id }: Bell, outcome: DeliveryOutcome): Promise<void> {
  return context.store.write(async (tx) => {
    const { stateIds } = await registerBells(context, tx);
    await updateBellState(tx, stateIds.get(id) ?? id, (state) => afterTest(state, outcome));
    tx.hint('mail');
  });
}

/** Naming an agent, or any of its subscriptions, affects all its present and future subscriptions. */
export async function setBellsPaused(context: Context, name: string, paused: boolean): Promise<BellList> {
  const { store, settings, clock } = context;
  const { removed } = await store.write((tx) => registerBells(context, tx));
  const all = await withSubscribedBells(context, bellsWithRateLimits(settings));
  const chosen = findBells(
    [...all, ...(await groupBells(store.db)), ...(await knownWatchBells(context))],
    name,
  );
  const configured = chosen.filter(({ kind }) => kind !== 'subscription' && kind !== 'watch');
  const watch = chosen
    .map(({ agent }) => watchBellOf(context, agent))
    .find(({ id, agent }) => [id, agent].includes(normalizeName(name)));
  const subscriber = chosen.find(
    ({ agent, kind }) => kind === 'subscription' || agent === normalizeName(name),
  )?.agent;
  const subscribed = all.filter(({ agent, kind }) => kind === 'subscription' && agent === subscriber);
  // A doorbell that has not taken up these settings still rings the bells that they lack, so those are included.
  const removedStateIds = removed.filter((id) => configured.some(({ agent }) => id.startsWith(`${agent}/`)));
  const pause = (state: BellState) => afterPause(state, clock.now());

  await store.write(async (tx) => {
    for (const id of [...configured.map(({ stateId }) => stateId), ...removedStateIds])
      await updateBellState(tx, id, paused ? pause : afterResume);
    if (watch) await updateBellState(tx, watch.id, paused ? pause : afterResume);
    if (subscriber && paused) await updateBellState(tx, groupBellOf(subscriber).id, pause);
    if (subscriber && !paused) await resumeGroup(tx, groupBellOf(subscriber), subscribed);
    tx.hint('mail');
  });
  const attached = (await attachedWatchBells(context)).filter(({ id }) => id === watch?.id);
  const changed = [...configured, ...subscribed, ...attached];
  return toBellList(context, changed.length > 0 ? changed : chosen.slice(0, 1));
}

/** Each subscription resumes as if the group's pause had been its own, so unread mail rings at once. */
async function resumeGroup(
  tx: Tx,
  group: BellWithRateLimits,
  subscribed: BellWithRateLimits[],
): Promise<void> {
  const groupState = await lockBellState(tx, group.id);
  await saveBellState(tx, afterResume(groupState));
  for (const { id } of subscribed)
    await updateBellState(tx, id, (state) =>
      afterResume({ ...state, paused_at: state.paused_at ?? groupState.paused_at }),
    );
}

/** All of an agent's bells, or one by its id. */
function findBells<Found extends BellWithRateLimits>(all: Found[], givenName: string): Found[] {
  const name = normalizeName(givenName);
  const bells = all.filter(({ id, agent }) => name === agent || name === id);
  if (bells.length > 0) return bells;
  throw new Refusal('not_found', messages.noSuchBell);
}

async function toBellList(context: Context, bells: WithStateId<BellWithRateLimits>[]): Promise<BellList> {
  const running = await isDoorbellRunning(context.store.db, context.clock.now());
  return {
    doorbell: running ? 'running' : 'down',
    bells: await Promise.all(bells.map((bell) => toListedBell(context, bell))),
  };
}
