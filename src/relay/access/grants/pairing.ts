// Pairing codes. The owner has no account, so they type a code on the consent page to say which agent an app may act
// as. A code is short, works once and only for the hosts it was made for, and is exchanged for an authorization code.

import { iso, MINUTE } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { randomText } from '../../../platform/ids.ts';
import type { Db, Tx } from '../../../platform/store/store.ts';
import { withClients } from '../allowlist/edit.ts';
import { type AccessOptions, recordAccessChange, requireAgent, withAccessLock } from '../changes.ts';
import { type CredentialDenial, checkCredential, denialIfEnded } from '../credentials/authenticate.ts';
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
  updateCredential,
} from '../credentials/credentials.ts';
import { parseKeyId } from '../credentials/keys.ts';
import { isHostAmong } from '../hosts.ts';
import type { RelayIdentity } from '../identity.ts';
import { changes, errors, titles } from '../messages.ts';
import { grantIdOf } from './grants.ts';

export interface PairingCode {
  pairing_code: string;
  key_id: string;
  expires_at: string;
}

type ConsentRequest = Record<'client_id' | 'redirect_uri' | 'code_challenge', string>;

/** `signedIn`: the consent form was resubmitted after the app had already redeemed its authorization code. */
type ConsentResult = { code: string } | { signedIn: true };

const PAIRING_LIFE_MS = 10 * MINUTE;
const AUTHORIZATION_CODE_LIFE_MS = 5 * MINUTE;

/**
 * A code's first group identifies it, and the other two are a 40-bit secret. Guesses are limited per code: blocking an
 * IP address could lock the owner out.
 */
const MAX_WRONG_GUESSES = 5;
const GROUP_LENGTH = 4;

const WRONG_CODE: CredentialDenial = { reason: 'unknown', denied: 'pairing code is wrong' };

export function createPairingCode(
  relay: Relay,
  name: string,
  { hosts, key }: { hosts: string[]; key?: string },
  options: AccessOptions,
): Promise<PairingCode> {
  return withAccessLock(relay, async (tx) => {
    const { name: agent, disabled_at } = await requireAgent(tx, name);
    if (disabled_at !== null) throw new Refusal('forbidden', errors.agentDisabled(agent));
    const { id: key_id } = await requireActiveKey(relay, tx, agent, key);

    const pairing = await storePairingCode(relay, tx, { agent, key_id, hosts });
    const words = changes.pairingCodeMade(agent, hosts, pairing.expires_at);
    const gain = { title: titles.pairingCodeMade, words, undo: `waxbell agent disable ${agent}` };
    const change = { change: 'pairing_code_made', agent, key_id, details: { clients: hosts }, gain };
    await recordAccessChange(relay, tx, { ...change, edit: withClients(hosts) }, options);
    return pairing;
  });
}

/** The caller holds the access lock, has checked the key, and tells the owner. */
export async function storePairingCode(
  relay: Relay,
  tx: Tx,
  { agent, key_id, hosts }: { agent: string; key_id: string; hosts: string[] },
): Promise<PairingCode> {
  const secret = await generateUnusedCode(relay, tx);
  const expires_at = relay.clock.now() + PAIRING_LIFE_MS;
  const code = { type: 'pairing', owner: agent, parent: key_id, terms: { hosts }, expires_at } as const;
  await createCredential(relay, tx, code, secret);
  const groups = [0, 1, 2].map((n) => secret.value.slice(n * GROUP_LENGTH, (n + 1) * GROUP_LENGTH));
  return { pairing_code: groups.join('-').toUpperCase(), key_id, expires_at: iso(expires_at) };
}

/**
 * Exchanges a pairing code for an authorization code. A double tap on Allow posts the form twice, and the browser
 * drops the first answer, so the same request with the same pairing code is answered again.
 */
export async function createAuthorizationCode(
  relay: Relay,
  typed: string,
  request: ConsentRequest,
): Promise<ConsentResult | CredentialDenial> {
  const first = derivedSecret(relay.identity, 'code', JSON.stringify([normalizePairingCode(typed), request]));
  const denial = await spendPairingCode(relay, typed, request, first);
  if (!denial) return { code: first.value };
  return (denial.reason === 'spent' && (await repeatConsent(relay, first))) || denial;
}

/** Stores the authorization code in the transaction that spends the pairing code. A wrong guess is committed too. */
async function spendPairingCode(
  relay: Relay,
  typed: string,
  request: ConsentRequest,
  authorizationCode: CredentialSecret,
): Promise<CredentialDenial | undefined> {
  const host = new URL(request.redirect_uri).hostname;
  const secret = pairingSecret(relay.identity, typed);
  const beforeLock = await checkPairingCode(relay, relay.store.db, secret, host);
  if ('denied' in beforeLock) return beforeLock;

  return withAccessLock(relay, async (tx) => {
    const found = await checkPairingCode(relay, tx.db, secret, host);
    if ('denied' in found) return found;
    const { code, isCorrect } = found;
    if (!isCorrect) {
      await updateCredential(tx, code.id, { wrong_guesses: code.wrong_guesses + 1 });
      return WRONG_CODE;
    }
    const checked = await checkCredential(relay, tx.db, code);
    if ('denied' in checked) return checked;
    await markCredentialUsed(relay, tx, code.id);
    const expires_at = relay.clock.now() + AUTHORIZATION_CODE_LIFE_MS;
    const fields = { owner: code.owner, parent: checked.root.id, terms: { ...request, host }, expires_at };
    await createCredential(relay, tx, { type: 'code', ...fields }, authorizationCode);
    return undefined;
  });
}

/** Returns the code's row only if a write must follow, to spend the code or count a wrong guess. Otherwise a denial. */
async function checkPairingCode(
  relay: Relay,
  db: Db,
  { id, value }: CredentialSecret,
  host: string,
): Promise<{ code: Credential; isCorrect: boolean } | CredentialDenial> {
  const code = await findCredentialById(db, id, 'pairing');
  if (!code) return WRONG_CODE;
  const isLockedOut = code.wrong_guesses >= MAX_WRONG_GUESSES;
  if (!matchesCredential(code, value, relay.identity))
    return isLockedOut ? WRONG_CODE : { code, isCorrect: false };

  const { owner: agent } = code;
  if (isLockedOut)
    return { reason: 'spent', denied: 'pairing code was mistyped or guessed at too often', agent };
  if (code.used_at !== null) return { reason: 'spent', denied: 'pairing code has been used', agent };
  const ended = denialIfEnded(relay, code);
  if (ended) return ended;
  const { hosts = [] } = credentialTerms(code);
  if (isHostAmong(host, hosts)) return { code, isCorrect: true };
  const denied = `pairing code is for an app at ${hosts.join(' or ')}, not at ${host}`;
  return { reason: 'mismatched', denied, agent };
}

/** Ignores case, spaces and dashes, and reads O as 0, and I and L as 1. */
function normalizePairingCode(typed: string): string {
  const compact = typed
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{Pd}\p{Cf}]/gu, '');
  return compact.replaceAll('o', '0').replace(/[il]/g, '1');
}

function pairingSecret(identity: RelayIdentity, typed: string): CredentialSecret {
  const value = normalizePairingCode(typed);
  return { id: derivedSecret(identity, 'pairing', value.slice(0, GROUP_LENGTH)).id, value };
}

async function generateUnusedCode({ identity }: Relay, { db }: Tx): Promise<CredentialSecret> {
  for (;;) {
    const secret = pairingSecret(identity, randomText(3 * GROUP_LENGTH));
    if (!(await findCredentialById(db, secret.id, 'pairing'))) return secret;
  }
}

async function requireActiveKey(
  { clock }: Relay,
  { db }: Tx,
  agent: string,
  requestedKey?: string,
): Promise<Credential> {
  const keys = await findAgentKeys(db, agent);
  const active = keys.filter((key) => credentialState(key, clock.now()) === 'active');
  const key = active.find(({ id }) => requestedKey === undefined || id === parseKeyId(requestedKey));
  if (key) return key;
  if (requestedKey !== undefined)
    throw new Refusal('not_found', `--key is not an active key of ${agent}. See: waxbell key list`);
  throw new Refusal('not_found', errors.noActiveKey(agent));
}

/**
 * Handles a resubmitted consent form with a new authorization code for the same grant. The app may have received the
 * first code too, and redeeming one code twice would revoke the grant.
 */
async function repeatConsent(relay: Relay, { value }: CredentialSecret): Promise<ConsentResult | undefined> {
  if (!(await findCredentialByValue(relay, relay.store.db, value, 'code'))) return undefined;
  return withAccessLock(relay, async (tx) => {
    const first = await findCredentialByValue(relay, tx.db, value, 'code');
    if (!first) return undefined;
    const checked = await checkCredential(relay, tx.db, first);
    if ('denied' in checked) return undefined;
    const grant = await findCredentialById(tx.db, grantIdOf(relay, first), 'grant');
    if (grant) return grant.revoked_at === null ? { signedIn: true } : undefined;

    const repeat = await createCredential(relay, tx, {
      type: 'code',
      owner: first.owner,
      parent: checked.root.id,
      terms: { ...credentialTerms(first), repeats: first.id },
      expires_at: first.expires_at ?? undefined,
    });
    return { code: repeat.value };
  });
}
