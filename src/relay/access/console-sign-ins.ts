// The way into the console: a link that works once, and the sign-in that it is exchanged for. Both are
// credentials like any other, so the database alone can make neither.

import { DAY, iso, MINUTE } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import type { Db } from '../../platform/store/store.ts';
import { account, BY_THE_SERVER, withAccess } from './access.ts';
import {
  type Credential,
  type CredentialType,
  isLive,
  markUsed,
  mint,
  recognise,
  revoke,
} from './credentials.ts';
import { OPERATOR } from './names.ts';
import { lapseOf } from './standing.ts';

export const LINK_MS = 15 * MINUTE;
export const SIGN_IN_MS = 7 * DAY;

export interface Link {
  url: string;
  expires_at: string;
}

export async function newLink(relay: Relay, base: string): Promise<Link> {
  const expires_at = relay.clock.now() + LINK_MS;
  const { value } = await relay.store.write((tx) =>
    mint(relay, tx, { type: 'link', owner: OPERATOR, expires_at }),
  );
  return { url: `${base}/enter/${value}`, expires_at: iso(expires_at) };
}

/** A link if none has ever been made: later starts leave no credential in a log. A start does not hang on it. */
export async function firstLink(relay: Relay, base: string): Promise<Link | undefined> {
  try {
    const earlier = await ofTypes(relay.store.db, 'link').limit(1).executeTakeFirst();
    return earlier ? undefined : await newLink(relay, base);
  } catch (err) {
    relay.log.warn({ err }, 'no link to the console could be made');
    return undefined;
  }
}

export async function isUnspent(relay: Relay, link: string): Promise<boolean> {
  return (await working(relay, relay.store.db, link, 'link')) !== undefined;
}

/** Spends a link, and gives the value of the sign-in's cookie. */
export async function enter(relay: Relay, link: string): Promise<string | undefined> {
  // A stranger's guess must not take the lock.
  if (!(await isUnspent(relay, link))) return undefined;
  return withAccess(relay, async (tx) => {
    const spent = await working(relay, tx.db, link, 'link');
    if (!spent) return undefined;
    const now = relay.clock.now();
    await markUsed(relay, tx, spent.id, now);

    const expires_at = now + SIGN_IN_MS;
    const { id, value } = await mint(relay, tx, { type: 'console', owner: OPERATOR, expires_at });
    const gain = {
      words: `A browser has signed in to the console, as ${id}. It can read all mail until ${iso(expires_at)}.`,
      undo: 'waxbell console --sign-out',
    };
    const change = { change: 'console_signed_in', agent: OPERATOR, key_id: id, gain };
    await account(relay, tx, change, BY_THE_SERVER);
    return value;
  });
}

export function signInOf(relay: Relay, cookie: string): Promise<Credential | undefined> {
  return working(relay, relay.store.db, cookie, 'console');
}

export async function listSignIns(relay: Relay): Promise<Credential[]> {
  const { store, clock } = relay;
  const all = await ofTypes(store.db, 'console').where('expires_at', '>', clock.now()).execute();
  return all.filter((each) => !lapseOf(relay, each));
}

/** Ends one sign-in; or, without an id, all of them and every unspent link. Gives the number of sign-ins. */
export function signOut(relay: Relay, only?: string): Promise<number> {
  return withAccess(relay, async (tx) => {
    const ending = (await ofTypes(tx.db, 'console', 'link').execute()).filter(
      (each) => isLive(each, relay.clock.now()) && (only === undefined || each.id === only),
    );
    for (const { id } of ending) await revoke(relay, tx, id);
    const signIns = ending.filter(({ type }) => type === 'console');
    for (const { id: key_id } of signIns)
      await account(relay, tx, { change: 'console_signed_out', agent: OPERATOR, key_id }, BY_THE_SERVER);
    return signIns.length;
  });
}

async function working(relay: Relay, db: Db, value: string, type: CredentialType) {
  const found = await recognise(relay, db, value, type);
  return found && found.used_at === null && !lapseOf(relay, found) ? found : undefined;
}

function ofTypes(db: Db, ...types: CredentialType[]) {
  return db.selectFrom('credentials').selectAll().where('type', 'in', types).orderBy('created_at');
}
