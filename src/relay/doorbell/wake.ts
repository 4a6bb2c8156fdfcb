// How an agent learns of its mail, as senders are told.

import type { Context } from '../../platform/context.ts';
import { bellOutlines, groupOf, ringsPerson } from './bells.ts';
import { doorbellRuns } from './heartbeat.ts';
import { hindrances } from './readers.ts';
import { andSubscribed } from './subscribers.ts';
import { watchers } from './watch-url.ts';

export type Wake = 'automatic' | 'person' | 'none' | 'down';

/** Where an agent has several ways, the first of these that it has is the one that counts. */
const BEST_FIRST = ['automatic', 'person', 'down'] as const;

export async function wakes(context: Context): Promise<(agent: string) => Wake> {
  const watching = await watchers(context.store.db, context.clock.now());
  const ways = [
    ...(await bellWays(context)),
    ...watching.map(({ agent, looking }) => ({ agent, wake: looking ? 'automatic' : 'down' })),
  ];
  const hindered = await hindrances(context.store.db, ...new Set(ways.map(({ agent }) => agent)));
  const usable = ways.filter(({ agent }) => !hindered.has(agent));
  return (agent) =>
    BEST_FIRST.find((wake) => usable.some((way) => way.agent === agent && way.wake === wake)) ?? 'none';
}

async function bellWays(context: Context): Promise<{ agent: string; wake: Wake }[]> {
  const { db } = context.store;
  const bells = await andSubscribed(context, bellOutlines(context.settings));
  if (bells.length === 0) return [];

  const running = await doorbellRuns(db, context.clock.now());
  const paused = await db.selectFrom('bells').select('id').where('paused_at', 'is not', null).execute();
  return bells.map((bell) => {
    if (!running || paused.some(({ id }) => id === bell.stateId || id === groupOf(bell)))
      return { agent: bell.agent, wake: 'down' };
    return { agent: bell.agent, wake: ringsPerson(bell) ? 'person' : 'automatic' };
  });
}
