// How each agent is woken for its mail: the `wake` field that senders see.

import type { Context } from '../../platform/context.ts';
import { agentsUnableToRead } from './can-read.ts';
import { isDoorbellRunning } from './heartbeat.ts';
import { bellGroupOf, fingerprintedBells, ringsPerson } from './settings.ts';
import { withSubscribedBells } from './subscriptions/bells.ts';
import { attachedWatches } from './watch/presence.ts';
import { listWatchers } from './watch-url.ts';

export type WakeMode = 'automatic' | 'person' | 'none' | 'down';

/** An agent with several bells, watchers or watch URLs has the first of these modes that any of them has. */
const BEST_FIRST = ['automatic', 'person', 'down'] as const;

export async function loadWakeModes(context: Context): Promise<(agent: string) => WakeMode> {
  const watching = await listWatchers(context.store.db, context.clock.now());
  const attached = await attachedWatches(context.store.db, context.clock.now());
  const modes = [
    ...(await bellWakeModes(context)),
    ...attached.map(({ agent, isPaused }) => ({ agent, wake: isPaused ? 'down' : 'automatic' })),
    ...watching.map(({ agent, isPolling }) => ({ agent, wake: isPolling ? 'automatic' : 'down' })),
  ];
  const unableToRead = await agentsUnableToRead(
    context.store.db,
    ...new Set(modes.map(({ agent }) => agent)),
  );
  const usable = modes.filter(({ agent }) => !unableToRead.has(agent));
  return (agent) =>
    BEST_FIRST.find((wake) => usable.some((mode) => mode.agent === agent && mode.wake === wake)) ?? 'none';
}

async function bellWakeModes(context: Context): Promise<{ agent: string; wake: WakeMode }[]> {
  const { db } = context.store;
  const bells = await withSubscribedBells(context, fingerprintedBells(context.settings));
  if (bells.length === 0) return [];

  const running = await isDoorbellRunning(db, context.clock.now());
  const paused = await db.selectFrom('bells').select('id').where('paused_at', 'is not', null).execute();
  return bells.map((bell) => {
    if (!running || paused.some(({ id }) => id === bell.stateId || id === bellGroupOf(bell)))
      return { agent: bell.agent, wake: 'down' };
    return { agent: bell.agent, wake: ringsPerson(bell) ? 'person' : 'automatic' };
  });
}
