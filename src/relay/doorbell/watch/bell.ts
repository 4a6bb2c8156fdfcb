// An agent's watch is one bell, AGENT/watch, however many watchers are attached: they share its state and its budget.

import type { Context } from '../../../platform/context.ts';
import type { BellWithRateLimits, WithStateId } from '../settings.ts';
import { attachedWatches, WATCH_SUFFIX } from './presence.ts';
import { watchSettings } from './settings.ts';

export type WatchBell = WithStateId<BellWithRateLimits>;

export function watchBellOf({ settings }: Context, agent: string): WatchBell {
  const id = agent + WATCH_SUFFIX;
  return { kind: 'watch', id, stateId: id, agent, ...settings.get(watchSettings) };
}

/** The state of the rings that go to an app which may not show them. The owner never sees it. */
export function unconfirmedBellOf(watch: WatchBell): WatchBell {
  const id = `${watch.id}-unconfirmed`;
  return { ...watch, id, stateId: id };
}

export async function attachedWatchBells(context: Context): Promise<WatchBell[]> {
  const attached = await attachedWatches(context.store.db, context.clock.now());
  return attached.map(({ agent }) => watchBellOf(context, agent));
}

/** The watches of all agents that have ever had a watcher or been paused. */
export async function knownWatchBells(context: Context): Promise<WatchBell[]> {
  const rows = context.store.db.selectFrom('bells').select('id').where('id', 'like', `%${WATCH_SUFFIX}`);
  return (await rows.orderBy('id').execute()).map(({ id }) =>
    watchBellOf(context, id.slice(0, -WATCH_SUFFIX.length)),
  );
}
