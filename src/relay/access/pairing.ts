// Pairing codes: how the owner, who has no account to sign in to, tells the consent page which agent an
// app may be. A code is short, works once, and only for an app at the hosts that it was made for.

import { iso, MINUTE } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import { randomText } from '../../platform/ids.ts';
import type { Db, Tx } from '../../platform/store/store.ts';
import { type AccessOptions, account, existingAgent, withAccess } from './access.ts';
import { withClients } from './allowlist-edit.ts';
import {
  type Credential,
  credentialById,
  derivedSecret,
  isValueOf,
  keysOf,
  markUsed,
  mint,
  type Secret,
  stateOf,
  termsOf,
} from './credentials.ts';
import { isAmong } from './hosts.ts';
import type { Identity } from './identity.ts';
import { keyIdOf } from './keys.ts';
import { type Denial, lapseOf, standingOf } from './standing.ts';

export interface Pairing {
  pairing_code: string;
  key_id: string;
  expires_at: string;
}

const LIFE_MS = 10 * MINUTE;

/**
 * The first of a code's three groups finds it, and the other two are 40 bits that may be guessed at this
 * often. So guessing is bounded for each code, and no limit on an address need keep the owner out.
 */
const MAX_WRONG_GUESSES = 5;
const GROUP = 4;

const WRONG: Denial = { reason: 'unknown', denied: 'pairing code is wrong' };

export function makePairingCode(
  relay: Relay,
  name: string,
  { hosts, key }: { hosts: string[]; key?: string },
  options: AccessOptions,
): Promise<Pairing> {
  return withAccess(relay, async (tx) => {
    const { name: agent, disabled_at } = await existingAgent(tx, name);
    if (disabled_at !== null)
      throw new Refusal('forbidden', `${agent} is disabled. First run: waxbell agent enable ${agent}`);
    const { id: key_id } = await activeKey(relay, tx, agent, key);

    const secret = await unusedCode(relay, tx);
    const expires_at = relay.clock.now() + LIFE_MS;
    await mint(
      relay,
      tx,
      { type: 'pairing', owner: agent, parent: key_id, terms: { hosts }, expires_at },
      secret,
    );
    const words = `A pairing code was made, with which an app at ${hosts.join(' or ')} can sign in as ${agent} until ${iso(expires_at)}.`;
    const gain = { words, undo: `waxbell agent disable ${agent}` };
    const change = {
      change: 'pairing_code_made',
      agent,
      key_id,
      details: { clients: hosts },
      gain,
      amend: withClients(hosts),
    };
    await account(relay, tx, change, options);

    const groups = [0, 1, 2].map((index) => secret.value.slice(index * GROUP, (index + 1) * GROUP));
    return { pairing_code: groups.join('-').toUpperCase(), key_id, expires_at: iso(expires_at) };
  });
}

/** Spends a code for an app at `host`, in one transaction with `issue`. A wrong guess is committed too. */
export async function spendPairingCode<Issued>(
  relay: Relay,
  typed: string,
  host: string,
  issue: (tx: Tx, paired: { agent: string; key_id: string }) => Promise<Issued>,
): Promise<Issued | Denial> {
  const secret = secretOf(relay.identity, typed);
  const unlocked = await examine(relay, relay.store.db, secret, host);
  if ('denied' in unlocked) return unlocked;

  return withAccess(relay, async (tx) => {
    const examined = await examine(relay, tx.db, secret, host);
    if ('denied' in examined) return examined;
    const { code, isRight } = examined;
    if (!isRight) {
      await tx.db
        .updateTable('credentials')
        .set({ wrong_guesses: code.wrong_guesses + 1 })
        .where('id', '=', code.id)
        .execute();
      return WRONG;
    }
    const standing = await standingOf(relay, tx.db, code);
    if ('denied' in standing) return standing;
    await markUsed(relay, tx, code.id);
    return issue(tx, { agent: code.owner, key_id: standing.root.id });
  });
}

/** Denies whatever leaves nothing to write: all but a code to spend, and a guess that still counts. */
async function examine(
  relay: Relay,
  db: Db,
  { id, value }: Secret,
  host: string,
): Promise<{ code: Credential; isRight: boolean } | Denial> {
  const code = await credentialById(db, id, 'pairing');
  if (!code) return WRONG;
  const guessedOut = code.wrong_guesses >= MAX_WRONG_GUESSES;
  if (!isValueOf(code, value, relay.identity)) return guessedOut ? WRONG : { code, isRight: false };

  const { owner: agent } = code;
  if (guessedOut)
    return { reason: 'spent', denied: 'pairing code was mistyped or guessed at too often', agent };
  if (code.used_at !== null) return { reason: 'spent', denied: 'pairing code has been used', agent };
  const lapse = lapseOf(relay, code);
  if (lapse) return lapse;
  const { hosts = [] } = termsOf(code);
  if (isAmong(host, hosts)) return { code, isRight: true };
  const denied = `pairing code is for an app at ${hosts.join(' or ')}, not at ${host}`;
  return { reason: 'mismatched', denied, agent };
}

/** Case, spaces and dashes do not matter, nor taking a digit for the letter that it looks like. */
export function normalizePairingCode(typed: string): string {
  const bare = typed
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{Pd}\p{Cf}]/gu, '');
  return bare.replaceAll('o', '0').replace(/[il]/g, '1');
}

function secretOf(identity: Identity, typed: string): Secret {
  const value = normalizePairingCode(typed);
  return { id: derivedSecret(identity, 'pairing', value.slice(0, GROUP)).id, value };
}

async function unusedCode({ identity }: Relay, { db }: Tx): Promise<Secret> {
  for (;;) {
    const secret = secretOf(identity, randomText(3 * GROUP));
    if (!(await credentialById(db, secret.id, 'pairing'))) return secret;
  }
}

async function activeKey({ clock }: Relay, { db }: Tx, agent: string, named?: string): Promise<Credential> {
  const active = (await keysOf(db, agent)).filter((key) => stateOf(key, clock.now()) === 'active');
  const key = active.find(({ id }) => named === undefined || id === keyIdOf(named));
  if (key) return key;
  if (named !== undefined)
    throw new Refusal('not_found', `--key is not an active key of ${agent}. See: waxbell key list`);
  throw new Refusal(
    'not_found',
    `${agent} has no active key for a grant to hang on. First run: waxbell key add ${agent}`,
  );
}
