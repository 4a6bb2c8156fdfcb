// Where a backup goes. The file is written atomically, and overwrites only an earlier backup that it supersedes.

import { existsSync, readdirSync, realpathSync, rmSync, statSync } from 'node:fs';
import { type FileHandle, open, rename } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { type Clock, HOUR } from '../../platform/clock.ts';
import type { Home } from '../../platform/config/home.ts';
import { codeOf, Refusal, reasonOf, UsageError } from '../../platform/errors.ts';
import { randomText } from '../../platform/ids.ts';
import { type BackupHeader, readHeader } from './format.ts';

/** What the relay keeps in data/, whether or not it is there at the moment. */
const OWN_DATA =
  /^(waxbell\.db(-\w+)?|(heads|app-credentials)\.json|revoked\.txt|allowlist-copy\.yaml|in-use|hints|(console-)?url)$/;
const PARTIAL_SUFFIX = /^\.[a-z0-9]{8}\.partial$/;

/** The real path of the file to write. */
export function resolveDestination(home: Home, written: string): string {
  const named = resolve(written);
  if (written === '-' || statSync(named, { throwIfNoEntry: false })?.isFile() === false)
    throw new UsageError(`${written} is not a file. Name one, such as waxbell.backup.gz`);
  if (!existsSync(dirname(named)))
    throw new UsageError(`There is no folder ${dirname(named)}. Make it first.`);

  const path = existsSync(named) ? realpathSync(named) : join(realpathSync(dirname(named)), basename(named));
  const isIn = (folder: string) => existsSync(folder) && realpathSync(folder) === dirname(path);
  const isOwn =
    isIn(home.keys) ||
    isIn(home.config) ||
    (isIn(home.data) && OWN_DATA.test(basename(path))) ||
    (isIn(dirname(home.envFile)) && basename(path) === basename(home.envFile));
  if (isOwn) throw new UsageError(`${path} is among the relay's own files. Name another place.`);
  return path;
}

/** Whether an earlier backup is there. Throws if overwriting the file would lose data. */
export async function checkOverwrite(path: string, header: BackupHeader): Promise<boolean> {
  if (!statSync(path, { throwIfNoEntry: false })?.size) return false;
  const file = await open(path);
  const problem = await readHeader(file)
    .then((earlier) => overwriteProblem(earlier, header))
    .catch(() => 'is not a backup that this waxbell can read')
    .finally(() => file.close());
  if (problem)
    throw new Refusal('forbidden', `${path} ${problem}, so it was kept. Name another file, or remove it.`);
  return true;
}

function overwriteProblem(earlier: BackupHeader, header: BackupHeader): string | undefined {
  if (earlier.relay_id !== header.relay_id) return 'is the backup of another relay';
  // A relay that has lost its database starts a new one. The nightly backup must not then destroy the old.
  if (earlier.store_created_at !== header.store_created_at) return 'is the backup of another database';
  // After a move, a command that lacks the new database_url finds the old database.
  if (Number(earlier.epoch) > Number(header.epoch))
    return 'is the backup of a database that has taken over from this one (check database_url)';
  return earlier.keys && !header.keys ? 'holds keys, which this backup would not' : undefined;
}

/** Resolves with the file's size once it is synced to disk. Only its owner can read it. */
export async function writeAtomically(
  path: string,
  clock: Clock,
  write: (file: FileHandle) => Promise<void>,
): Promise<number> {
  const partial = `${path}.${randomText(8)}.partial`;
  try {
    removeStalePartials(path, clock.now());
    const file = await open(partial, 'wx', 0o600);
    await write(file)
      .then(() => file.sync())
      .finally(() => file.close());
    await rename(partial, path);
    const folder = await open(dirname(path));
    await folder.sync().finally(() => folder.close());
    return statSync(path).size;
  } catch (cause) {
    rmSync(partial, { force: true });
    const reason = codeOf(cause) === 'ABORT_ERR' ? 'it was told to stop' : reasonOf(cause);
    throw new Error(`No backup was written to ${path}: ${reason}.`, { cause });
  }
}

/** A killed backup leaves a partial file, and a nightly job could fill the disk with them. */
function removeStalePartials(path: string, now: number): void {
  for (const name of readdirSync(dirname(path))) {
    const other = join(dirname(path), name);
    if (!other.startsWith(path) || !PARTIAL_SUFFIX.test(other.slice(path.length))) continue;
    if ((statSync(other, { throwIfNoEntry: false })?.mtimeMs ?? now) < now - HOUR)
      rmSync(other, { force: true });
  }
}
