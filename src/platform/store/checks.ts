// Whether the database is one that this waxbell can use, and keeps what it has acknowledged.

import { sql } from 'kysely';
import type { Settings } from '../config/settings.ts';
import { type DoctorCodes, type DoctorProblem, problemFactory } from '../doctor-check.ts';
import { codeOf, reasonOf } from '../errors.ts';
import { compareSchema, type Migration } from './migrate.ts';
import { databaseUrl } from './open.ts';
import type { Db, Store } from './store.ts';

export const codes = {
  database_damaged: ['database', 'error', "SQLite's `quick_check` fails. That reads the whole file"],
  database_empty: ['database', 'error', 'it holds no relay'],
  database_older: ['database', 'error', 'the relay has not been restarted since an upgrade'],
  database_newer: ['database', 'error', 'a newer waxbell has used it'],
  database_read_only: ['database', 'error', 'PostgreSQL takes no writes, as on a standby'],
  database_unsynced: ['database', 'warning', 'PostgreSQL has `fsync` off, so a crash can lose letters'],
} satisfies DoctorCodes;

const doctorProblem = problemFactory(codes);

export async function* storeProblems(
  store: Store,
  settings: Settings,
  migrations: readonly Migration[],
): AsyncIterable<DoctorProblem> {
  const onPostgres = settings.get(databaseUrl) !== undefined;
  const found = await (onPostgres ? postgresProblems(store.db) : sqliteProblems(store.db));
  yield* found;
  if (found.some(({ code }) => code === 'database_damaged')) return;

  const { known, newer } = await compareSchema(store, store.db, migrations);
  if (newer) {
    yield doctorProblem(
      'database_newer',
      'The database was last used by a newer waxbell.',
      'Upgrade this one.',
    );
  } else if (known.length === 0) {
    const fix =
      'Check database_url. If the database is lost, restore a backup. If this is to be a new relay, run: waxbell init';
    yield doctorProblem('database_empty', 'The database holds no relay.', fix);
  } else if (known.length < migrations.length) {
    const fix = 'Restart the relay, which brings it up to date.';
    yield doctorProblem('database_older', 'The database is still as an older waxbell left it.', fix);
  }
}

async function sqliteProblems(db: Db): Promise<DoctorProblem[]> {
  const result = await sql<{ quick_check: string }>`pragma quick_check(1)`.execute(db).then(
    ({ rows }) => rows[0]?.quick_check,
    (error) => (codeOf(error)?.startsWith('SQLITE_CORRUPT') ? reasonOf(error) : Promise.reject(error)),
  );
  if (result === 'ok') return [];
  const detail = `SQLite finds its file damaged: ${result?.replace(/\s+/g, ' ')}.`;
  return [
    doctorProblem('database_damaged', detail, 'Stop the relay, keep a copy of data/, and restore a backup.'),
  ];
}

/** synchronous_commit is not asked about, since each write turns it on. */
async function postgresProblems(db: Db): Promise<DoctorProblem[]> {
  const { rows } = await sql<{ name: string }>`
    select name from pg_settings
    where (name, setting) in (('fsync', 'off'), ('transaction_read_only', 'on'))
    order by name`.execute(db);
  return rows.map(({ name }) =>
    name === 'transaction_read_only'
      ? doctorProblem(
          'database_read_only',
          'PostgreSQL takes no writes here.',
          'Point database_url at the primary, and turn default_transaction_read_only off.',
        )
      : doctorProblem(
          'database_unsynced',
          'PostgreSQL has fsync off, so a crash can lose letters that were acknowledged.',
          'Set fsync = on in postgresql.conf, and reload the server.',
        ),
  );
}
