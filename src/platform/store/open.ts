// Chooses the database from the settings, and loads only that one's driver.

import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Home } from '../config/home.ts';
import { url } from '../config/schema.ts';
import { type Settings, scalarSetting } from '../config/settings.ts';
import { codeOf, reasonOf, UsageError } from '../errors.ts';
import { Store, type StoreEngine } from './store.ts';

export const databaseUrl = scalarSetting(
  'database_url',
  url('postgres', 'postgresql')
    .optional()
    .describe('A PostgreSQL URL: `postgres://user:password@host/database`. Left out: SQLite in `data/`.'),
);

export class MissingDatabaseError extends UsageError {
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
  if (!create && isMissing(file)) throw new MissingDatabaseError(file);
  const open = async () => (await import('./sqlite.ts')).openSqlite(file);
  return connect(
    open,
    `the database at ${file}`,
    () =>
      'Check the file, and that this user owns the home. If it is damaged, move data/waxbell.db* elsewhere, and run: waxbell restore FILE',
  );
}

/** A file behind a permission error does not count as missing, or the owner would be told to create a new database. */
function isMissing(file: string): boolean {
  try {
    return !statSync(file, { throwIfNoEntry: false })?.size;
  } catch (error) {
    return codeOf(error) !== 'EACCES';
  }
}

async function connect(
  open: () => Promise<StoreEngine>,
  what: string,
  advice: (cause: unknown) => string,
): Promise<Store> {
  try {
    return new Store(await open());
  } catch (cause) {
    throw new Error(`Cannot open ${what}: ${reasonOf(cause)}. ${advice(cause)}`, { cause });
  }
}

/** What to do about a failure to connect to PostgreSQL. */
export function postgresAdvice(cause: unknown): string {
  const code = codeOf(cause) ?? '';
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID')
    return "In database_url, use a host name that is in the server's certificate.";
  if (/SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)/.test(code))
    return "The server's certificate is checked, also with sslmode=require, and its CA is not known here. Add sslrootcert=/path/to/ca.pem to database_url.";
  if (code.startsWith('CERT_')) return "Renew the server's certificate, and check this machine's clock.";
  if (/\bSSL\b|no encryption/.test(reasonOf(cause))) return 'Check sslmode in database_url.';
  return 'Check database_url and that PostgreSQL is running.';
}
