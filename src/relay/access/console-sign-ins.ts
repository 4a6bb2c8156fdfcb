// The way into the console: a link that works once, and the sign-in that it is exchanged for. Both are
// credentials like any other, so the database alone can make neither.

import { DAY, iso, MINUTE } from '../../platform/clock.ts';
import { expiry } from '../../platform/store/expiry.ts';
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
import type { Keyed } from './identity.ts';
import { OPERATOR } from './names.ts';
import { lapseOf } from './standing.ts';

export const LINK_MS = 15 * MINUTE;
export const SIGN_IN_MS = 7 * DAY;

/** The oldest link stays, since it is how `firstLink` knows that there has been one. */
export const signInsExpiry = expiry('credentials', ['id'], (eb, { now }) => {
  const links = eb.selectFrom('credentials').select('id').where('type', '=', 'link');
  return eb.and([
    eb('type', 'in', ['link', 'console']),
    eb('expires_at', '<', now - DAY).or('revoked_at', '<', now - DAY),
    eb('id', 'not in', links.orderBy('created_at').orderBy('id').limit(1)),
  ]);
});

export interface Link {
  url: string;
  expires_at: string;
}

export async function newLink(context: Keyed, base: string): Promise<Link> {
  const expires_at = context.clock.now() + LINK_MS;
  const { value } = await context.store.write((tx) =>
    mint(context, tx, { type: 'link', owner: OPERATOR, expires_at }),
  );
  return { url: `${base}/enter/${value}`, expires_at: iso(expires_at) };
}

/** A link if none has ever been made: later starts leave no credential in a log. A start does not hang on it. */
export async function firstLink(context: Keyed, base: string): Promise<Link | undefined> {
  try {
    const earlier = await ofTypes(context.store.db, 'link').limit(1).executeTakeFirst();
    return earlier ? undefined : await newLink(context, base);
  } catch (err) {
    context.log.warn({ err }, 'no link to the console could be made');
    return undefined;
  }
}

export async function isUnspent(context: Keyed, link: string): Promise<boolean> {
  return (await working(context, context.store.db, link, 'link')) !== undefined;
}

/** Spends a link, and gives the value of the sign-in's cookie. */
export async function enter(context: Keyed, link: string): Promise<string | undefined> {
  // A stranger's guess must not take the lock.
  if (!(await isUnspent(context, link))) return undefined;
  return withAccess(context, async (tx) => {
    const spent = await working(context, tx.db, link, 'link');
    if (!spent) return undefined;
    const now = context.clock.now();
    await markUsed(context, tx, spent.id, now);

    const expires_at = now + SIGN_IN_MS;
    const { id, value } = await mint(context, tx, { type: 'console', owner: OPERATOR, expires_at });
    const gain = {
      words: `A browser has signed in to the console, as ${id}. It can read all mail until ${iso(expires_at)}.`,
      undo: 'waxbell console --sign-out',
    };
    const change = { change: 'console_signed_in', agent: OPERATOR, key_id: id, gain };
    await account(context, tx, change, BY_THE_SERVER);
    return value;
  });
}

export function signInOf(context: Keyed, cookie: string): Promise<Credential | undefined> {
  return working(context, context.store.db, cookie, 'console');
}

export async function listSignIns(context: Keyed): Promise<Credential[]> {
  const { store, clock } = context;
  const all = await ofTypes(store.db, 'console').where('expires_at', '>', clock.now()).execute();
  return all.filter((each) => !lapseOf(context, each));
}

/** Ends one sign-in; or, without an id, all of them and every unspent link. Gives the number of sign-ins. */
export function signOut(context: Keyed, only?: string): Promise<number> {
  return withAccess(context, async (tx) => {
    const ending = (await ofTypes(tx.db, 'console', 'link').execute()).filter(
      (each) => isLive(each, context.clock.now()) && (only === undefined || each.id === only),
    );
    for (const { id } of ending) await revoke(context, tx, id);
    const signIns = ending.filter(({ type }) => type === 'console');
    for (const { id: key_id } of signIns)
      await account(context, tx, { change: 'console_signed_out', agent: OPERATOR, key_id }, BY_THE_SERVER);
    return signIns.length;
  });
}

async function working(context: Keyed, db: Db, value: string, type: CredentialType) {
  const found = await recognise(context, db, value, type);
  return found && found.used_at === null && !lapseOf(context, found) ? found : undefined;
}

function ofTypes(db: Db, ...types: CredentialType[]) {
  return db.selectFrom('credentials').selectAll().where('type', 'in', types).orderBy('created_at');
}
