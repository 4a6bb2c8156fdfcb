// Chooses the database from the settings, and loads only that one's driver.

import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Home } from '../config/home.ts';
import { url } from '../config/schema.ts';
import { type Settings, scalar } from '../config/settings.ts';
import { codeOf, reasonOf, UsageError } from '../errors.ts';
import { postgresAdvice } from './postgres-advice.ts';
import { type Engine, Store } from './store.ts';

export const databaseUrl = scalar('database_url', url('postgres', 'postgresql').optional());

export class MissingDatabase extends UsageError {
  readonly file: string;

  constructor(file: string) {
    super(`There is no database at ${file}. Name the home with --home, or make one with: waxbell init`);
    this.file = file;
  }
}

/** Without `create`, a missing or empty SQLite file is an error: a mistyped home must not look like a new one. */
export async function openStore(
  home: Home,
  settings: Settings,
  { create }: { create: boolean },
): Promise<Store> {
  const postgresUrl = settings.get(databaseUrl);
  if (postgresUrl) {
    const { host, pathname } = new URL(postgresUrl);
    const open = async () => (await import('./postgres.ts')).openPostgres(postgresUrl);
    return connect(open, `the database at ${host}${pathname}`, postgresAdvice);
  }

  const file = join(home.data, 'waxbell.db');
  if (!create && isMissing(file)) throw new MissingDatabase(file);
  const open = async () => (await import('./sqlite.ts')).openSqlite(file);
  return connect(
    open,
    `the database at ${file}`,
    () =>
      'Check the file, and that this user owns the home. If it is damaged, move data/waxbell.db* elsewhere, and run: waxbell restore FILE',
  );
}

/** A file that this user may not look for is not missing, and nobody should be told to make it anew. */
function isMissing(file: string): boolean {
  try {
    return !statSync(file, { throwIfNoEntry: false })?.size;
  } catch (error) {
    return codeOf(error) !== 'EACCES';
  }
}

async function connect(
  open: () => Promise<Engine>,
  what: string,
  advice: (cause: unknown) => string,
): Promise<Store> {
  try {
    return new Store(await open());
  } catch (cause) {
    throw new Error(`Cannot open ${what}: ${reasonOf(cause)}. ${advice(cause)}`, { cause });
  }
}
