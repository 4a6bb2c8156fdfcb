// Tells a home that has lost its database from one that has yet to get one. Both have an empty store.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { makeFile, makeFolder } from '../../platform/config/files.ts';
import type { Home } from '../../platform/config/home.ts';
import { UsageError } from '../../platform/errors.ts';
import { readAllowlist } from './allowlist.ts';

/** For agents that the allowlist does not name. */
export function markHomeUsed(home: Home): void {
  makeFolder(home.data);
  makeFile(markerIn(home));
}

/** Whether the relay of these keys has had agents. Without keys, an allowlist may have been written ahead of time. */
export function isHomeUsed(home: Home): boolean {
  if (!existsSync(join(home.keys, 'relay-id'))) return false;
  try {
    return existsSync(markerIn(home)) || Boolean(readAllowlist(home)?.size);
  } catch {
    // Only someone's edit breaks an allowlist.
    return true;
  }
}

export function databaseLost({ root }: Home, problem: string): UsageError {
  return new UsageError(
    `${problem}, but the home in ${root} has been in use. Check database_url. For a new relay, name a new folder with --home. If the database is lost, run: waxbell restore FILE`,
  );
}

function markerIn({ data }: Home): string {
  return join(data, 'in-use');
}
