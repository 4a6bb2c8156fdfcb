// After a move to PostgreSQL. A command that lacks database_url, such as cron's backup, must not go on using the old file.

import { existsSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder } from '../../platform/config/files.ts';
import type { Context } from '../../platform/context.ts';
import { databaseUrl } from '../../platform/store/open.ts';

/** Gives the folder in which SQLite's files are now kept, if there were any. */
export function moveOldSqliteAside({ home, settings }: Context, epoch: number): string | undefined {
  if (!settings.get(databaseUrl) || !existsSync(join(home.data, 'waxbell.db'))) return undefined;
  const folder = join(home.data, `replaced-${epoch}`);
  makeFolder(folder);
  for (const name of readdirSync(home.data).filter((each) => /^waxbell\.db(-wal|-shm)?$/.test(each)))
    renameSync(join(home.data, name), join(folder, name));
  return folder;
}
