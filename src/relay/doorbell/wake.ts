// How each agent is woken for its mail: the `wake` field that senders see. A bell that is paused, whose latest ring
// failed, or that no running doorbell has, is `down`.

import { readRunningSettings } from '../../platform/config/running.ts';
import type { Context } from '../../platform/context.ts';
import { agentsUnableToRead } from './can-read.ts';
import { isDoorbellRunning } from './heartbeat.ts';
import { loadedBellsIn } from './loaded-bells.ts';
import { bellGroupOf, fingerprintedBells, ringsPerson } from './settings.ts';
import { withSubscribedBells } from './subscriptions/bells.ts';
import { attachedWatches, WATCH_SUFFIX } from './watch/presence.ts';
import { listWatchers } from './watch-url.ts';

export type WakeMode = 'automatic' | 'person' | 'none' | 'down';

/** An agent with several bells, watchers or watch URLs has the first of these modes that any of them has. */
const BEST_FIRST = ['automatic', 'person', 'down'] as const;

export async function loadWakeModes(context: Context): Promise<(agent: string) => WakeMode> {
  const watching = await listWatchers(context.store.db, context.clock.now());
  const attached = await attachedWatches(context.store.db, context.clock.now());
  const modes = [
    ...(await bellWakeModes(context, attached)),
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

async function bellWakeModes(
  context: Context,
  watches: { agent: string }[],
): Promise<{ agent: string; wake: WakeMode }[]> {
  const { db } = context.store;
  const bells = await withSubscribedBells(context, fingerprintedBells(context.settings));
  if (bells.length + watches.length === 0) return [];

  const running = await isDoorbellRunning(db, context.clock.now());
  const loaded = loadedBellsIn(await readRunningSettings(context));
  const troubled = await db
    .selectFrom('bells')
    .select('id')
    .where((eb) => eb('paused_at', 'is not', null).or('last_error', 'is not', null))
    .execute();
  const isTroubled = (...ids: string[]) => troubled.some(({ id }) => ids.includes(id));
  return [
    // While the doorbell cannot take up the file, it rings the bells that it had.
    ...[...bells, ...(loaded ?? [])].map((bell) => {
      const isLoaded =
        !loaded || bell.kind === 'subscription' || loaded.some(({ stateId }) => stateId === bell.stateId);
      const rings = running && isLoaded && !isTroubled(bell.stateId, bellGroupOf(bell));
      const wake = ringsPerson(bell) ? 'person' : 'automatic';
      return { agent: bell.agent, wake: rings ? wake : 'down' } as const;
    }),
    ...watches.map(
      ({ agent }) => ({ agent, wake: isTroubled(agent + WATCH_SUFFIX) ? 'down' : 'automatic' }) as const,
    ),
  ];
}
