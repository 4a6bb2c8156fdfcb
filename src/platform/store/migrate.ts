// Forward-only migrations, the same on both databases. All that are due apply in one transaction.

import type { ColumnDefinitionBuilder } from 'kysely';
import type { Db, Store, Tables, Tx } from './store.ts';

/** Once released, a migration never changes. Names are numbered across features and applied in order. */
export interface Migration {
  name: `${number}-${string}`;
  /** Its tables that the relay fills again from the others. A backup leaves their rows out. */
  derived?: (keyof Tables)[];
  up(db: Db): Promise<void>;
}

declare module './store.ts' {
  interface Tables {
    migrations: { name: string };
  }
}

type Column = (column: ColumnDefinitionBuilder) => ColumnDefinitionBuilder;
export const primaryKey: Column = (column) => column.notNull().primaryKey();
export const notNull: Column = (column) => column.notNull();
export const defaultZero: Column = (column) => column.notNull().defaultTo(0);

export async function migrate(store: Store, migrations: readonly Migration[]): Promise<void> {
  // A current schema needs no lock, and no right to change it.
  if ((await pendingMigrations(store, store.db, migrations)).length === 0) return;
  await store.write((tx) => migrateWithin(store, tx, migrations));
}

export async function migrateWithin(
  store: Store,
  { db, lock }: Tx,
  migrations: readonly Migration[],
): Promise<void> {
  await lock('migrations');
  await db.schema.createTable('migrations').ifNotExists().addColumn('name', 'text', primaryKey).execute();
  for (const { name, up } of await pendingMigrations(store, db, migrations)) {
    await up(db);
    await db.insertInto('migrations').values({ name }).execute();
  }
}

/** `known` lists the given migrations that are applied. `newer` means that the store also has an unknown one. */
export async function compareSchema(
  store: Store,
  db: Db,
  migrations: readonly Migration[],
): Promise<{ known: Migration[]; newer: boolean }> {
  const rows = (await store.hasTable('migrations', db))
    ? await db.selectFrom('migrations').select('name').execute()
    : [];
  const known = migrations.filter(({ name }) => rows.some((row) => row.name === name));
  return { known, newer: known.length < rows.length };
}

/** The given migrations that are applied. Throws if the store also has an unknown one. */
export async function appliedMigrations(
  store: Store,
  db: Db,
  migrations: readonly Migration[],
): Promise<Migration[]> {
  const { known, newer } = await compareSchema(store, db, migrations);
  if (newer) throw new Error('The database was last used by a newer waxbell. Upgrade this one.');
  return known;
}

async function pendingMigrations(
  store: Store,
  db: Db,
  migrations: readonly Migration[],
): Promise<Migration[]> {
  const done = await appliedMigrations(store, db, migrations);
  return migrations.filter((each) => !done.includes(each)).sort((a, b) => a.name.localeCompare(b.name));
}
