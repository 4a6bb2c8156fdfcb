// Whether a store is empty enough to restore into: new, or made by `init` or `start` and never put to use.

import type { Context } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import { appliedMigrations } from '../../platform/store/migrate.ts';
import type { Db, Tables } from '../../platform/store/store.ts';
import { isDoorbellRunning } from '../../relay/doorbell/heartbeat.ts';
import { allMigrations, loadAll } from '../features.ts';
import { describeTables, untyped } from './schema.ts';

/** Tables that get rows even in a relay with no agent and no letter. Optional features declare their own. */
const BOOKKEEPING: (keyof Tables)[] = [
  'relay',
  'signing_keys',
  'restores',
  'last_audit',
  'leases',
  'scheduled_jobs',
  'doorbells',
  'bells',
  'activity',
  'alerts',
  'alert_deliveries',
  // The console's links and sign-ins. An agent's credentials count through its row in `agents`.
  'credentials',
];

/** Returns the store's `relay` row, if it has one. */
export async function assertStoreEmpty(
  { store, clock }: Context,
  db: Db,
): Promise<Tables['relay'] | undefined> {
  const tables = await describeTables(await appliedMigrations(store, db, await allMigrations()));
  if (tables.length === 0) return undefined;
  const declared = (await loadAll('tables')).flatMap(({ bookkeeping = [] }) => bookkeeping);
  const ignored = new Set<string>([...BOOKKEEPING, ...declared]);
  for (const { name, key, seededRows } of tables.filter((table) => !ignored.has(table.name))) {
    if (await untyped(db).selectFrom(name).select(key).limit(1).offset(seededRows).executeTakeFirst()) {
      throw new Refusal(
        'forbidden',
        `The database is not empty: it has ${name}. Nothing was restored. Use a new folder with --home or an empty database with database_url; or stop the relay and move data/waxbell.db* elsewhere.`,
      );
    }
  }
  if (await isDoorbellRunning(db, clock.now())) {
    throw new Refusal(
      'forbidden',
      'A relay is running on this database. Nothing was restored. Stop it first. One that was killed counts as running for 15 seconds.',
    );
  }
  return db.selectFrom('relay').selectAll().executeTakeFirst();
}
