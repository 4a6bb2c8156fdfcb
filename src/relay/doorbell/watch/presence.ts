// Which watchers are attached. Each holds a lease, which every poll renews, so that all replicas and the doorbell see it.

import { sql } from 'kysely';
import { Refusal } from '../../../platform/errors.ts';
import { preparedQuery } from '../../../platform/store/prepared.ts';
import type { Db, Tx } from '../../../platform/store/store.ts';

export const WATCH_SUFFIX = '/watch';
export const MAX_WATCHERS = 32;

/** The doorbell's database role sees only the leases whose names start with this. */
const LEASE_PREFIX = 'bell:';

export interface WatcherLease {
  /** The bell's id. */
  holder: string;
  name: string;
  expires_at: number;
}

export function watcherLease(agent: string, watcher: string, until: number): WatcherLease {
  const holder = agent + WATCH_SUFFIX;
  return { holder, name: `${LEASE_PREFIX}${holder}:${watcher}`, expires_at: until };
}

/** Takes or renews the lease, and says whether it is the agent's only one. The caller has locked the bell. */
export async function attachWatcher({ db }: Tx, lease: WatcherLease, now: number): Promise<boolean> {
  const { holder, expires_at } = lease;
  await db.deleteFrom('leases').where('holder', '=', holder).where('expires_at', '<=', now).execute();
  const others = await findOtherWatchers(db, lease, now);
  if (others.count >= MAX_WATCHERS) {
    const message = `An agent can have at most ${MAX_WATCHERS} watchers. Close one of its apps.`;
    throw new Refusal('rate_limited', message, { retry_after_seconds: 60 });
  }
  await db
    .insertInto('leases')
    .values(lease)
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ expires_at }))
    .execute();
  return others.count === 0;
}

/** How many other watchers the agent has, and whether one of them started later. Ids sort by their start. */
export async function findOtherWatchers(db: Db, { holder, name }: WatcherLease, now: number) {
  const others = await db
    .selectFrom('leases')
    .select('name')
    .where('holder', '=', holder)
    .where('name', '!=', name)
    .where('expires_at', '>', now)
    .execute();
  return { count: others.length, hasNewer: others.some((other) => other.name > name) };
}

/** Given a whole lease, it leaves one that a later poll has renewed. */
export async function detachWatcher({ db }: Tx, lease: WatcherLease | { name: string }): Promise<void> {
  await db
    .deleteFrom('leases')
    .where((eb) => eb.and(lease))
    .execute();
}

const liveWatches = preparedQuery((db, now: number) =>
  db
    .selectFrom('leases')
    .innerJoin('bells', 'bells.id', 'leases.holder')
    .select(['bells.id', 'bells.paused_at'])
    .distinct()
    .where('leases.name', 'like', sql.lit(`${LEASE_PREFIX}%${WATCH_SUFFIX}:%`))
    .where('leases.expires_at', '>', now)
    .orderBy('bells.id'),
);

/** The agents that have a watcher. */
export async function attachedWatches(db: Db, now: number): Promise<{ agent: string; isPaused: boolean }[]> {
  return (await liveWatches(db, now)).map(({ id, paused_at }) => ({
    agent: id.slice(0, -WATCH_SUFFIX.length),
    isPaused: paused_at !== null,
  }));
}

export async function isWatched(db: Db, agent: string, now: number): Promise<boolean> {
  return (await attachedWatches(db, now)).some((watch) => watch.agent === agent);
}
