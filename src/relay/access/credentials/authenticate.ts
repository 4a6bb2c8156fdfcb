// Whether a credential works now: it does while it, all that it hangs on, and its agent do.

import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { warnThrottled } from '../../../platform/rate-limits.ts';
import { preparedQuery } from '../../../platform/store/prepared.ts';
import type { Db, Tables } from '../../../platform/store/store.ts';
import type { Caller } from '../../../platform/tools/tool.ts';
import { agentRights } from '../settings.ts';
import {
  type Credential,
  credentialState,
  credentialTerms,
  findAgentKeys,
  findCredentialById,
  findCredentialByValue,
  matchesCredential,
  parentTypesOf,
} from './credentials.ts';
import { withRevocation } from './revocations.ts';

export interface CredentialDenial {
  reason: 'unknown' | 'mismatched' | 'spent' | 'expired' | 'revoked' | 'altered' | 'disabled';
  /** The same in words, which hold no secret. */
  denied: string;
  /** Known only if the credential was a real one. */
  agent?: string;
}

export interface ValidCredential {
  agent: Tables['agents'];
  /** What it hangs on in the end: for all but a watch URL, a key. */
  root: Credential;
}

const agentNamed = preparedQuery((db, name: string) =>
  db.selectFrom('agents').selectAll().where('name', '=', name),
);

const NOUNS: Record<string, string> = {
  pairing: 'pairing code',
  code: 'authorization code',
  access: 'access token',
  refresh: 'refresh token',
  watch: 'watch URL',
};

export async function checkCredential(
  relay: Relay,
  db: Db,
  credential: Credential,
): Promise<ValidCredential | CredentialDenial> {
  const { owner, type, parent } = credential;
  const deny = (reason: CredentialDenial['reason'], denied: string): CredentialDenial => ({
    reason,
    denied,
    agent: owner,
  });
  const lapse = checkEnded(relay, credential);
  if (lapse) return lapse;
  if (type === 'grant' && !matchesCredential(credential, '', relay.identity))
    return deny('altered', 'grant was altered');
  if (type === 'watch' && !(await hasLiveKey(relay, db, owner)))
    return deny('revoked', 'watch URL ended with the last key of its agent');

  const parentTypes = parentTypesOf(credential);
  if (parentTypes.length > 0) {
    const above = await findCredentialById(
      db,
      credentialTerms(credential).grant ?? parent ?? '',
      ...parentTypes,
    );
    if (above?.owner === owner) return checkCredential(relay, db, above);
    return deny('altered', `${credentialNoun(credential)} hangs on nothing`);
  }
  const [agent] = await agentNamed(db, owner);
  return agent?.disabled_at === null ? { agent, root: credential } : deny('disabled', 'agent is disabled');
}

export async function hasLiveKey(relay: Relay, db: Db, agent: string): Promise<boolean> {
  return (await findAgentKeys(db, agent)).some((key) => !checkEnded(relay, key));
}

/** Whether the credential itself has ended, by its row or by the revocation list. That is for good, so it needs no lock. */
export function checkEnded({ home, clock }: Relay, credential: Credential): CredentialDenial | undefined {
  const state = credentialState(withRevocation(home, credential), clock.now());
  if (state !== 'expired' && state !== 'revoked') return undefined;
  return { reason: state, denied: `${credentialNoun(credential)} is ${state}`, agent: credential.owner };
}

function credentialNoun({ type }: Credential): string {
  return NOUNS[type] ?? type;
}

// Whose key or token is this? Asked of the database on every request, so that a change of rights needs no restart.

export async function authenticateBearer(relay: Relay, value: string): Promise<Caller> {
  const { store, settings, log } = relay;
  if (value === '')
    throw new Refusal('unauthorized', 'Send your key in the header Authorization: Bearer KEY.');

  const credential = await findCredentialByValue(relay, store.db, value, 'key', 'access');
  if (!credential) {
    await warnThrottled(relay, [], { reason: 'no such key or token' }, 'a sign-in failed');
    throw new Refusal(
      'unauthorized',
      'This relay has no such key. Check that it was copied whole, or ask your owner for a new one.',
    );
  }

  // Only the holder of a real credential learns why it no longer works.
  const { grant: grantId } = credentialTerms(credential);
  const standing = await checkCredential(relay, store.db, credential);
  if ('denied' in standing) {
    const routine = credential.type === 'access' && standing.reason === 'expired';
    const facts = { agent: credential.owner, key_id: grantId ?? credential.id, reason: standing.denied };
    if (routine) log.debug(facts, 'a sign-in failed');
    else await warnThrottled(relay, [facts.key_id], facts, 'a sign-in failed');
    throw new Refusal(
      'unauthorized',
      `This ${standing.denied}. ${routine ? 'Refresh it.' : 'Ask your owner for access.'}`,
    );
  }

  const { sends_per_hour, toolsets } = agentRights(standing.agent, settings);
  return {
    agent: credential.owner,
    keyId: standing.root.id,
    grantId,
    toolsets,
    sendsPerHour: sends_per_hour,
  };
}
