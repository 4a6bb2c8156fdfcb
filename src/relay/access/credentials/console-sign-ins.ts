// Console authentication: a one-time link, and the sign-in that it is exchanged for. Both are credentials, so
// write access to the database is not enough to create either.

import { DAY, iso, MINUTE } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import type { Db } from '../../../platform/store/store.ts';
import { recordAccessChange, withAccessLock } from '../changes.ts';
import { OPERATOR } from '../names.ts';
import { denialIfEnded } from './authenticate.ts';
import {
  type Credential,
  type CredentialType,
  createCredential,
  findCredentialByValue,
  isCredentialLive,
  markCredentialUsed,
  revokeCredential,
  selectCredentials,
} from './credentials.ts';

export const CONSOLE_LINK_MS = 15 * MINUTE;
export const CONSOLE_SIGN_IN_MS = 7 * DAY;

export interface ConsoleLink {
  url: string;
  expires_at: string;
}

export async function createConsoleLink(relay: Relay, base: string): Promise<ConsoleLink> {
  const expires_at = relay.clock.now() + CONSOLE_LINK_MS;
  const { value } = await relay.store.write((tx) =>
    createCredential(relay, tx, { type: 'link', owner: OPERATOR, expires_at }),
  );
  return { url: `${base}/enter/${value}`, expires_at: iso(expires_at) };
}

/** Creates a link only if none was ever made, so only the first start logs one. A failure does not stop `serve`. */
export async function createFirstConsoleLink(relay: Relay, base: string): Promise<ConsoleLink | undefined> {
  try {
    const earlier = await selectCredentials(relay.store.db, 'link').limit(1).executeTakeFirst();
    return earlier ? undefined : await createConsoleLink(relay, base);
  } catch (err) {
    relay.log.warn({ err }, 'no link to the console could be made');
    return undefined;
  }
}

export async function isConsoleLinkValid(relay: Relay, link: string): Promise<boolean> {
  return (await findValid(relay, relay.store.db, link, 'link')) !== undefined;
}

/** Spends a link, and returns the value of the sign-in's cookie. */
export async function redeemConsoleLink(relay: Relay, link: string): Promise<string | undefined> {
  // Checked first, so that an unauthenticated request cannot take the lock.
  if (!(await isConsoleLinkValid(relay, link))) return undefined;
  return withAccessLock(relay, async (tx) => {
    const spent = await findValid(relay, tx.db, link, 'link');
    if (!spent) return undefined;
    const now = relay.clock.now();
    await markCredentialUsed(relay, tx, spent.id, now);

    const expires_at = now + CONSOLE_SIGN_IN_MS;
    const { id, value } = await createCredential(relay, tx, { type: 'console', owner: OPERATOR, expires_at });
    const gain = {
      words: `A browser has signed in to the console, as ${id}. It can read all mail until ${iso(expires_at)}.`,
      undo: 'waxbell console --sign-out',
    };
    await recordAccessChange(relay, tx, { change: 'console_signed_in', agent: OPERATOR, key_id: id, gain });
    return value;
  });
}

export function findConsoleSignIn(relay: Relay, cookie: string): Promise<Credential | undefined> {
  return findValid(relay, relay.store.db, cookie, 'console');
}

export async function listConsoleSignIns(relay: Relay): Promise<Credential[]> {
  const unexpired = selectCredentials(relay.store.db, 'console').where('expires_at', '>', relay.clock.now());
  const all = await unexpired.orderBy('created_at').execute();
  return all.filter((each) => !denialIfEnded(relay, each));
}

/** Revokes the sign-in with the given id, or else every sign-in and unused link. Returns how many sign-ins ended. */
export function signOutOfConsole(relay: Relay, only?: string): Promise<number> {
  return withAccessLock(relay, async (tx) => {
    const ending = (await selectCredentials(tx.db, 'console', 'link').orderBy('created_at').execute()).filter(
      (each) => isCredentialLive(each, relay.clock.now()) && (only === undefined || each.id === only),
    );
    for (const { id } of ending) await revokeCredential(relay, tx, id);
    const signIns = ending.filter(({ type }) => type === 'console');
    for (const { id: key_id } of signIns)
      await recordAccessChange(relay, tx, { change: 'console_signed_out', agent: OPERATOR, key_id });
    return signIns.length;
  });
}

async function findValid(relay: Relay, db: Db, value: string, type: CredentialType) {
  const found = await findCredentialByValue(relay, db, value, type);
  return found && found.used_at === null && !denialIfEnded(relay, found) ? found : undefined;
}
