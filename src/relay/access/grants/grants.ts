// A grant lets one OAuth app act as one agent. It is created from a pairing code, has a key as its parent, and is used
// through tokens. Denials are returned, not thrown, so that a revocation made while denying is committed. Callers are
// unauthenticated, so the access lock is taken only after the presented secret has been verified.

import { createHash } from 'node:crypto';
import { HOUR, MINUTE, SECOND } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import { randomText } from '../../../platform/ids.ts';
import type { Db, Tx } from '../../../platform/store/store.ts';
import { raiseAlert } from '../../alerts/raise.ts';
import { agentPage, recordAccessChange, SKIP_ALLOWLIST, withAccessLock } from '../changes.ts';
import { type CredentialDenial, checkCredential, denialIfEnded } from '../credentials/authenticate.ts';
import {
  type Credential,
  createCredential,
  credentialTerms,
  derivedSecret,
  emptySecret,
  findCredentialById,
  findCredentialByValue,
  markCredentialUsed,
  revokeCredential,
  SPENT_TOKEN_KEPT_MS,
  selectCredentials,
} from '../credentials/credentials.ts';
import { isLoopbackHost } from '../hosts.ts';
import { changes, titles } from '../messages.ts';
import { saveAppCredentials } from './app-credentials.ts';
import { withoutUnusedClients } from './unused-clients.ts';

export interface Grant {
  id: string;
  agent: string;
  key_id: string;
  host: string;
  client_id?: string;
}

export interface TokenResponse {
  access_token: string;
  token_type: 'Bearer';
  expires_in: number;
  refresh_token: string;
}

interface CodeExchange {
  client_id: string;
  code_verifier: string;
  redirect_uri?: string;
}

type TokenResult = TokenResponse | CredentialDenial;

const ACCESS_LIFE_MS = HOUR;
/** Apps refresh in parallel, so for this long a spent refresh token returns the same new tokens again. */
export const REFRESH_GRACE_MS = MINUTE;

/** Resubmitting a consent form makes another authorization code. All such codes map to the same grant id. */
export function grantIdOf({ identity }: Relay, code: Credential): string {
  return derivedSecret(identity, 'grant', credentialTerms(code).repeats ?? code.id).id;
}

/** Exchanges an authorization code for a grant and its first tokens. */
export async function redeemAuthorizationCode(
  relay: Relay,
  value: string,
  { client_id, code_verifier, redirect_uri }: CodeExchange,
): Promise<TokenResult> {
  const presented = await findCredentialByValue(relay, relay.store.db, value, 'code');
  if (!presented) return unknownDenial('authorization code');
  const terms = credentialTerms(presented);
  const challenge = createHash('sha256').update(code_verifier).digest('base64url');
  if (client_id !== terms.client_id)
    return mismatchDenial(presented, 'authorization code is for another client');
  if (challenge !== terms.code_challenge)
    return mismatchDenial(presented, 'code_verifier does not match the challenge');
  if (redirect_uri !== undefined && redirect_uri !== terms.redirect_uri)
    return mismatchDenial(presented, 'redirect_uri is not that of the authorization');
  // Reuse of a code revokes its grant even after the code has expired.
  const ended = presented.used_at === null ? denialIfEnded(relay, presented) : undefined;
  if (ended) return ended;

  return withAccessLock(relay, async (tx) => {
    const code = await findCredentialByValue(relay, tx.db, value, 'code');
    if (!code) return unknownDenial('authorization code');
    const id = grantIdOf(relay, code);
    if (code.used_at !== null) return revokeGrantForReuse(relay, tx, id, 'authorization code');
    const checked = await checkCredential(relay, tx.db, code);
    if ('denied' in checked) return checked;

    const { owner: agent } = code;
    const { host = '' } = terms;
    const key_id = checked.root.id;
    await markCredentialUsed(relay, tx, code.id);
    const existing = await findCredentialById(tx.db, id, 'grant');
    if (existing)
      return denialIfEnded(relay, existing) ?? issueTokens(relay, tx, { id, agent, client_id }, value);

    const grant = { type: 'grant', owner: agent, parent: key_id, terms: { host, client_id } } as const;
    await createCredential(relay, tx, grant, emptySecret(id));
    const words = changes.appSignedIn(host, agent, id);
    const gain = { title: titles.appSignedIn, words, undo: `waxbell key revoke ${id}` };
    const details = { grant_id: id, client: host };
    await recordAccessChange(relay, tx, { change: 'grant_added', agent, key_id, details, gain });
    return issueTokens(relay, tx, { id, agent, client_id }, value);
  });
}

/** Exchanges a refresh token for new tokens. */
export async function refreshTokens(relay: Relay, value: string, client_id: string): Promise<TokenResult> {
  const presented = await findCredentialByValue(relay, relay.store.db, value, 'refresh');
  if (!presented) return unknownDenial('refresh token');
  const { grant: id = '', client_id: holder } = credentialTerms(presented);
  if (client_id !== holder) return mismatchDenial(presented, 'refresh token is for another client');
  const ended = denialIfEnded(relay, presented);
  if (ended) return ended;

  return withAccessLock(relay, async (tx) => {
    const token = await findCredentialByValue(relay, tx.db, value, 'refresh');
    if (!token) return unknownDenial('refresh token');
    const checked = await checkCredential(relay, tx.db, token);
    if ('denied' in checked) return checked;

    const { owner: agent, used_at } = token;
    const now = relay.clock.now();
    if (used_at === null) {
      await markCredentialUsed(relay, tx, token.id, now + SPENT_TOKEN_KEPT_MS);
      return issueTokens(relay, tx, { id, agent, client_id }, value);
    }
    if (now <= used_at + REFRESH_GRACE_MS) return deriveTokens(relay, value, used_at + ACCESS_LIFE_MS - now);
    // A local app may run several processes that each hold an old token, so reuse gets new tokens and is not treated as
    // theft.
    if (await isLoopbackGrant(tx.db, id))
      return issueTokens(relay, tx, { id, agent, client_id }, randomText(40));
    return revokeGrantForReuse(relay, tx, id, 'refresh token');
  });
}

async function isLoopbackGrant(db: Db, id: string): Promise<boolean> {
  const grant = await findCredentialById(db, id, 'grant');
  return grant !== undefined && isLoopbackHost(credentialTerms(grant).host ?? '');
}

/** An app revokes a token of its own. Revoking a refresh token revokes the whole grant. */
export async function revokeToken(
  relay: Relay,
  value: string,
  client_id: string,
): Promise<CredentialDenial | undefined> {
  const token = await findCredentialByValue(relay, relay.store.db, value, 'access', 'refresh');
  if (!token || token.revoked_at !== null) return undefined;
  const { grant = '', client_id: holder } = credentialTerms(token);
  if (client_id !== holder) return mismatchDenial(token, 'token is for another client');
  // Rate-limited, because each revocation adds a line to the revocation list.
  await relay.rateLimits.countRequest(grant);

  await withAccessLock(relay, async (tx) => {
    if (token.type === 'access') await revokeCredential(relay, tx, token.id);
    else if ((await findCredentialById(tx.db, grant, 'grant'))?.revoked_at === null)
      await revokeGrant(relay, tx, { id: grant, agent: token.owner }, 'the app signed out');
  });
  return undefined;
}

export async function revokeGrant(
  relay: Relay,
  tx: Tx,
  { id, agent }: Pick<Grant, 'id' | 'agent'>,
  reason: string,
  options = SKIP_ALLOWLIST,
): Promise<void> {
  await revokeCredential(relay, tx, id);
  const edit = await withoutUnusedClients(relay, tx, agent, id);
  const change = { change: 'grant_revoked', agent, key_id: id, details: { reason }, edit };
  await recordAccessChange(relay, tx, change, options);
}

/** The valid grants, optionally only those of one client id. */
export async function listValidGrants(relay: Relay, db: Db, client?: string): Promise<Grant[]> {
  const grants = selectCredentials(db, 'grant').where('revoked_at', 'is', null);
  const valid: Grant[] = [];
  for (const grant of await grants.orderBy('id').execute()) {
    const { host = '', client_id } = credentialTerms(grant);
    if (client !== undefined && client !== client_id) continue;
    const checked = await checkCredential(relay, db, grant);
    if ('denied' in checked) continue;
    valid.push({ id: grant.id, agent: grant.owner, key_id: checked.root.id, host, client_id });
  }
  return valid;
}

function unknownDenial(what: string): CredentialDenial {
  return { reason: 'unknown', denied: `${what} is unknown` };
}

function mismatchDenial({ owner }: Credential, denied: string): CredentialDenial {
  return { reason: 'mismatched', denied, agent: owner };
}

/** Tokens are derived from the spent code or refresh token, so a retry gets the same ones without their being stored. */
async function issueTokens(
  relay: Relay,
  tx: Tx,
  { id, agent, client_id }: Pick<Grant, 'id' | 'agent' | 'client_id'>,
  spent: string,
): Promise<TokenResponse> {
  const { identity, clock } = relay;
  const token = { owner: agent, parent: id, terms: { grant: id, client_id } };
  const accessToken = { ...token, type: 'access', expires_at: clock.now() + ACCESS_LIFE_MS } as const;
  await createCredential(relay, tx, accessToken, derivedSecret(identity, 'access', spent));
  await createCredential(relay, tx, { ...token, type: 'refresh' }, derivedSecret(identity, 'refresh', spent));
  await saveAppCredentials(relay, tx);
  return deriveTokens(relay, spent, ACCESS_LIFE_MS);
}

function deriveTokens({ identity }: Relay, spent: string, lifeMs: number): TokenResponse {
  return {
    access_token: derivedSecret(identity, 'access', spent).value,
    token_type: 'Bearer',
    expires_in: Math.ceil(lifeMs / SECOND),
    refresh_token: derivedSecret(identity, 'refresh', spent).value,
  };
}

/** Reuse means that two parties have the secret. Either may be the thief, so both lose access. */
async function revokeGrantForReuse(
  relay: Relay,
  tx: Tx,
  id: string,
  what: string,
): Promise<CredentialDenial> {
  const grant = await findCredentialById(tx.db, id, 'grant');
  const denied = `${what} was used before, so its grant has ended`;
  const denial: CredentialDenial = { reason: 'spent', denied, agent: grant?.owner };
  if (grant?.revoked_at !== null) return denial;

  const { owner: agent } = grant;
  const { host = '' } = credentialTerms(grant);
  await revokeGrant(relay, tx, { id, agent }, `its ${what} was used twice`);
  await raiseAlert(tx, relay.clock.now(), {
    type: 'grant.ended',
    title: titles.appSignedOut,
    text: changes.secretReused(host, agent, what),
    page: agentPage(agent),
    data: { agent, grant_id: id, client: host },
  });
  return denial;
}
