// The relay's permanent id, and the secret for its MACs. Both are files in keys/, so the database alone lets nobody
// sign in. The store records the id and secret that it was created with, and refuses to open with any others.

import { createHmac, timingSafeEqual } from 'node:crypto';
import { existsSync, readdirSync, renameSync, rmdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Chore } from '../../platform/chores/chore.ts';
import { SECOND } from '../../platform/clock.ts';
import { makeFile, makeFolder, readText, writeIfMissing } from '../../platform/config/files.ts';
import type { Home } from '../../platform/config/home.ts';
import type { Context, Relay } from '../../platform/context.ts';
import { codeOf, UsageError } from '../../platform/errors.ts';
import { randomId, randomText } from '../../platform/ids.ts';
import type { Db, Tables } from '../../platform/store/store.ts';
import { readAllowlist } from './allowlist/allowlist.ts';

declare module '../../platform/context.ts' {
  interface Relay {
    identity: RelayIdentity;
  }
}

/** The purpose comes first, so that a MAC made for one purpose is never valid for another. */
type MacParts = [purpose: string, ...(string | number | null)[]];

const ID_FILE = 'relay-id';
export const CREDENTIAL_SECRET_FILE = 'credential-secret';
const SECRET_LENGTH = 52;

export const STAGED_KEYS_PREFIX = 'incoming-';

export class RelayIdentity {
  #relay: Omit<Tables['relay'], 'secret_check'>;
  #secret: string;

  constructor(relay: Omit<Tables['relay'], 'secret_check'>, secret: string) {
    this.#relay = relay;
    this.#secret = secret;
  }

  get relayId(): string {
    return this.#relay.id;
  }

  /** A restore increases it, even while this process runs, so do not cache it. */
  get epoch(): number {
    return this.#relay.epoch;
  }

  get createdAt(): number {
    return this.#relay.created_at;
  }

  replaceWith(restored: RelayIdentity): void {
    this.#relay = restored.#relay;
    this.#secret = restored.#secret;
  }

  mac(...parts: MacParts): string {
    return createHmac('sha256', this.#secret).update(JSON.stringify(parts)).digest('base64url');
  }

  /** Hex text that is the same for the same parts, and cannot be computed without the secret. */
  derive(length: number, ...parts: MacParts): string {
    return Buffer.from(this.mac(...parts), 'base64url')
      .toString('hex')
      .slice(0, length);
  }

  verifyMac(mac: string, ...parts: MacParts): boolean {
    const [given, expected] = [Buffer.from(mac), Buffer.from(this.mac(...parts))];
    return given.length === expected.length && timingSafeEqual(given, expected);
  }
}

/**
 * Checks keys/ against the store. An empty store is bound to those keys, unless the home has had agents, which means
 * that its database was lost. `create` generates missing key files.
 */
export async function openIdentity(
  { home, clock }: Context,
  db: Db,
  create: boolean,
): Promise<RelayIdentity> {
  const stored = await db.selectFrom('relay').selectAll().executeTakeFirst();
  if (stored) installStagedKeys(home, stored.epoch);
  else if (isHomeUsed(home)) throw databaseLostError(home, 'The database is empty');
  if (!stored && !create && !existsSync(join(home.keys, ID_FILE))) {
    throw new UsageError(
      `There are no keys in ${home.keys}. Name the home with --home, or make one with: waxbell init`,
    );
  }
  if (!stored && create) {
    writeIfMissing(join(home.keys, CREDENTIAL_SECRET_FILE), () => `${randomText(SECRET_LENGTH)}\n`);
    writeIfMissing(join(home.keys, ID_FILE), () => `${randomId('relay')}\n`);
  }
  const id = readKeyFile(home, ID_FILE);
  const secret = readKeyFile(home, CREDENTIAL_SECRET_FILE);
  if (secret.length < SECRET_LENGTH) throw wrongKeysError(home, `${CREDENTIAL_SECRET_FILE} is cut short`);

  const row = stored ?? { id, epoch: 1, created_at: clock.now() };
  const identity = new RelayIdentity(row, secret);
  if (!stored) {
    await db
      .insertInto('relay')
      .values({ ...row, secret_check: identity.mac('relay', id) })
      .execute();
  } else if (stored.id !== id) {
    throw wrongKeysError(home, `the database is that of ${stored.id}, and the keys are those of ${id}`);
  } else if (!identity.verifyMac(stored.secret_check, 'relay', id)) {
    throw wrongKeysError(home, `${CREDENTIAL_SECRET_FILE} is not the one that the database was made with`);
  }
  return identity;
}

/** Reloads the identity if a restore ran while this `serve` was up, so that it stops sealing in the old epoch. */
export function reloadAfterRestoreChore(relay: Relay): Chore {
  const { store, identity, log } = relay;
  return {
    name: 'follow restores',
    pauseMs: 5 * SECOND,
    // A restore raises an alert, so the hint for alerts makes this chore run at once.
    triggeredBy: (trigger) => store.onHint('alerts', trigger),
    async run() {
      const stored = await store.db.selectFrom('relay').select('epoch').executeTakeFirst();
      if (!stored || !(stored.epoch > identity.epoch)) return;
      identity.replaceWith(await openIdentity(relay, store.db, false));
      log.warn({ epoch: identity.epoch }, 'the database was restored while this process ran');
    },
  };
}

/** Where a restore stages a backup's keys. They are moved into keys/ only once the database has this epoch. */
export function stagedKeysFolder(home: Home, epoch: number): string {
  return join(home.keys, `${STAGED_KEYS_PREFIX}${Number(epoch)}`);
}

/** Safe for several processes at once, and resumable after a crash. */
function installStagedKeys(home: Home, epoch: number): void {
  const folder = stagedKeysFolder(home, epoch);
  while (existsSync(folder)) {
    try {
      for (const name of readdirSync(folder)) renameSync(join(folder, name), join(home.keys, name));
      rmdirSync(folder);
    } catch (error) {
      if (codeOf(error) !== 'ENOENT') throw error;
    }
  }
}

export function readKeyFile(home: Home, name: string): string {
  const text = readText(join(home.keys, name))?.trim();
  if (!text) throw wrongKeysError(home, `${name} is missing or empty`);
  return text;
}

export class WrongKeysError extends Error {
  readonly reason: string;

  constructor(home: Home, reason: string) {
    super(
      `The database does not belong to the keys in ${home.keys}: ${reason}. Put back the keys that it was used with, or check database_url.`,
    );
    this.reason = reason;
  }
}

export function wrongKeysError(home: Home, reason: string): Error {
  return new WrongKeysError(home, reason);
}

/** Writes a marker file for `isHomeUsed`. Needed only when an agent is added without an allowlist entry. */
export function markHomeUsed(home: Home): void {
  makeFolder(home.data);
  makeFile(markerFile(home));
}

/**
 * Whether this home has ever had agents, which distinguishes a lost database from one not yet created. False if it has
 * no keys yet, since an allowlist may have been written in advance.
 */
export function isHomeUsed(home: Home): boolean {
  if (!existsSync(join(home.keys, ID_FILE))) return false;
  try {
    return existsSync(markerFile(home)) || Boolean(readAllowlist(home)?.size);
  } catch {
    // A broken allowlist has been edited, so the home is in use.
    return true;
  }
}

export function databaseLostError({ root }: Home, problem: string): UsageError {
  return new UsageError(
    `${problem}, but the home in ${root} has been in use. Check database_url. For a new relay, name a new folder with --home. If the database is lost, run: waxbell restore FILE`,
  );
}

function markerFile({ data }: Home): string {
  return join(data, 'in-use');
}
