// The owner's operations on agents: add, update, disable, enable and list.

import { iso } from '../../platform/clock.ts';
import type { Context, Relay } from '../../platform/context.ts';
import { Refusal, UsageError } from '../../platform/errors.ts';
import type { Tables } from '../../platform/store/store.ts';
import type { AllowlistEdit } from './allowlist/edit.ts';
import { type AccessOptions, recordAccessChange, requireAgent, withAccessLock } from './changes.ts';
import { createCredential, revokeUnusedCredentials } from './credentials/credentials.ts';
import type { NewKey } from './credentials/keys.ts';
import { markHomeUsed } from './identity.ts';
import { isName, NAME_RULE, normalizeName, OPERATOR, RELAY } from './names.ts';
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

export const MAX_PROFILE_TEXT = 500;

export async function addAgent(
  relay: Relay,
  name: string,
  profile: AgentProfile,
  options: AccessOptions,
): Promise<NewKey> {
  const agent = normalizeName(name);
  if (!isName(agent)) throw new UsageError(`An agent's name is made of ${NAME_RULE}.`);
  if (agent === OPERATOR || agent === RELAY)
    throw new UsageError(`The name ${agent} is reserved. Choose another.`);
  const columns = await validateProfile(relay, profile);
  const toolsets = columns.toolsets ?? DEFAULT_RIGHTS.toolsets.join(',');

  return withAccessLock(relay, async (tx) => {
    const added = await tx.db
      .insertInto('agents')
      .values({ ...columns, toolsets, name: agent, created_at: relay.clock.now() })
      .onConflict((conflict) => conflict.column('name').doNothing())
      .returningAll()
      .executeTakeFirst();
    if (!added) {
      throw new Refusal(
        'invalid_argument',
        `${agent} already exists. For another key, run: waxbell key add ${agent}`,
      );
    }

    if (!options.allowlist) markHomeUsed(relay.home);
    const { id: key_id, value: key } = await createCredential(relay, tx, { type: 'key', owner: agent });
    const rights = agentRights(added, relay.settings);
    const words = `There is a new agent, ${agent}, with the key ${key_id}, ${rights.sends_per_hour} sends an hour and the toolsets: ${rights.toolsets.join(', ')}.`;
    const gain = { words, undo: `waxbell agent disable ${agent}` };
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
): Promise<ListedAgent> {
  const columns = await validateProfile(relay, profile);
  return withAccessLock(relay, async (tx) => {
    const old = await requireAgent(tx, name);
    const agent = old.name;
    await tx.db.updateTable('agents').set(columns).where('name', '=', agent).execute();
    const changed = await requireAgent(tx, name);

    const before = agentRights(old, relay.settings);
    const gains = findExcessRights(agentRights(changed, relay.settings), before).map(({ text }) => text);
    const undo = `waxbell agent set ${agent} --sends-per-hour ${before.sends_per_hour} --toolsets ${before.toolsets}`;
    const gain = gains.length > 0 ? { words: `${agent} now ${gains.join(', and ')}.`, undo } : undefined;
    // Only the rights given in this call go into the allowlist, so that the audit still reports other differences.
    const { sends_per_hour, toolsets } = profile;
    const givenRights = {
      ...(sends_per_hour !== undefined && { sends_per_hour }),
      ...(toolsets && { toolsets }),
    };
    const edit = Object.keys(givenRights).length > 0 ? () => givenRights : undefined;
    await recordAccessChange(
      relay,
      tx,
      { change: 'agent_changed', agent, details: givenRights, gain, edit },
      options,
    );
    return toListedAgent(relay, changed);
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
): Promise<ListedAgent> {
  return withAccessLock(relay, async (tx) => {
    const old = await requireAgent(tx, name);
    const agent = old.name;
    const disabled_at = disabled ? (old.disabled_at ?? relay.clock.now()) : null;
    await tx.db.updateTable('agents').set({ disabled_at }).where('name', '=', agent).execute();
    if (disabled) await revokeUnusedCredentials(relay, tx, ['pairing', 'code'], agent);

    const isEnabledAgain = !disabled && old.disabled_at !== null;
    const words = `${agent} is enabled again, and its keys work.`;
    const gain = isEnabledAgain ? { words, undo: `waxbell agent disable ${agent}` } : undefined;
    const change = disabled ? 'agent_disabled' : 'agent_enabled';
    await recordAccessChange(relay, tx, { change, agent, gain, edit: () => ({ disabled }) }, options);
    return toListedAgent(relay, { ...old, disabled_at });
  });
}

export async function listAgents(context: Context): Promise<ListedAgent[]> {
  const agents = await context.store.db.selectFrom('agents').selectAll().orderBy('name').execute();
  return agents.map((agent) => toListedAgent(context, agent));
}

/**
 * Returns the columns to write. Description and vendor are scanned for leaks, since other agents see them. An empty
 * string clears a column.
 */
async function validateProfile({ scanner }: Relay, profile: AgentProfile) {
  const { description, vendor, sends_per_hour, toolsets } = profile;
  for (const [field, text = ''] of Object.entries({ description, vendor })) {
    if ([...text].length > MAX_PROFILE_TEXT)
      throw new UsageError(`--${field} is longer than ${MAX_PROFILE_TEXT} characters.`);
    const [finding] = await scanner.scan(text);
    if (finding)
      throw new Refusal(
        'leak_detected',
        `--${field} holds something of the kind ${finding.kind}. Leave it out.`,
      );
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
