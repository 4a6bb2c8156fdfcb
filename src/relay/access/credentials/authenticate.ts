// Checks credentials. One is valid while it and its ancestors are neither expired nor revoked, and its agent is
// enabled and unexpired. The database is read on every request, so a change of rights needs no restart.

import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { warnThrottled } from '../../../platform/rate-limits.ts';
import { preparedQuery } from '../../../platform/store/prepared.ts';
import type { Db, Tables } from '../../../platform/store/store.ts';
import type { Caller } from '../../../platform/tools/tool.ts';
import { rightsInForce } from '../allowlist/in-force.ts';
import { logFailedSignIn } from '../refusal-log.ts';
import { hasExpired } from '../restrictions.ts';
import type { AgentRights } from '../rights.ts';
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
import { noteUse } from './last-use.ts';
import { withRevocation } from './revocations.ts';

export interface CredentialDenial {
  reason: 'unknown' | 'mismatched' | 'spent' | 'expired' | 'revoked' | 'altered' | 'disabled';
  /** The reason as text. It contains no secret. */
  denied: string;
  /** Set only if the presented secret matched a stored credential. */
  agent?: string;
}

export interface ValidCredential {
  agent: Tables['agents'];
  rights: AgentRights;
  /** The credential's top ancestor, or itself if it has no parent. Always a key, except for a watch URL. */
  root: Credential;
}

const agentByName = preparedQuery((db, name: string) =>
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
  const deny = (reason: CredentialDenial['reason'], denied: string) => ({ reason, denied, agent: owner });
  const ended = denialIfEnded(relay, credential);
  if (ended) return ended;
  if (type === 'grant' && !matchesCredential(credential, '', relay.identity))
    return deny('altered', 'grant was altered');
  if (type === 'watch' && !(await hasLiveKey(relay, db, owner)))
    return deny('revoked', 'watch URL ended with the last key of its agent');

  const parentTypes = parentTypesOf(credential);
  if (parentTypes.length > 0) {
    const parentId = credentialTerms(credential).grant ?? parent ?? '';
    const parentRow = await findCredentialById(db, parentId, ...parentTypes);
    if (parentRow?.owner === owner) return checkCredential(relay, db, parentRow);
    return deny('altered', `${credentialNoun(type)} has lost its key or grant`);
  }
  const [agent] = await agentByName(db, owner);
  const rights = agent && rightsInForce(relay, agent);
  if (rights && hasExpired(rights, relay.clock.now()))
    return deny('disabled', 'agent is disabled: it has expired');
  return rights && agent.disabled_at === null
    ? { agent, rights, root: credential }
    : deny('disabled', 'agent is disabled');
}

export async function hasLiveKey(relay: Relay, db: Db, agent: string): Promise<boolean> {
  return (await findAgentKeys(db, agent)).some((key) => !denialIfEnded(relay, key));
}

/** A denial if the row or the revocation list says expired or revoked. Both are permanent, so no lock is needed. */
export function denialIfEnded({ home, clock }: Relay, credential: Credential): CredentialDenial | undefined {
  const state = credentialState(withRevocation(home, credential), clock.now());
  if (state !== 'expired' && state !== 'revoked') return undefined;
  return { reason: state, denied: `${credentialNoun(credential.type)} is ${state}`, agent: credential.owner };
}

export function credentialNoun(type: string): string {
  return NOUNS[type] ?? type;
}

/** Identifies the caller by a key or an access token, or throws `unauthorized`. */
export async function authenticateBearer(relay: Relay, value: string): Promise<Caller> {
  const { store, log } = relay;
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
  const checked = await checkCredential(relay, store.db, credential);
  if ('denied' in checked) {
    const needsRefresh = credential.type === 'access' && checked.reason === 'expired';
    const logged = { agent: credential.owner, key_id: grantId ?? credential.id, reason: checked.denied };
    if (needsRefresh) log.debug(logged, 'a sign-in failed');
    else {
      await warnThrottled(relay, [logged.key_id], logged, 'a sign-in failed');
      await logFailedSignIn(relay, logged.key_id, { ...logged, code: 'unauthorized' });
    }
    throw new Refusal(
      'unauthorized',
      `This ${checked.denied}. ${needsRefresh ? 'Refresh it.' : 'Ask your owner for access.'}`,
    );
  }

  noteUse(relay, grantId ?? credential.id);
  return toCaller(checked, grantId);
}

export function toCaller({ agent, rights, root }: ValidCredential, grantId: string | undefined): Caller {
  const { sends_per_hour: sendsPerHour, toolsets, guest, talks_to: talksTo, expires } = rights;
  return { agent: agent.name, keyId: root.id, grantId, toolsets, sendsPerHour, guest, talksTo, expires };
}
