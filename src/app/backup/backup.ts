// Writes the store, as it stood at one instant, to a file. It only reads, and applies no migration: so a
// new release can back up the database of the old one, before the upgrade and while that one still runs.

import { sql } from 'kysely';
import { iso } from '../../platform/clock.ts';
import type { Context } from '../../platform/context.ts';
import { UsageError } from '../../platform/errors.ts';
import {
  type ProgressListener,
  throttleProgress,
  withKeepAlive,
} from '../../platform/store/long-transaction.ts';
import { appliedMigrations } from '../../platform/store/migrate.ts';
import type { Db } from '../../platform/store/store.ts';
import { openUnmigrated, type ProcessDeps } from '../context.ts';
import { allMigrations } from '../features.ts';
import { checkOverwrite, resolveDestination, writeAtomically } from './destination.ts';
import { BACKUP_FORMAT, type BackupHeader, tableHeading } from './format.ts';
import { writeLines } from './json-lines.ts';
import { readKeysForBackup } from './keys.ts';
import {
  type BackupRow,
  describeTables,
  findInvalidColumn,
  type TableSchema,
  toBackupRow,
  untyped,
} from './schema.ts';

export interface BackupOptions {
  withKeys?: boolean;
  progress?: ProgressListener;
  stopping?: AbortSignal;
}

export interface BackupResult {
  file: string;
  bytes: number;
  relay_id: string;
  made_at: string;
  letters: number;
  rows: number;
  with_keys: boolean;
  /** The file held an earlier backup of this store. */
  replaced: boolean;
}

/** Few enough that a page of the longest letters is still small. */
const ROWS_PER_PAGE = 50;

export async function createBackup(
  deps: ProcessDeps,
  written: string,
  options: BackupOptions = {},
): Promise<BackupResult> {
  const path = resolveDestination(deps.home, written);
  const context = await openUnmigrated('backup', deps);
  return context.store
    .snapshot((db) => withKeepAlive(context.clock, db, () => writeBackup(context, db, path, options)))
    .finally(() => context.store.close());
}

async function writeBackup(
  context: Context,
  db: Db,
  path: string,
  options: BackupOptions,
): Promise<BackupResult> {
  const { store, clock, home } = context;
  const migrations = await appliedMigrations(store, db, await allMigrations());
  const relay = migrations.length > 0 && (await db.selectFrom('relay').selectAll().executeTakeFirst());
  if (!relay) {
    throw new UsageError(
      `The database of ${home.root} holds no relay, so there is nothing to back up. Check --home and database_url.`,
    );
  }
  const header: BackupHeader = {
    ...BACKUP_FORMAT,
    made_at: iso(clock.now()),
    relay_id: relay.id,
    store_created_at: iso(relay.created_at),
    epoch: relay.epoch,
    migrations: migrations.map(({ name }) => name).sort(),
    // The keys are read after the snapshot began, so that they are never older than the rows.
    keys: options.withKeys ? await readKeysForBackup(context, db) : undefined,
  };
  const replaced = await checkOverwrite(path, header);

  const progress = throttleProgress(clock, options.progress);
  const copied = { letters: 0, rows: 0 };
  const derived = new Set<string>(migrations.flatMap((migration) => migration.derived ?? []));
  async function* records(): AsyncIterable<unknown[]> {
    yield [header];
    for (const table of await describeTables(migrations)) {
      yield [tableHeading(table)];
      if (derived.has(table.name)) continue;
      for await (const page of readPages(db, table)) {
        yield page;
        copied.rows += page.length;
        if (table.name === 'letters') copied.letters += page.length;
        progress(`Backing up ${table.name}: ${copied.rows} rows so far`);
      }
    }
  }
  const bytes = await writeAtomically(path, clock, (file) => writeLines(file, records(), options.stopping));
  const { relay_id, made_at, keys } = header;
  return { file: path, bytes, relay_id, made_at, ...copied, with_keys: keys !== undefined, replaced };
}

async function* readPages(db: Db, table: TableSchema): AsyncIterable<BackupRow[]> {
  const { columns } = tableHeading(table);
  const key = sql.join(table.key.map((name) => sql.ref(name)));
  const all = untyped(db).selectFrom(table.name).select(columns).orderBy(key).limit(ROWS_PER_PAGE);

  let page = await all.execute();
  for (let end = page.at(-1); end; end = page.at(-1)) {
    const rows = page.map((row) => toBackupRow(table, row));
    // SQLite takes any value in any column. Fail now, instead of writing a backup that cannot be restored.
    const invalid = rows.map((row) => findInvalidColumn(table, row)).find(Boolean);
    if (invalid) throw new Error(`${table.name}.${invalid.name} holds a value that is not of its type`);
    yield rows;
    const lastKey = sql.join(table.key.map((name) => end[name]));
    page = await all.where(sql<boolean>`(${key}) > (${lastKey})`).execute();
  }
}
