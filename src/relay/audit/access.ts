// Compares the agents, keys and rights in the store with the allowlist and the revocation list.

import type { Relay } from '../../platform/context.ts';
import { reasonOf } from '../../platform/errors.ts';
import type { Message } from '../../platform/messages.ts';
import type { Db, Tables, Tx } from '../../platform/store/store.ts';
import { setAgentDisabled, updateAgent } from '../access/agents.ts';
import {
  type Allowlist,
  type AllowlistEntry,
  DEFAULT_ENTRY,
  isValidEntry,
  readAllowlist,
} from '../access/allowlist/allowlist.ts';
import { withClients, withKey, withoutKey } from '../access/allowlist/edit.ts';
import { denialIfEnded } from '../access/credentials/authenticate.ts';
import { signOutOfConsole } from '../access/credentials/console-sign-ins.ts';
import {
  type Credential,
  isCredentialLive,
  selectCredentials,
  verifiedSuccessor,
} from '../access/credentials/credentials.ts';
import { revokeKey } from '../access/credentials/keys.ts';
import { isRevokedByOwner } from '../access/credentials/owner-revocations.ts';
import { findUnappliedRevocations } from '../access/credentials/revocation-sync.ts';
import { type Grant, listValidGrants } from '../access/grants/grants.ts';
import { isHostAmong } from '../access/hosts.ts';
import { agentRights, commandToRestore, findExcessRights } from '../access/rights.ts';
import { createFinding, type FindingWithRemedy } from './finding.ts';
import { details, remedies } from './messages.ts';

type LiveKey = Credential & { successors: Credential[] };
type Revoke = NonNullable<FindingWithRemedy['revoke']>;

/** Without the access lock, a change that is in progress may be reported as a finding. */
export async function auditAccess(relay: Relay, { db }: Pick<Tx, 'db'>): Promise<FindingWithRemedy[]> {
  let allowlist: Allowlist | undefined;
  try {
    allowlist = readAllowlist(relay.home);
  } catch (error) {
    const detail = details.allowlistBroken(reasonOf(error));
    return [createFinding({ code: 'allowlist_unreadable', detail, remedy: remedies.fixFile })];
  }

  const agents = await db.selectFrom('agents').selectAll().orderBy('name').execute();
  const keys = await selectCredentials(db, 'key').orderBy('id').execute();
  const grants = await listValidGrants(relay, db);
  const drift = compareWithAllowlist(relay, allowlist ?? new Map(), agents, keys, grants);
  drift.push(...(await auditRevocations(relay, db)));
  if (allowlist) return drift;
  const detail = details.allowlistMissing(relay.home.allowlistFile);
  const edit = () => ({});
  return [
    createFinding({ code: 'allowlist_unreadable', detail, remedy: remedies.putFileBack, edit }),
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
    .map((key) => ({ ...key, successors: successorsOf(relay, key, keys) }));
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
    drift.push(...own.filter((key) => !isKeyAllowed(key, entry)).map(unknownKey));
    drift.push(...granted.filter(({ host }) => !isHostAmong(host, entry.clients)).map(unknownClient));
    drift.push(...excessRights(relay, agent, entry));
  }

  for (const [agent, entry] of allowlist) {
    const accountedFor = [...live, ...keys.filter((key) => isRevokedByOwner(relay, key))];
    const isMissing = (id: string) => !accountedFor.some((key) => key.id === id && key.owner === agent);
    drift.push(...[...new Set(entry.keys)].filter(isMissing).map((id) => missingKey(agent, id)));
  }
  return drift.map(withoutUnsafeRemedy);
}

/** A malformed name or id comes from an edited row. It must not reach the allowlist, or a command to paste. */
function withoutUnsafeRemedy(drift: FindingWithRemedy): FindingWithRemedy {
  const { finding, detail, edit } = drift;
  if (isValidEntry(finding.agent ?? '', edit?.(DEFAULT_ENTRY) ?? {})) return drift;
  return { finding, detail, remedy: remedies.restoreBackup };
}

/** The keys that replaced this one, in order. */
function successorsOf(relay: Relay, key: Credential, keys: Credential[]): Credential[] {
  const next = keys.find(({ id }) => id === verifiedSuccessor(key, relay.identity));
  return next ? [next, ...successorsOf(relay, next, keys)] : [];
}

/** A key in its grace period gave its place in the allowlist to a successor, which gives it up when it is revoked. */
function isKeyAllowed({ id, successors }: LiveKey, { keys }: AllowlistEntry): boolean {
  return keys.includes(id) || successors.some((each) => keys.includes(each.id) || each.revoked_at !== null);
}

const revokingKey =
  (id: string): Revoke =>
  (relay, options) =>
    revokeKey(relay, id, options);

const disablingAgent =
  (agent: string): Revoke =>
  (relay, options) =>
    setAgentDisabled(relay, agent, true, options);

function unknownAgent(
  { settings }: Relay,
  row: Tables['agents'],
  own: LiveKey[],
  granted: Grant[],
): FindingWithRemedy {
  const agent = row.name;
  const rights = agentRights(row, settings);
  const ids = own.map(({ id }) => id);
  const hosts = [...new Set(granted.map(({ host }) => host))];
  const keys = own
    .filter(({ successors }) => !successors.some(({ id }) => ids.includes(id)))
    .map(({ id }) => id);
  return createFinding({
    code: 'unknown_agent',
    agent,
    detail: details.unknownAgent(agent, rights, ids.join(', '), hosts.join(', ')),
    remedy: remedies.disable(agent),
    edit: (entry) => ({ keys, ...rights, ...withClients(hosts)(entry) }),
    revoke: disablingAgent(agent),
  });
}

function unknownKey({ id: key_id, owner: agent }: Credential): FindingWithRemedy {
  return createFinding({
    code: 'unknown_key',
    agent,
    key_id,
    detail: details.unknownKey(key_id, agent),
    remedy: remedies.revokeKey(key_id),
    edit: withKey(key_id),
    revoke: revokingKey(key_id),
  });
}

function unknownClient({ id, agent, key_id, host }: Grant): FindingWithRemedy {
  return createFinding({
    code: 'unknown_client',
    agent,
    key_id,
    detail: details.unknownClient(host, agent, id),
    remedy: remedies.revokeGrant(id),
    edit: withClients([host]),
    revoke: revokingKey(id),
  });
}

function excessRights(
  { settings }: Relay,
  row: Tables['agents'],
  entry: AllowlistEntry,
): FindingWithRemedy[] {
  const agent = row.name;
  const excess = (text: Message, command: string, needed: Partial<AllowlistEntry>, revoke: Revoke) => {
    const [detail, remedy] = [details.excessRight(agent, text), remedies.takeBack(command)];
    return createFinding({ code: 'excess_rights', agent, detail, remedy, edit: () => needed, revoke });
  };
  const reset = commandToRestore(agent, entry);
  const drift = findExcessRights(agentRights(row, settings), entry).map(({ text, needed, reduced }) =>
    excess(text, reset, needed, (relay, options) => updateAgent(relay, agent, reduced, options)),
  );
  if (entry.disabled)
    drift.push(
      excess(details.isEnabled, `waxbell agent disable ${agent}`, { disabled: false }, disablingAgent(agent)),
    );
  return drift;
}

function missingKey(agent: string, key_id: string): FindingWithRemedy {
  const [detail, remedy] = [details.missingKey(agent, key_id), remedies.missingKey(agent)];
  return createFinding({ code: 'missing_key', agent, key_id, detail, remedy, edit: withoutKey(key_id) });
}

/** Finds credentials that the revocation list has ended, and whose rows were edited to look valid again. */
async function auditRevocations(relay: Relay, db: Db): Promise<FindingWithRemedy[]> {
  const revived = await findUnappliedRevocations(relay, db);
  const ended = revived.filter((each) => !isCredentialLive(each, relay.clock.now()));
  return ended.map(({ id: key_id, type, owner: agent }) => {
    const isConsoles = type === 'console' || type === 'link';
    return createFinding({
      code: 'unknown_key',
      agent,
      key_id,
      detail: details.revived(key_id),
      remedy: remedies.endAgain(isConsoles ? 'console --sign-out' : `key revoke ${key_id}`),
      revoke: isConsoles ? (_, options) => signOutOfConsole(relay, key_id, options) : revokingKey(key_id),
    });
  });
}
