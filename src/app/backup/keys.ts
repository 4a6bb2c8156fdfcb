// Reads keys/ for a backup, and chooses the keys with which a restored store runs.
// No key is deleted: keys that the backup's keys replace are kept in a folder inside keys/.

import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder, readText, writeText } from '../../platform/config/files.ts';
import type { Home } from '../../platform/config/home.ts';
import type { Context } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Db } from '../../platform/store/store.ts';
import { openIdentity, STAGED_KEYS_PREFIX, stagedKeysFolder } from '../../relay/access/identity.ts';
import { findUnrecordedKey } from '../../relay/boxes/signing-keys.ts';
import { checkSubscriptionKey } from '../../relay/doorbell/subscriptions/callbacks.ts';
import { type BackupHeader, KEY_FILES, type KeyFiles } from './format.ts';

/** Refuses keys with which the backup could not be restored. */
export async function readKeysForBackup(context: Context, db: Db): Promise<KeyFiles> {
  await openIdentity(context, db, false);
  await findUnrecordedKey(context.home, db);
  checkSubscriptionKey(context.home);
  return readKeys(context.home);
}

/**
 * The backup's keys, or undefined if the home already has this relay's keys. The home's are then kept, since the
 * backup may hold a signing key that has been retired since.
 */
export function keysToInstall(home: Home, { relay_id, keys }: BackupHeader): KeyFiles | undefined {
  const present = readText(join(home.keys, 'relay-id'))?.trim();
  if (present === relay_id) return undefined;
  if (keys) return keys;
  const foundKeys = present ? `those in ${home.keys} are of ${present}` : `there are none in ${home.keys}`;
  throw new Refusal(
    'invalid_argument',
    `The backup holds no keys, and ${foundKeys}. Nothing was restored. Copy the keys/ of ${relay_id} there, or use a backup made with --with-keys.`,
  );
}

/** The home's keys may be replaced only if the store that is being overwritten shows that they were never used. */
export function assertKeysUnused(home: Home, unusedRelay: string | undefined): void {
  const present = readKeys(home);
  if (Object.keys(present).length === 0 || (unusedRelay && relayIdOf(present) === unusedRelay)) return;
  throw new Refusal(
    'forbidden',
    `${home.keys} holds other keys than the backup's, and another database may need them. Nothing was restored. Move them elsewhere, or restore into a new folder with --home.`,
  );
}

/**
 * Writes the keys to a staging folder, with a copy of those that they will replace. Nothing uses them until a store of
 * this epoch has committed; then whoever opens that store first moves them in.
 */
export function stageKeys(home: Home, keys: KeyFiles, epoch: number): { folder: string; replaced?: string } {
  const folder = stagedKeysFolder(home, epoch);
  makeFolder(home.keys);
  writeKeys(folder, keys);
  const present = readKeys(home);
  if (Object.keys(present).length === 0) return { folder };
  writeKeys(join(folder, `replaced-${epoch}`), present);
  return { folder, replaced: join(home.keys, `replaced-${epoch}`) };
}

/** Removes the staged keys of a restore that did not commit. */
export function discardStagedKeys({ keys }: Home): void {
  const names = existsSync(keys) ? readdirSync(keys) : [];
  for (const name of names.filter((each) => each.startsWith(STAGED_KEYS_PREFIX)))
    rmSync(join(keys, name), { recursive: true });
}

function readKeys(home: Home): KeyFiles {
  const texts = KEY_FILES.map((name) => [name, readText(join(home.keys, name))]);
  return Object.fromEntries(texts.filter(([, text]) => text !== undefined));
}

function relayIdOf(keys: KeyFiles): string | undefined {
  return keys['relay-id']?.trim();
}

function writeKeys(folder: string, keys: KeyFiles): void {
  makeFolder(folder);
  for (const name of KEY_FILES) if (keys[name] !== undefined) writeText(join(folder, name), keys[name]);
}
