// Compares the agents, keys and rights in the store with the allowlist.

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
import { checkEnded } from '../access/credentials/authenticate.ts';
import { type Credential, isCredentialLive, verifiedSuccessor } from '../access/credentials/credentials.ts';
import { findRevivedCredentials } from '../access/credentials/revocation-sync.ts';
import { type Grant, listValidGrants } from '../access/grants/grants.ts';
import { isHostAmong } from '../access/hosts.ts';
import type { Identity } from '../access/identity.ts';
import { agentRights, findExcessRights } from '../access/rights.ts';
import { createFinding, type Drift } from './finding.ts';

type LiveKey = Credential & { heirs: string[] };

/** Exact only while the access lock is held. */
export async function auditAccess(relay: Relay, { db }: Pick<Tx, 'db'>): Promise<Drift[]> {
  const path = relay.home.allowlistFile;
  let allowlist: Allowlist | undefined;
  try {
    allowlist = readAllowlist(relay.home);
  } catch (error) {
    const finding = createFinding({
      code: 'allowlist_unreadable',
      detail: `Nothing could be compared. ${reasonOf(error)}`,
    });
    return [{ finding, remedy: 'Mend the file, then run: waxbell audit' }];
  }

  const agents = await db.selectFrom('agents').selectAll().orderBy('name').execute();
  const keys = await db
    .selectFrom('credentials')
    .selectAll()
    .where('type', '=', 'key')
    .orderBy('id')
    .execute();
  const grants = await listValidGrants(relay, db);
  const drift = compareWithAllowlist(relay, allowlist ?? new Map(), agents, keys, grants);
  drift.push(...(await auditRevocations(relay, db)));
  if (allowlist) return drift;
  const finding = createFinding({ code: 'allowlist_unreadable', detail: `${path} is missing or empty.` });
  return [{ finding, remedy: 'Put the file back.', amend: () => ({}) }, ...drift];
}

function compareWithAllowlist(
  relay: Relay,
  allowlist: Allowlist,
  agents: Tables['agents'][],
  keys: Credential[],
  grants: Grant[],
): Drift[] {
  const live = keys
    .filter((key) => !checkEnded(relay, key))
    .map((key) => ({ ...key, heirs: successorIds(key, keys, relay.identity) }));
  const drift: Drift[] = [];

  // A disabled agent can do nothing, so nothing that it holds is in excess.
  for (const agent of agents.filter(({ disabled_at }) => disabled_at === null)) {
    const own = live.filter(({ owner }) => owner === agent.name);
    const entry = allowlist.get(agent.name);
    const granted = grants.filter((grant) => grant.agent === agent.name);
    if (!entry) {
      drift.push(unknownAgent(relay, agent, own, granted));
      continue;
    }
    const isListed = ({ id, heirs }: LiveKey) => [id, ...heirs].some((each) => entry.keys.includes(each));
    drift.push(...own.filter((key) => !isListed(key)).map(unknownKey));
    drift.push(...granted.filter(({ host }) => !isHostAmong(host, entry.clients)).map(unknownClient));
    drift.push(...excessRights(relay, agent, entry));
  }

  for (const [agent, entry] of allowlist) {
    const isThere = (id: string) => live.some((key) => key.id === id && key.owner === agent);
    drift.push(...[...new Set(entry.keys)].filter((id) => !isThere(id)).map((id) => missingKey(agent, id)));
  }
  return drift.map(withoutUnsafeRemedy);
}

/** A name or id that waxbell would never have made belongs neither in the allowlist nor in a command to paste. */
function withoutUnsafeRemedy(drift: Drift): Drift {
  const { finding, amend } = drift;
  if (isValidEntry(finding.agent ?? '', amend?.(DEFAULT_ENTRY) ?? {})) return drift;
  return { finding, remedy: 'The database was changed outside waxbell. Restore a backup from before.' };
}

/** The ids of the keys that replaced this one, in turn. In its period of grace, any of them covers it. */
function successorIds(key: Credential, keys: Credential[], identity: Identity): string[] {
  const successor = verifiedSuccessor(key, identity);
  const heir = keys.find(({ id }) => id === successor);
  return heir ? [heir.id, ...successorIds(heir, keys, identity)] : [];
}

function unknownAgent({ settings }: Relay, row: Tables['agents'], own: LiveKey[], granted: Grant[]): Drift {
  const agent = row.name;
  const rights = agentRights(row, settings);
  const held = own.map(({ id }) => id).join(', ') || 'none';
  const hosts = [...new Set(granted.map(({ host }) => host))];
  const apps = hosts.length > 0 ? `; apps at: ${hosts.join(', ')}` : '';
  const detail = `The agent ${agent} is not in the allowlist. It has ${rights.sends_per_hour} sends an hour; toolsets: ${rights.toolsets.join(', ')}; keys: ${held}${apps}.`;
  const keys = own.filter(({ heirs }) => !own.some(({ id }) => heirs.includes(id))).map(({ id }) => id);
  return {
    finding: createFinding({ code: 'unknown_agent', agent, detail }),
    remedy: `To shut it out, run: waxbell agent disable ${agent}`,
    amend: (entry) => ({ keys, ...rights, ...withClients(hosts)(entry) }),
  };
}

function unknownKey({ id: key_id, owner: agent }: Credential): Drift {
  const detail = `The key ${key_id} works for ${agent}, but is not in the allowlist.`;
  return {
    finding: createFinding({ code: 'unknown_key', agent, key_id, detail }),
    remedy: `To end it, run: waxbell key revoke ${key_id}`,
    amend: withKey(key_id),
  };
}

function unknownClient({ id, agent, key_id, host }: Grant): Drift {
  const detail = `An app at ${host} is signed in as ${agent}, by ${id}, but is not among its clients in the allowlist.`;
  return {
    finding: createFinding({ code: 'unknown_client', agent, key_id, detail }),
    remedy: `To sign it out, run: waxbell key revoke ${id}`,
    amend: withClients([host]),
  };
}

function excessRights({ settings }: Relay, row: Tables['agents'], entry: AllowlistEntry): Drift[] {
  const agent = row.name;
  const excess = (text: string, command: string, needed: Partial<AllowlistEntry>): Drift => ({
    finding: createFinding({
      code: 'excess_rights',
      agent,
      detail: `Beyond the allowlist, ${agent} ${text}.`,
    }),
    remedy: `To take it back, run: waxbell agent ${command}`,
    amend: () => needed,
  });
  const reset = `set ${agent} --sends-per-hour ${entry.sends_per_hour} --toolsets ${entry.toolsets.join(',')}`;
  return [
    ...findExcessRights(agentRights(row, settings), entry).map(({ text, needed }) =>
      excess(text, reset, needed),
    ),
    ...(entry.disabled ? [excess('is enabled', `disable ${agent}`, { disabled: false })] : []),
  ];
}

function missingKey(agent: string, key_id: string): Drift {
  const detail = `The allowlist gives ${agent} the key ${key_id}, which does not exist, is revoked or has expired.`;
  return {
    finding: createFinding({ code: 'missing_key', agent, key_id, detail }),
    remedy: `If it needs a key, run: waxbell key add ${agent}`,
    amend: withoutKey(key_id),
  };
}

// Finds credentials that the revocation list has ended and the database has as working, after an edit of their rows.

export async function auditRevocations(relay: Relay, db: Db): Promise<Drift[]> {
  const ended = (await findRevivedCredentials(relay, db)).filter(
    (each) => !isCredentialLive(each, relay.clock.now()),
  );
  return ended.map(({ id: key_id, type, owner: agent }) => {
    const detail = `${key_id} was revoked, but the database no longer says so.`;
    const command = ['console', 'link'].includes(type) ? 'console --sign-out' : `key revoke ${key_id}`;
    return {
      finding: createFinding({ code: 'unknown_key', agent, key_id, detail }),
      remedy: `The database was changed outside waxbell. To end it there too, run: waxbell ${command}`,
    };
  });
}
