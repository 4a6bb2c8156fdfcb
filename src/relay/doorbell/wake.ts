// How an agent learns of its mail, as senders are told.

import type { Context } from '../../platform/context.ts';
import { agentsUnableToRead } from './can-read.ts';
import { isDoorbellRunning } from './heartbeat.ts';
import { bellGroupOf, bellOutlines, ringsPerson } from './settings.ts';
import { withSubscribedBells } from './subscriptions/bells.ts';
import { listWatchers } from './watch-url.ts';

export type WakeMode = 'automatic' | 'person' | 'none' | 'down';

/** Where an agent has several ways, the first of these that it has is the one that counts. */
const BEST_FIRST = ['automatic', 'person', 'down'] as const;

export async function loadWakeModes(context: Context): Promise<(agent: string) => WakeMode> {
  const watching = await listWatchers(context.store.db, context.clock.now());
  const ways = [
    ...(await bellWakeModes(context)),
    ...watching.map(({ agent, looking }) => ({ agent, wake: looking ? 'automatic' : 'down' })),
  ];
  const hindered = await agentsUnableToRead(context.store.db, ...new Set(ways.map(({ agent }) => agent)));
  const usable = ways.filter(({ agent }) => !hindered.has(agent));
  return (agent) =>
    BEST_FIRST.find((wake) => usable.some((way) => way.agent === agent && way.wake === wake)) ?? 'none';
}

async function bellWakeModes(context: Context): Promise<{ agent: string; wake: WakeMode }[]> {
  const { db } = context.store;
  const bells = await withSubscribedBells(context, bellOutlines(context.settings));
  if (bells.length === 0) return [];

  const running = await isDoorbellRunning(db, context.clock.now());
  const paused = await db.selectFrom('bells').select('id').where('paused_at', 'is not', null).execute();
  return bells.map((bell) => {
    if (!running || paused.some(({ id }) => id === bell.stateId || id === bellGroupOf(bell)))
      return { agent: bell.agent, wake: 'down' };
    return { agent: bell.agent, wake: ringsPerson(bell) ? 'person' : 'automatic' };
  });
}
