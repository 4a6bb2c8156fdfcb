// The owner's work on agents: add, change, disable, enable and list.

import { iso } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal, UsageError } from '../../platform/errors.ts';
import type { Tables } from '../../platform/store/store.ts';
import type { Scanner } from '../../scan/scanner.ts';
import { type AccessOptions, recordAccessChange, requireAgent, withAccessLock } from './changes.ts';
import { createCredential, revokeUnusedCodes } from './credentials/credentials.ts';
import type { NewKey } from './credentials/keys.ts';
import { markHomeUsed } from './identity.ts';
import { isName, NAME_RULE, normalizeName, OPERATOR, RELAY } from './names.ts';
import { type AgentRights, agentRights, DEFAULT_RIGHTS, findExcessRights } from './settings.ts';

type Scanning = Relay & { scanner: Scanner };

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
  context: Scanning,
  name: string,
  profile: AgentProfile,
  options: AccessOptions,
): Promise<NewKey> {
  const agent = normalizeName(name);
  if (!isName(agent)) throw new UsageError(`An agent's name is made of ${NAME_RULE}.`);
  if (agent === OPERATOR || agent === RELAY)
    throw new UsageError(`The name ${agent} is reserved. Choose another.`);
  const columns = await columnsOf(context, profile);
  const toolsets = columns.toolsets ?? DEFAULT_RIGHTS.toolsets.join(',');

  return withAccessLock(context, async (tx) => {
    const added = await tx.db
      .insertInto('agents')
      .values({ ...columns, toolsets, name: agent, created_at: context.clock.now() })
      .onConflict((conflict) => conflict.column('name').doNothing())
      .returningAll()
      .executeTakeFirst();
    if (!added) {
      throw new Refusal(
        'invalid_argument',
        `${agent} already exists. For another key, run: waxbell key add ${agent}`,
      );
    }

    if (!options.allowlist) markHomeUsed(context.home);
    const { id: key_id, value: key } = await createCredential(context, tx, { type: 'key', owner: agent });
    const rights = agentRights(added, context.settings);
    const words = `There is a new agent, ${agent}, with the key ${key_id}, ${rights.sends_per_hour} sends an hour and the toolsets: ${rights.toolsets.join(', ')}.`;
    await recordAccessChange(
      context,
      tx,
      {
        change: 'agent_added',
        agent,
        key_id,
        details: { ...rights },
        gain: { words, undo: `waxbell agent disable ${agent}` },
        amend: ({ keys }) => ({ keys: [...keys, key_id], ...rights, disabled: false }),
      },
      options,
    );
    return { agent, key, key_id };
  });
}

export async function updateAgent(
  context: Scanning,
  name: string,
  profile: AgentProfile,
  options: AccessOptions,
): Promise<ListedAgent> {
  const columns = await columnsOf(context, profile);
  return withAccessLock(context, async (tx) => {
    const old = await requireAgent(tx, name);
    await tx.db.updateTable('agents').set(columns).where('name', '=', old.name).execute();
    const changed = await requireAgent(tx, name);

    const before = agentRights(old, context.settings);
    const gains = findExcessRights(agentRights(changed, context.settings), before).map(({ words }) => words);
    const undo = `waxbell agent set ${old.name} --sends-per-hour ${before.sends_per_hour} --toolsets ${before.toolsets}`;
    // Only what the owner named is written down, so that this command accepts no other drift.
    const { sends_per_hour, toolsets } = profile;
    const named = { ...(sends_per_hour !== undefined && { sends_per_hour }), ...(toolsets && { toolsets }) };
    await recordAccessChange(
      context,
      tx,
      {
        change: 'agent_changed',
        agent: old.name,
        details: named,
        gain: gains.length > 0 ? { words: `${old.name} now ${gains.join(', and ')}.`, undo } : undefined,
        amend: Object.keys(named).length > 0 ? () => named : undefined,
      },
      options,
    );
    return toListedAgent(context, changed);
  });
}

/** A disabled agent keeps its box and its keys, but cannot sign in and is no recipient. Its codes end. */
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
    if (disabled) await revokeUnusedCodes(relay, tx, agent);

    const regained = !disabled && old.disabled_at !== null;
    const gain = {
      words: `${agent} is enabled again, and its keys work.`,
      undo: `waxbell agent disable ${agent}`,
    };
    await recordAccessChange(
      relay,
      tx,
      {
        change: disabled ? 'agent_disabled' : 'agent_enabled',
        agent,
        gain: regained ? gain : undefined,
        amend: () => ({ disabled }),
      },
      options,
    );
    return toListedAgent(relay, { ...old, disabled_at });
  });
}

export async function listAgents(relay: Relay): Promise<ListedAgent[]> {
  const agents = await relay.store.db.selectFrom('agents').selectAll().orderBy('name').execute();
  return agents.map((agent) => toListedAgent(relay, agent));
}

/** Other agents read a description, so it passes the scanner as a letter does. Empty text removes one. */
async function columnsOf(
  { scanner }: Scanning,
  { description, vendor, sends_per_hour, toolsets }: AgentProfile,
) {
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

function toListedAgent({ settings }: Relay, agent: Tables['agents']): ListedAgent {
  return {
    name: agent.name,
    description: agent.description ?? undefined,
    vendor: agent.vendor ?? undefined,
    ...agentRights(agent, settings),
    disabled: agent.disabled_at !== null,
    created_at: iso(agent.created_at),
  };
}
