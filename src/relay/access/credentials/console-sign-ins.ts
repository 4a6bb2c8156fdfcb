// Console authentication: a one-time link, and the sign-in that it is exchanged for. Both are credentials, so
// write access to the database is not enough to create either.

import { doneWithin } from '../../../platform/abort.ts';
import { DAY, HOUR, iso, MINUTE, SECOND } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import type { Db } from '../../../platform/store/store.ts';
import { recordAccessChange, SKIP_ALLOWLIST, withAccessLock } from '../changes.ts';
import { changes, titles } from '../messages.ts';
import { OPERATOR } from '../names.ts';
import { denialIfEnded } from './authenticate.ts';
import {
  type Credential,
  type CredentialType,
  createCredential,
  credentialTerms,
  extendCredential,
  findCredentialByValue,
  isCredentialLive,
  markCredentialUsed,
  revokeCredential,
  selectCredentials,
} from './credentials.ts';

export const CONSOLE_LINK_MS = 15 * MINUTE;
/** A sign-in ends after this long without use, and after `MAX_SIGN_IN_MS` in any case. */
export const CONSOLE_SIGN_IN_MS = 7 * DAY;
export const MAX_SIGN_IN_MS = 90 * DAY;
/** So that most requests write nothing. */
const RENEW_EVERY_MS = HOUR;

export const SIGN_INS_PAGE = '/access/sign-ins';

export interface ConsoleLink {
  url: string;
  expires_at: string;
}

/** A link that a sign-in makes for another device has that sign-in as its `parent`, and ends with it if still unused. */
export async function createConsoleLink(relay: Relay, base: string, parent?: string): Promise<ConsoleLink> {
  const expires_at = relay.clock.now() + CONSOLE_LINK_MS;
  const { value } = await relay.store.write((tx) =>
    createCredential(relay, tx, { type: 'link', owner: OPERATOR, parent, expires_at }),
  );
  return { url: `${base}/enter/${value}`, expires_at: iso(expires_at) };
}

/**
 * Creates a link at the first start, and at later ones until there is an agent or a sign-in, since the owner may have
 * missed it. After that no link reaches the logs. A failure does not stop `serve`.
 */
export async function createFirstConsoleLink(relay: Relay, base: string): Promise<ConsoleLink | undefined> {
  try {
    const hasAny = (...types: CredentialType[]) =>
      selectCredentials(relay.store.db, ...types)
        .limit(1)
        .executeTakeFirst();
    const isInUse = (await hasAny('link')) && (await hasAny('console', 'key'));
    return isInUse ? undefined : await createConsoleLink(relay, base);
  } catch (err) {
    relay.log.warn({ err }, 'no link to the console could be made');
    return undefined;
  }
}

export async function isConsoleLinkValid(relay: Relay, link: string): Promise<boolean> {
  return (await findValid(relay, relay.store.db, link, 'link')) !== undefined;
}

/** Spends a link, and returns the value of the sign-in's cookie. */
export async function redeemConsoleLink(
  relay: Relay,
  link: string,
  device?: string,
): Promise<string | undefined> {
  // Checked first, so that an unauthenticated request cannot take the lock.
  if (!(await isConsoleLinkValid(relay, link))) return undefined;
  return withAccessLock(relay, async (tx) => {
    const spent = await findValid(relay, tx.db, link, 'link');
    if (!spent) return undefined;
    const now = relay.clock.now();
    await markCredentialUsed(relay, tx, spent.id, now);

    const expires_at = now + CONSOLE_SIGN_IN_MS;
    const terms = { device };
    const { id, value } = await createCredential(relay, tx, {
      type: 'console',
      owner: OPERATOR,
      terms,
      expires_at,
    });
    const gain = {
      title: titles.browserSignedIn,
      words: changes.browserSignedIn(id, MAX_SIGN_IN_MS / DAY),
      page: SIGN_INS_PAGE,
      undo: 'waxbell console --sign-out',
    };
    await recordAccessChange(relay, tx, { change: 'console_signed_in', agent: OPERATOR, key_id: id, gain });
    return value;
  });
}

export function findConsoleSignIn(relay: Relay, cookie: string): Promise<Credential | undefined> {
  return findValid(relay, relay.store.db, cookie, 'console');
}

/** The latest time to which use can renew a sign-in. It comes from what the MAC covers, which `created_at` is not. */
export function signInLimit(signIn: Credential): number {
  return credentialTerms(signIn).until ?? (signIn.expires_at ?? 0) - CONSOLE_SIGN_IN_MS + MAX_SIGN_IN_MS;
}

/** A slow or failed write does not hold up the page: the next one tries again. */
export async function renewConsoleSignIn(relay: Relay, signIn: Credential, cookie: string): Promise<void> {
  const until = signInLimit(signIn);
  const wanted = relay.clock.now() + CONSOLE_SIGN_IN_MS;
  if (signIn.expires_at === until || wanted < (signIn.expires_at ?? 0) + RENEW_EVERY_MS) return;
  const renewed = { terms: { ...credentialTerms(signIn), until }, expires_at: Math.min(wanted, until) };
  const written = relay.store
    .write((tx) => extendCredential(relay, tx, signIn, cookie, renewed))
    .catch((err) => relay.log.warn({ err }, 'a sign-in to the console could not be renewed'));
  await doneWithin(SECOND, written);
}

export async function listConsoleSignIns(relay: Relay): Promise<Credential[]> {
  const unexpired = selectCredentials(relay.store.db, 'console').where('expires_at', '>', relay.clock.now());
  const all = await unexpired.orderBy('created_at').execute();
  return all.filter((each) => !denialIfEnded(relay, each));
}

/** Revokes the sign-in with the given id, or else every sign-in and unused link. Returns how many sign-ins ended. */
export function signOutOfConsole(relay: Relay, only?: string, options = SKIP_ALLOWLIST): Promise<number> {
  return withAccessLock(relay, async (tx) => {
    const ending = (await selectCredentials(tx.db, 'console', 'link').orderBy('created_at').execute()).filter(
      (each) => isCredentialLive(each, relay.clock.now()) && (only === undefined || each.id === only),
    );
    for (const { id } of ending) await revokeCredential(relay, tx, id);
    const signIns = ending.filter(({ type }) => type === 'console');
    for (const { id: key_id } of signIns) {
      const report = {
        title: titles.browserSignedOut,
        words: changes.browserSignedOut(key_id),
        page: SIGN_INS_PAGE,
      };
      await recordAccessChange(
        relay,
        tx,
        { change: 'console_signed_out', agent: OPERATOR, key_id, report },
        options,
      );
    }
    return signIns.length;
  });
}

async function findValid(relay: Relay, db: Db, value: string, type: CredentialType) {
  const found = await findCredentialByValue(relay, db, value, type);
  return found && found.used_at === null && !denialIfEnded(relay, found) ? found : undefined;
}
