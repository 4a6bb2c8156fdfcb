// Pairing codes: how the owner, who has no account to sign in to, tells the consent page which agent an
// app may be. A code is short, works once, and only for an app at the hosts that it was made for.

import { iso, MINUTE } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { randomText } from '../../../platform/ids.ts';
import type { Db, Tx } from '../../../platform/store/store.ts';
import { withClients } from '../allowlist/edit.ts';
import { type AccessOptions, recordAccessChange, requireAgent, withAccessLock } from '../changes.ts';
import { type CredentialDenial, checkCredential, checkEnded } from '../credentials/authenticate.ts';
import {
  type Credential,
  type CredentialSecret,
  createCredential,
  credentialState,
  credentialTerms,
  derivedSecret,
  findAgentKeys,
  findCredentialById,
  findCredentialByValue,
  markCredentialUsed,
  matchesCredential,
} from '../credentials/credentials.ts';
import { parseKeyId } from '../credentials/keys.ts';
import { isHostAmong } from '../hosts.ts';
import type { Identity } from '../identity.ts';
import { grantIdOf } from './grants.ts';

export interface PairingCode {
  pairing_code: string;
  key_id: string;
  expires_at: string;
}

const PAIRING_LIFE_MS = 10 * MINUTE;

/**
 * The first of a code's three groups finds it, and the other two are 40 bits that may be guessed at this
 * often. So guessing is bounded for each code, and no limit on an address need keep the owner out.
 */
const MAX_WRONG_GUESSES = 5;
const GROUP = 4;

const WRONG: CredentialDenial = { reason: 'unknown', denied: 'pairing code is wrong' };

export function createPairingCode(
  relay: Relay,
  name: string,
  { hosts, key }: { hosts: string[]; key?: string },
  options: AccessOptions,
): Promise<PairingCode> {
  return withAccessLock(relay, async (tx) => {
    const { name: agent, disabled_at } = await requireAgent(tx, name);
    if (disabled_at !== null)
      throw new Refusal('forbidden', `${agent} is disabled. First run: waxbell agent enable ${agent}`);
    const { id: key_id } = await requireActiveKey(relay, tx, agent, key);

    const secret = await generateUnusedCode(relay, tx);
    const expires_at = relay.clock.now() + PAIRING_LIFE_MS;
    await createCredential(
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
    await recordAccessChange(relay, tx, change, options);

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
): Promise<Issued | CredentialDenial> {
  const secret = secretOf(relay.identity, typed);
  const unlocked = await checkPairingCode(relay, relay.store.db, secret, host);
  if ('denied' in unlocked) return unlocked;

  return withAccessLock(relay, async (tx) => {
    const examined = await checkPairingCode(relay, tx.db, secret, host);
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
    const standing = await checkCredential(relay, tx.db, code);
    if ('denied' in standing) return standing;
    await markCredentialUsed(relay, tx, code.id);
    return issue(tx, { agent: code.owner, key_id: standing.root.id });
  });
}

/** Denies whatever leaves nothing to write: all but a code to spend, and a guess that still counts. */
async function checkPairingCode(
  relay: Relay,
  db: Db,
  { id, value }: CredentialSecret,
  host: string,
): Promise<{ code: Credential; isRight: boolean } | CredentialDenial> {
  const code = await findCredentialById(db, id, 'pairing');
  if (!code) return WRONG;
  const guessedOut = code.wrong_guesses >= MAX_WRONG_GUESSES;
  if (!matchesCredential(code, value, relay.identity)) return guessedOut ? WRONG : { code, isRight: false };

  const { owner: agent } = code;
  if (guessedOut)
    return { reason: 'spent', denied: 'pairing code was mistyped or guessed at too often', agent };
  if (code.used_at !== null) return { reason: 'spent', denied: 'pairing code has been used', agent };
  const lapse = checkEnded(relay, code);
  if (lapse) return lapse;
  const { hosts = [] } = credentialTerms(code);
  if (isHostAmong(host, hosts)) return { code, isRight: true };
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

function secretOf(identity: Identity, typed: string): CredentialSecret {
  const value = normalizePairingCode(typed);
  return { id: derivedSecret(identity, 'pairing', value.slice(0, GROUP)).id, value };
}

async function generateUnusedCode({ identity }: Relay, { db }: Tx): Promise<CredentialSecret> {
  for (;;) {
    const secret = secretOf(identity, randomText(3 * GROUP));
    if (!(await findCredentialById(db, secret.id, 'pairing'))) return secret;
  }
}

async function requireActiveKey(
  { clock }: Relay,
  { db }: Tx,
  agent: string,
  named?: string,
): Promise<Credential> {
  const active = (await findAgentKeys(db, agent)).filter(
    (key) => credentialState(key, clock.now()) === 'active',
  );
  const key = active.find(({ id }) => named === undefined || id === parseKeyId(named));
  if (key) return key;
  if (named !== undefined)
    throw new Refusal('not_found', `--key is not an active key of ${agent}. See: waxbell key list`);
  throw new Refusal(
    'not_found',
    `${agent} has no active key for a grant to hang on. First run: waxbell key add ${agent}`,
  );
}

// From a pairing code to an authorization code. A double tap on Allow posts the form twice, and the browser
// drops the first answer, so the same request with the same pairing code is answered again.

/** `signedIn` answers a repeat that comes after the app has redeemed its code. */
type ConsentResult = { code: string } | { signedIn: true };

const CODE_LIFE_MS = 5 * MINUTE;

export async function createAuthorizationCode(
  relay: Relay,
  pairingCode: string,
  request: { client_id: string; redirect_uri: string; code_challenge: string },
): Promise<ConsentResult | CredentialDenial> {
  const host = new URL(request.redirect_uri).hostname;
  const seed = JSON.stringify([normalizePairingCode(pairingCode), request]);
  const first = derivedSecret(relay.identity, 'code', seed);

  const outcome = await spendPairingCode(relay, pairingCode, host, async (tx, { agent, key_id }) => {
    const expires_at = relay.clock.now() + CODE_LIFE_MS;
    const terms = { ...request, host };
    await createCredential(
      relay,
      tx,
      { type: 'code', owner: agent, parent: key_id, terms, expires_at },
      first,
    );
    return { code: first.value };
  });
  const isSpent = 'denied' in outcome && outcome.reason === 'spent';
  return (isSpent && (await repeatConsent(relay, first))) || outcome;
}

/**
 * Each repeat gets a code of its own, for the same grant: the first answer may have reached the app after all,
 * and one code that is redeemed twice would end that grant.
 */
async function repeatConsent(relay: Relay, { value }: CredentialSecret): Promise<ConsentResult | undefined> {
  if (!(await findCredentialByValue(relay, relay.store.db, value, 'code'))) return undefined;
  return withAccessLock(relay, async (tx) => {
    const first = await findCredentialByValue(relay, tx.db, value, 'code');
    if (!first) return undefined;
    const standing = await checkCredential(relay, tx.db, first);
    if ('denied' in standing) return undefined;
    const grant = await findCredentialById(tx.db, grantIdOf(relay, first), 'grant');
    if (grant) return grant.revoked_at === null ? { signedIn: true } : undefined;

    const repeat = await createCredential(relay, tx, {
      type: 'code',
      owner: first.owner,
      parent: standing.root.id,
      terms: { ...credentialTerms(first), repeats: first.id },
      expires_at: first.expires_at ?? undefined,
    });
    return { code: repeat.value };
  });
}
