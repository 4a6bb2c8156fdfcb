// The owner's operations on agents: add, update, disable, enable and list.

import { iso } from '../../platform/clock.ts';
import type { Context, Relay } from '../../platform/context.ts';
import { Refusal, UsageError } from '../../platform/errors.ts';
import type { Tables } from '../../platform/store/store.ts';
import { readAllowlist } from './allowlist/allowlist.ts';
import type { AllowlistEdit } from './allowlist/edit.ts';
import {
  type AccessOptions,
  findAgentRow,
  recordAccessChange,
  requireAgent,
  withAccessLock,
} from './changes.ts';
import { createCredential, revokeUnusedCredentials } from './credentials/credentials.ts';
import type { NewKey } from './credentials/keys.ts';
import { isAgentRemoved } from './credentials/revocations.ts';
import { markHomeUsed } from './identity.ts';
import { changes, errors, titles } from './messages.ts';
import { isName, normalizeName, OPERATOR, RELAY } from './names.ts';
import { type AgentRights, agentRights, DEFAULT_RIGHTS, findExcessRights } from './rights.ts';

export interface AgentProfile extends Partial<AgentRights> {
  description?: string;
  vendor?: string;
}

export interface ListedAgent extends AgentRights {
  name: string;
  description?: string;
  vendor?: string;
  disabled: boolean;
  created_at: string;
}

export interface ChangedAgent extends ListedAgent {
  /** False if updating the allowlist failed. */
  allowlist_updated: boolean;
}

export const MAX_PROFILE_TEXT = 500;

export async function addAgent(
  relay: Relay,
  name: string,
  profile: AgentProfile,
  options: AccessOptions,
): Promise<NewKey> {
  const agent = normalizeName(name);
  if (!isName(agent)) throw new UsageError(errors.badName);
  if (agent === OPERATOR || agent === RELAY) throw new UsageError(errors.reservedName(agent));
  const columns = await validateProfile(relay, profile);
  const toolsets = columns.toolsets ?? DEFAULT_RIGHTS.toolsets.join(',');

  return withAccessLock(relay, async (tx) => {
    const existing = await findAgentRow(tx.db, agent);
    if (existing?.removed_at || isAgentRemoved(relay.home, agent))
      throw new Refusal('invalid_argument', errors.nameRemoved(agent));
    if (existing) {
      const message = `${agent} already exists. For another key, run: waxbell key add ${agent}`;
      throw new Refusal('invalid_argument', message).withOwnerMessage(errors.nameTaken(agent));
    }
    const added = await tx.db
      .insertInto('agents')
      .values({ ...columns, toolsets, name: agent, created_at: relay.clock.now() })
      .returningAll()
      .executeTakeFirstOrThrow();

    if (!options.allowlist) markHomeUsed(relay.home);
    const { id: key_id, value: key } = await createCredential(relay, tx, { type: 'key', owner: agent });
    const rights = agentRights(added, relay.settings);
    const words = changes.agentAdded(agent, key_id, rights.sends_per_hour, rights.toolsets.join(', '));
    const gain = { title: titles.agentAdded, words, undo: `waxbell agent disable ${agent}` };
    const edit: AllowlistEdit = ({ keys }) => ({ keys: [...keys, key_id], ...rights, disabled: false });
    const change = { change: 'agent_added', agent, key_id, details: { ...rights }, gain, edit };
    await recordAccessChange(relay, tx, change, options);
    return { agent, key, key_id };
  });
}

export async function updateAgent(
  relay: Relay,
  name: string,
  profile: AgentProfile,
  options: AccessOptions,
): Promise<ChangedAgent> {
  const columns = await validateProfile(relay, profile);
  return withAccessLock(relay, async (tx) => {
    const old = await requireAgent(tx, name);
    const agent = old.name;
    await tx.db.updateTable('agents').set(columns).where('name', '=', agent).execute();
    const changed = await requireAgent(tx, name);

    const before = agentRights(old, relay.settings);
    const gains = findExcessRights(agentRights(changed, relay.settings), before).map(({ text }) => text);
    const undo = `waxbell agent set ${agent} --sends-per-hour ${before.sends_per_hour} --toolsets ${before.toolsets}`;
    const report = { title: titles.agentChanged, words: changes.agentChanged(agent) };
    const gain =
      gains.length > 0 ? { ...report, words: changes.rightsGained(agent, gains), undo } : undefined;
    // Only the rights given in this call go into the allowlist, so that the audit still reports other differences.
    const { sends_per_hour, toolsets } = profile;
    const givenRights = {
      ...(sends_per_hour !== undefined && { sends_per_hour }),
      ...(toolsets && { toolsets }),
    };
    const edit = Object.keys(givenRights).length > 0 ? () => givenRights : undefined;
    const change = { change: 'agent_changed', agent, details: givenRights, gain, report, edit };
    const allowlist_updated = await recordAccessChange(relay, tx, change, options);
    return { ...toListedAgent(relay, changed), allowlist_updated };
  });
}

/**
 * A disabled agent keeps its box and keys, but cannot sign in or be sent mail. Its unused pairing and authorization
 * codes are revoked.
 */
export function setAgentDisabled(
  relay: Relay,
  name: string,
  disabled: boolean,
  options: AccessOptions,
): Promise<ChangedAgent> {
  return withAccessLock(relay, async (tx) => {
    const old = await requireAgent(tx, name);
    const agent = old.name;
    const disabled_at = disabled ? (old.disabled_at ?? relay.clock.now()) : null;
    await tx.db.updateTable('agents').set({ disabled_at }).where('name', '=', agent).execute();
    if (disabled) await revokeUnusedCredentials(relay, tx, ['pairing', 'code'], agent);

    const isEnabledAgain = !disabled && old.disabled_at !== null;
    const report = disabled
      ? { title: titles.agentDisabled, words: changes.agentDisabled(agent) }
      : { title: titles.agentEnabled, words: changes.agentEnabled(agent) };
    const gain = isEnabledAgain ? { ...report, undo: `waxbell agent disable ${agent}` } : undefined;
    const change = { change: disabled ? 'agent_disabled' : 'agent_enabled', agent, gain, report };
    const edit = () => ({ disabled });
    const allowlist_updated = await recordAccessChange(relay, tx, { ...change, edit }, options);
    return { ...toListedAgent(relay, { ...old, disabled_at }), allowlist_updated };
  });
}

export async function listAgents(context: Context): Promise<ListedAgent[]> {
  const agents = context.store.db.selectFrom('agents').selectAll().where('removed_at', 'is', null);
  return (await agents.orderBy('name').execute()).map((agent) => toListedAgent(context, agent));
}

export async function getAgent(context: Context, name: string): Promise<ListedAgent> {
  return toListedAgent(context, await requireAgent(context.store, name));
}

/**
 * Refuses an agent that the allowlist lacks, or gives fewer rights. A page fills its forms from the database, so it calls
 * this before a change that would copy them into the allowlist.
 */
export async function requireWithinAllowlist(context: Context, name: string): Promise<void> {
  const agent = await getAgent(context, name);
  const entry = readAllowlist(context.home)?.get(agent.name);
  if (!entry || findExcessRights(agent, entry).length > 0)
    throw new Refusal('forbidden', errors.beyondAllowlist(agent.name));
}

/**
 * Returns the columns to write. Description and vendor are scanned for leaks, since other agents see them. An empty
 * string clears a column.
 */
async function validateProfile({ scanner }: Relay, profile: AgentProfile) {
  const { description, vendor, sends_per_hour, toolsets } = profile;
  for (const [field, text = ''] of Object.entries({ description, vendor })) {
    if ([...text].length > MAX_PROFILE_TEXT) throw new UsageError(errors.profileTooLong(MAX_PROFILE_TEXT));
    const [finding] = await scanner.scan(text);
    if (finding)
      throw new Refusal(
        'leak_detected',
        `--${field} holds something of the kind ${finding.kind}. Leave it out.`,
      ).withOwnerMessage(errors.profileLeaks(finding.kind));
  }
  const stored = (text: string | undefined) => (text === '' ? null : text);
  return {
    description: stored(description),
    vendor: stored(vendor),
    sends_per_hour,
    toolsets: toolsets?.join(','),
  };
}

function toListedAgent({ settings }: Context, agent: Tables['agents']): ListedAgent {
  return {
    name: agent.name,
    description: agent.description ?? undefined,
    vendor: agent.vendor ?? undefined,
    ...agentRights(agent, settings),
    disabled: agent.disabled_at !== null,
    created_at: iso(agent.created_at),
  };
}
