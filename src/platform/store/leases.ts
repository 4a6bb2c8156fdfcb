// Work that one process at a time may do. A holder renews its lease; a dead holder's lapses by itself.
// A holder that cannot renew stops before its lease lapses, since another may still reach the database.

import type { ExpressionBuilder } from 'kysely';
import { withAbort } from '../abort.ts';
import { type Clock, DAY, MAX_SKEW_MS, SECOND } from '../clock.ts';
import { randomText } from '../ids.ts';
import { KILL_GRACE_MS } from '../spawn.ts';
import { defineExpiry } from './expiry.ts';
import { type Migration, notNull, primaryKey } from './migrate.ts';
import type { Db, Store, Tables } from './store.ts';

declare module './store.ts' {
  interface Tables {
    leases: { name: string; holder: string; expires_at: number };
  }
}

export const leasesMigration: Migration = {
  name: '0001-leases',
  up: (db) =>
    db.schema
      .createTable('leases')
      .addColumn('name', 'text', primaryKey)
      .addColumn('holder', 'text', notNull)
      .addColumn('expires_at', 'bigint', notNull)
      .execute(),
};

/** Leases whose holder died, and which nobody has taken since. */
export const leasesExpiry = defineExpiry('leases', ['name'], (eb, { now }) =>
  eb('expires_at', '<', now - DAY),
);

export const LEASE_MS = 15 * SECOND;
export const RENEWAL_MS = 3 * SECOND;
/** Work is told to stop this long before its lease expires: a command's grace after SIGTERM, plus room for clock skew. */
export const STOP_MARGIN_MS = KILL_GRACE_MS + 2 * SECOND;

type Lease = { name: string; holder: string };
type LeaseContext = { store: Store; clock: Clock };

/**
 * Runs `work` under the named lease, and says whether it did: not if another holds the lease.
 * The signal aborts if the lease is lost, or about to be.
 */
export async function withLease(
  context: LeaseContext,
  name: string,
  work: (lost: AbortSignal) => Promise<void>,
): Promise<boolean> {
  const { store, clock } = context;
  const lease = { name, holder: randomText(16) };
  const expiresAt = await store.write(({ db }) => take(db, lease, clock.now()));
  if (expiresAt === undefined) return false;

  const done = new AbortController();
  const renewing = keepRenewed(context, lease, expiresAt, done.signal).finally(() => done.abort());
  try {
    // The database's answer may itself have taken most of the lease.
    if (clock.now() >= expiresAt - STOP_MARGIN_MS) return false;
    await work(done.signal);
    return true;
  } finally {
    done.abort();
    await renewing;
    await store.write(({ db }) => release(db, lease));
  }
}

/** Resolves when the holder must stop. It does not wait for a renewal that hangs. */
async function keepRenewed(context: LeaseContext, lease: Lease, firstExpiry: number, done: AbortSignal) {
  const { clock } = context;
  for (let expiresAt: number | undefined = firstExpiry; expiresAt !== undefined && !done.aborted; ) {
    const timeLeft: number = expiresAt - STOP_MARGIN_MS - clock.now();
    const period = new AbortController();
    expiresAt = await withAbort({ signals: [done, period.signal] }, (signal) => {
      const deadline = clock.sleep(timeLeft, signal).then(() => undefined);
      return Promise.race([deadline, nextRenewal(context, lease, signal)]).finally(() => period.abort());
    });
  }
}

/** Tries until the database answers. Gives the new expiry, or nothing if the lease has gone. */
async function nextRenewal({ store, clock }: LeaseContext, lease: Lease, signal: AbortSignal) {
  for (let pause = RENEWAL_MS; ; pause = SECOND) {
    await clock.sleep(pause, signal);
    if (signal.aborted) return undefined;
    try {
      return await store.write(({ db }) => renew(db, lease, clock.now()));
    } catch {
      // The deadline decides when failures have gone on for too long.
    }
  }
}

/** Gives the lease's expiry, or nothing if another holds it. */
async function take(db: Db, { name, holder }: Lease, now: number): Promise<number | undefined> {
  const period = { holder, expires_at: now + LEASE_MS };
  const lapsed = (eb: ExpressionBuilder<Tables, 'leases'>) =>
    eb('leases.expires_at', '<=', now).or('leases.expires_at', '>', now + MAX_SKEW_MS);
  const taken = await db
    .insertInto('leases')
    .values({ name, ...period })
    .onConflict((conflict) => conflict.column('name').doUpdateSet(period).where(lapsed))
    .returning('expires_at')
    .executeTakeFirst();
  return taken?.expires_at;
}

/** Never re-creates the lease: if the row has gone, another process has held the lease and done the work meanwhile. */
async function renew(db: Db, lease: Lease, now: number): Promise<number | undefined> {
  const renewed = await db
    .updateTable('leases')
    .set({ expires_at: now + LEASE_MS })
    .where((eb) => eb.and(lease))
    .returning('expires_at')
    .executeTakeFirst();
  return renewed?.expires_at;
}

async function release(db: Db, lease: Lease): Promise<void> {
  await db
    .deleteFrom('leases')
    .where((eb) => eb.and(lease))
    .execute();
}
