// Compares the agents, keys and rights in the store with the allowlist and the revocation list.

import type { Relay } from '../../platform/context.ts';
import { reasonOf } from '../../platform/errors.ts';
import type { Db, Tables, Tx } from '../../platform/store/store.ts';
import {
  type Allowlist,
  type AllowlistEntry,
  DEFAULT_ENTRY,
  isValidEntry,
  readAllowlist,
} from '../access/allowlist/allowlist.ts';
import { withClients, withKey, withoutKey } from '../access/allowlist/edit.ts';
import { denialIfEnded } from '../access/credentials/authenticate.ts';
import {
  type Credential,
  isCredentialLive,
  selectCredentials,
  verifiedSuccessor,
} from '../access/credentials/credentials.ts';
import { findUnappliedRevocations } from '../access/credentials/revocation-sync.ts';
import { type Grant, listValidGrants } from '../access/grants/grants.ts';
import { isHostAmong } from '../access/hosts.ts';
import type { RelayIdentity } from '../access/identity.ts';
import { agentRights, findExcessRights } from '../access/rights.ts';
import { createFindingWithRemedy, type FindingWithRemedy } from './finding.ts';

type LiveKey = Credential & { successors: string[] };

/** Without the access lock, a change that is in progress may be reported as a finding. */
export async function auditAccess(relay: Relay, { db }: Pick<Tx, 'db'>): Promise<FindingWithRemedy[]> {
  let allowlist: Allowlist | undefined;
  try {
    allowlist = readAllowlist(relay.home);
  } catch (error) {
    const detail = `Nothing could be compared. ${reasonOf(error)}`;
    return [
      createFindingWithRemedy(
        { code: 'allowlist_unreadable', detail },
        'Fix the file, then run: waxbell audit',
      ),
    ];
  }

  const agents = await db.selectFrom('agents').selectAll().orderBy('name').execute();
  const keys = await selectCredentials(db, 'key').orderBy('id').execute();
  const grants = await listValidGrants(relay, db);
  const drift = compareWithAllowlist(relay, allowlist ?? new Map(), agents, keys, grants);
  drift.push(...(await auditRevocations(relay, db)));
  if (allowlist) return drift;
  const detail = `${relay.home.allowlistFile} is missing or empty.`;
  return [
    createFindingWithRemedy({ code: 'allowlist_unreadable', detail }, 'Put the file back.', () => ({})),
    ...drift,
  ];
}

function compareWithAllowlist(
  relay: Relay,
  allowlist: Allowlist,
  agents: Tables['agents'][],
  keys: Credential[],
  grants: Grant[],
): FindingWithRemedy[] {
  const live = keys
    .filter((key) => !denialIfEnded(relay, key))
    .map((key) => ({ ...key, successors: successorIds(key, keys, relay.identity) }));
  const drift: FindingWithRemedy[] = [];

  // A disabled agent can do nothing, so its keys and rights are not reported.
  for (const agent of agents.filter(({ disabled_at }) => disabled_at === null)) {
    const own = live.filter(({ owner }) => owner === agent.name);
    const entry = allowlist.get(agent.name);
    const granted = grants.filter((grant) => grant.agent === agent.name);
    if (!entry) {
      drift.push(unknownAgent(relay, agent, own, granted));
      continue;
    }
    const isListed = ({ id, successors }: LiveKey) =>
      [id, ...successors].some((each) => entry.keys.includes(each));
    drift.push(...own.filter((key) => !isListed(key)).map(unknownKey));
    drift.push(...granted.filter(({ host }) => !isHostAmong(host, entry.clients)).map(unknownClient));
    drift.push(...excessRights(relay, agent, entry));
  }

  for (const [agent, entry] of allowlist) {
    const isLive = (id: string) => live.some((key) => key.id === id && key.owner === agent);
    drift.push(...[...new Set(entry.keys)].filter((id) => !isLive(id)).map((id) => missingKey(agent, id)));
  }
  return drift.map(withoutUnsafeRemedy);
}

/** A malformed name or id comes from an edited row. It must not reach the allowlist, or a command to paste. */
function withoutUnsafeRemedy(drift: FindingWithRemedy): FindingWithRemedy {
  const { finding, edit } = drift;
  if (isValidEntry(finding.agent ?? '', edit?.(DEFAULT_ENTRY) ?? {})) return drift;
  return { finding, remedy: 'The database was changed outside waxbell. Restore a backup from before.' };
}

/**
 * The ids of the keys that replaced this one, in order. In its grace period, a key counts as allowlisted if any of them
 * is.
 */
function successorIds(key: Credential, keys: Credential[], identity: RelayIdentity): string[] {
  const successor = verifiedSuccessor(key, identity);
  const next = keys.find(({ id }) => id === successor);
  return next ? [next.id, ...successorIds(next, keys, identity)] : [];
}

function unknownAgent(
  { settings }: Relay,
  row: Tables['agents'],
  own: LiveKey[],
  granted: Grant[],
): FindingWithRemedy {
  const agent = row.name;
  const rights = agentRights(row, settings);
  const ids = own.map(({ id }) => id).join(', ') || 'none';
  const hosts = [...new Set(granted.map(({ host }) => host))];
  const apps = hosts.length > 0 ? `; apps at: ${hosts.join(', ')}` : '';
  const detail = `The agent ${agent} is not in the allowlist. It has ${rights.sends_per_hour} sends an hour; toolsets: ${rights.toolsets.join(', ')}; keys: ${ids}${apps}.`;
  const keys = own
    .filter(({ successors }) => !own.some(({ id }) => successors.includes(id)))
    .map(({ id }) => id);
  const remedy = `To shut it out, run: waxbell agent disable ${agent}`;
  return createFindingWithRemedy({ code: 'unknown_agent', agent, detail }, remedy, (entry) => ({
    keys,
    ...rights,
    ...withClients(hosts)(entry),
  }));
}

function unknownKey({ id: key_id, owner: agent }: Credential): FindingWithRemedy {
  const detail = `The key ${key_id} works for ${agent}, but is not in the allowlist.`;
  const remedy = `To end it, run: waxbell key revoke ${key_id}`;
  return createFindingWithRemedy({ code: 'unknown_key', agent, key_id, detail }, remedy, withKey(key_id));
}

function unknownClient({ id, agent, key_id, host }: Grant): FindingWithRemedy {
  const detail = `An app at ${host} is signed in as ${agent}, by ${id}, but is not among its clients in the allowlist.`;
  const remedy = `To sign it out, run: waxbell key revoke ${id}`;
  return createFindingWithRemedy(
    { code: 'unknown_client', agent, key_id, detail },
    remedy,
    withClients([host]),
  );
}

function excessRights(
  { settings }: Relay,
  row: Tables['agents'],
  entry: AllowlistEntry,
): FindingWithRemedy[] {
  const agent = row.name;
  const excess = (text: string, command: string, needed: Partial<AllowlistEntry>) => {
    const detail = `Beyond the allowlist, ${agent} ${text}.`;
    const remedy = `To take it back, run: waxbell agent ${command}`;
    return createFindingWithRemedy({ code: 'excess_rights', agent, detail }, remedy, () => needed);
  };
  const reset = `set ${agent} --sends-per-hour ${entry.sends_per_hour} --toolsets ${entry.toolsets.join(',')}`;
  const exceeded = findExcessRights(agentRights(row, settings), entry);
  const drift = exceeded.map(({ text, needed }) => excess(text, reset, needed));
  if (entry.disabled) drift.push(excess('is enabled', `disable ${agent}`, { disabled: false }));
  return drift;
}

function missingKey(agent: string, key_id: string): FindingWithRemedy {
  const detail = `The allowlist gives ${agent} the key ${key_id}, which does not exist, is revoked or has expired.`;
  const remedy = `If it needs a key, run: waxbell key add ${agent}`;
  return createFindingWithRemedy({ code: 'missing_key', agent, key_id, detail }, remedy, withoutKey(key_id));
}

/** Finds credentials that the revocation list has ended, and whose rows were edited to look valid again. */
async function auditRevocations(relay: Relay, db: Db): Promise<FindingWithRemedy[]> {
  const revived = await findUnappliedRevocations(relay, db);
  const ended = revived.filter((each) => !isCredentialLive(each, relay.clock.now()));
  return ended.map(({ id: key_id, type, owner: agent }) => {
    const detail = `${key_id} was revoked, but the database no longer says so.`;
    const command = ['console', 'link'].includes(type) ? 'console --sign-out' : `key revoke ${key_id}`;
    const remedy = `The database was changed outside waxbell. To end it there too, run: waxbell ${command}`;
    return createFindingWithRemedy({ code: 'unknown_key', agent, key_id, detail }, remedy);
  });
}
