// Restores a backup. The whole file is validated before anything is changed, and one transaction loads it.
// If the steps after the commit are interrupted, the next start and the next audit do them.

import { existsSync, readdirSync, renameSync, statSync } from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import { join } from 'node:path';
import { makeFolder, writeText } from '../../platform/config/files.ts';
import type { Context } from '../../platform/context.ts';
import { codeOf, reasonOf, UsageError } from '../../platform/errors.ts';
import {
  type ProgressListener,
  throttleProgress,
  withKeepAlive,
} from '../../platform/store/long-transaction.ts';
import { databaseUrl } from '../../platform/store/open.ts';
import { isLiveState } from '../../relay/access/credentials/credentials.ts';
import { type ListedKey, listKeys } from '../../relay/access/credentials/keys.ts';
import { deliverAlertsRaisedSince } from '../../relay/alerts/manage.ts';
import { runAudit } from '../../relay/audit/audit.ts';
import type { FindingWithRemedy } from '../../relay/audit/finding.ts';
import { undecryptableSubscriptions } from '../../relay/doorbell/subscriptions/bells.ts';
import {
  checkSubscriptionKey,
  isSubscriptionKeyDamaged,
  SUBSCRIPTION_KEY_FILE,
} from '../../relay/doorbell/subscriptions/callbacks.ts';
import { openUnmigrated, type ProcessDeps } from '../context.ts';
import { initHome } from '../init.ts';
import { openRelay } from '../relay.ts';
import { type BackupHeader, openBackup, readRows } from './format.ts';
import { assertStoreEmpty } from './is-empty.ts';
import { keysToInstall } from './keys.ts';
import { loadBackup } from './load.ts';
import type { WithheldAccess } from './withhold-access.ts';

export interface RestoreResult extends WithheldAccess {
  home: string;
  relay_id: string;
  made_at: string;
  letters: number;
  rows: number;
  epoch: number;
  /** Whose keys the relay now has. */
  keys: 'home' | 'backup';
  /** The folder in which the unused keys of `init` were kept. */
  replaced_keys?: string;
  /** The folder in which the SQLite database was kept, after a move to PostgreSQL. */
  replaced_database?: string;
  /** The keys, grants, watch URLs and subscriptions that work again. */
  credentials: ListedKey[];
  drift: FindingWithRemedy[];
}

export async function restoreBackup(
  deps: ProcessDeps,
  path: string,
  options: { progress?: ProgressListener } = {},
): Promise<RestoreResult> {
  const { clock } = deps;
  const startedAt = clock.now();
  const progress = throttleProgress(clock, options.progress);
  const file = await openFile(path);
  const { header, ...loaded } = await checkAndLoad(deps, file, progress).finally(() => file.close());
  try {
    const home = await completeHome(deps, header);
    const onChecked = (letters: number) => progress(`Auditing: ${percent(letters, loaded.letters)}`);
    const audited = await auditRestoredRelay(deps, header, startedAt, onChecked);
    return { ...home, made_at: header.made_at, ...loaded, ...audited };
  } catch (cause) {
    const state = 'The backup is restored, but not yet audited. Fix this, then run init and audit';
    throw new Error(`${state}: ${reasonOf(cause)}`, { cause });
  }
}

async function openFile(path: string): Promise<FileHandle> {
  const advice = 'Name a file made by: waxbell backup FILE';
  // A pipe could not be read twice.
  if (statSync(path, { throwIfNoEntry: false })?.isFile() === false)
    throw new UsageError(`${path} is not a file. ${advice}`);
  return open(path).catch((error) => {
    const ownership = "A backup is readable by its owner alone: give it to the home's user with chown.";
    throw new UsageError(
      `Cannot read ${path}: ${codeOf(error)}. ${codeOf(error) === 'EACCES' ? ownership : advice}`,
    );
  });
}

async function checkAndLoad(deps: ProcessDeps, file: FileHandle, progress: ProgressListener) {
  const { size } = await file.stat();
  const reading = (verb: string) => (bytes: number) => progress(`${verb}: ${percent(bytes, size)}`);
  const backup = await openBackup(file);
  await precheckStoreEmpty(deps);
  const keys = keysToInstall(deps.home, backup.header);
  if (!backup.header.keys?.[SUBSCRIPTION_KEY_FILE]) checkSubscriptionKey(deps.home);
  const counts = { letters: 0, rows: 0 };
  for await (const { table, rows } of readRows(backup, reading('Checking the file'))) {
    counts.rows += rows.length;
    if (table.name === 'letters') counts.letters += rows.length;
  }

  const context = await openUnmigrated('restore', deps, true);
  const { store, clock } = context;
  const options = { backup, keys, onRead: reading('Loading') };
  const loaded = await store
    .write((tx) => withKeepAlive(clock, tx.db, () => loadBackup(context, tx, options)))
    .finally(() => store.close());
  const keySource: RestoreResult['keys'] = keys ? 'backup' : 'home';
  return { header: backup.header, ...counts, ...loaded, keys: keySource };
}

/** Fails before a long file is read. `loadBackup` checks again under its locks. */
async function precheckStoreEmpty(deps: ProcessDeps): Promise<void> {
  const context = await openUnmigrated('restore', deps).catch((error) => {
    // There is no database yet.
    if (!(error instanceof UsageError)) throw error;
  });
  if (context) await assertStoreEmpty(context, context.store.db).finally(() => context.store.close());
}

/** Runs `init`, which moves the backup's staged keys into keys/ when it opens the relay. */
function completeHome(deps: ProcessDeps, { keys }: BackupHeader): ReturnType<typeof initHome> {
  // If the home lacked the subscription key, `init` would make a new one, and the subscriptions would be lost.
  const key = keys?.[SUBSCRIPTION_KEY_FILE];
  const file = join(deps.home.keys, SUBSCRIPTION_KEY_FILE);
  if (key && (!existsSync(file) || isSubscriptionKeyDamaged(deps.home))) writeText(file, key);
  return initHome(deps);
}

async function auditRestoredRelay(
  deps: ProcessDeps,
  { keys }: BackupHeader,
  startedAt: number,
  onChecked: (letters: number) => void,
): Promise<Pick<RestoreResult, 'replaced_database' | 'credentials' | 'drift'>> {
  const relay = await openRelay('restore', deps);
  try {
    // A well-formed but wrong subscription key shows only when the restored subscriptions fail to decrypt.
    const key = keys?.[SUBSCRIPTION_KEY_FILE];
    if (key && (await undecryptableSubscriptions(relay)).length > 0)
      writeText(join(relay.home.keys, SUBSCRIPTION_KEY_FILE), key);
    const replaced_database = moveOldSqliteAside(relay, relay.identity.epoch);
    const credentials = (await listKeys(relay)).filter(({ state }) => isLiveState(state));
    return { replaced_database, credentials, drift: (await runAudit(relay, { onChecked })).drift };
  } finally {
    await deliverAlertsRaisedSince(relay, startedAt).catch((error) =>
      relay.log.warn(`An alert is left for the relay to deliver: ${reasonOf(error)}`),
    );
    await relay.store.close();
  }
}

function percent(done: number, all: number): string {
  return `${Math.min(100, Math.floor((100 * done) / all))}%`;
}

/**
 * After a move to PostgreSQL, a command that lacks database_url, such as cron's backup, must not use the old file.
 * Returns the folder to which SQLite's files were moved, if there were any.
 */
function moveOldSqliteAside({ home, settings }: Context, epoch: number): string | undefined {
  if (!settings.get(databaseUrl) || !existsSync(join(home.data, 'waxbell.db'))) return undefined;
  const folder = join(home.data, `replaced-${epoch}`);
  makeFolder(folder);
  for (const name of readdirSync(home.data).filter((each) => /^waxbell\.db(-wal|-shm)?$/.test(each)))
    renameSync(join(home.data, name), join(folder, name));
  return folder;
}
