// Whether a credential works now: it does while it, all that it hangs on, and its agent do.

import type { Relay } from '../../platform/context.ts';
import { prepared } from '../../platform/store/prepared.ts';
import type { Db, Tables } from '../../platform/store/store.ts';
import {
  type Credential,
  credentialById,
  isValueOf,
  keysOf,
  parentTypesOf,
  stateOf,
  termsOf,
} from './credentials.ts';
import { withRevocation } from './revocations.ts';

export interface Denial {
  reason: 'unknown' | 'mismatched' | 'spent' | 'expired' | 'revoked' | 'altered' | 'disabled';
  /** The same in words, which hold no secret. */
  denied: string;
  /** Known only if the credential was a real one. */
  agent?: string;
}

export interface Standing {
  agent: Tables['agents'];
  /** What it hangs on in the end: for all but a watch URL, a key. */
  root: Credential;
}

const agentNamed = prepared((db, name: string) =>
  db.selectFrom('agents').selectAll().where('name', '=', name),
);

const NOUNS: Record<string, string> = {
  pairing: 'pairing code',
  code: 'authorization code',
  access: 'access token',
  refresh: 'refresh token',
  watch: 'watch URL',
};

export async function standingOf(relay: Relay, db: Db, credential: Credential): Promise<Standing | Denial> {
  const { owner, type, parent } = credential;
  const deny = (reason: Denial['reason'], denied: string): Denial => ({ reason, denied, agent: owner });
  const lapse = lapseOf(relay, credential);
  if (lapse) return lapse;
  if (type === 'grant' && !isValueOf(credential, '', relay.identity))
    return deny('altered', 'grant was altered');
  if (type === 'watch' && !(await hasWorkingKey(relay, db, owner)))
    return deny('revoked', 'watch URL ended with the last key of its agent');

  const parentTypes = parentTypesOf(credential);
  if (parentTypes.length > 0) {
    const above = await credentialById(db, termsOf(credential).grant ?? parent ?? '', ...parentTypes);
    if (above?.owner === owner) return standingOf(relay, db, above);
    return deny('altered', `${nounOf(credential)} hangs on nothing`);
  }
  const [agent] = await agentNamed(db, owner);
  return agent?.disabled_at === null ? { agent, root: credential } : deny('disabled', 'agent is disabled');
}

export async function hasWorkingKey(relay: Relay, db: Db, agent: string): Promise<boolean> {
  return (await keysOf(db, agent)).some((key) => !lapseOf(relay, key));
}

/** Whether the credential itself has ended, by its row or by the revocation list. That is for good, so it needs no lock. */
export function lapseOf({ home, clock }: Relay, credential: Credential): Denial | undefined {
  const state = stateOf(withRevocation(home, credential), clock.now());
  if (state !== 'expired' && state !== 'revoked') return undefined;
  return { reason: state, denied: `${nounOf(credential)} is ${state}`, agent: credential.owner };
}

function nounOf({ type }: Credential): string {
  return NOUNS[type] ?? type;
}
