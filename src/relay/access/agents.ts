// The owner's operations on agents: add, update, disable, enable and list.

import { iso } from '../../platform/clock.ts';
import type { Context, Relay } from '../../platform/context.ts';
import { Refusal, UsageError } from '../../platform/errors.ts';
import type { Tables } from '../../platform/store/store.ts';
import { readAllowlist } from './allowlist/allowlist.ts';
import type { AllowlistEdit } from './allowlist/edit.ts';
import { rightsInForce } from './allowlist/in-force.ts';
import {
  type AccessOptions,
  findAgentRow,
  recordAccessChange,
  requireAgent,
  withAccessLock,
} from './changes.ts';
import {
  type CredentialSecret,
  createCredential,
  revokeUnusedCredentials,
} from './credentials/credentials.ts';
import type { NewKey } from './credentials/keys.ts';
import { isAgentRemoved } from './credentials/revocations.ts';
import { markHomeUsed } from './identity.ts';
import { changes, errors, titles } from './messages.ts';
import { isName, normalizeName, OPERATOR, RELAY } from './names.ts';
import {
  type AgentProfile,
  requestedRights,
  requireKnownNames,
  screenProfileText,
  toRightsColumns,
} from './profile.ts';
import { restrictionAlerts, restrictionErrors } from './restriction-messages.ts';
import { hasExpired, toRestrictionColumns } from './restrictions.ts';
import {
  type AgentRights,
  agentRights,
  commandToRestore,
  DEFAULT_RIGHTS,
  findExcessRights,
} from './rights.ts';

export interface ListedAgent extends AgentRights {
  name: string;
  description?: string;
  vendor?: string;
  disabled: boolean;
  expired?: true;
  created_at: string;
}

export interface ChangedAgent extends ListedAgent {
  /** False if updating the allowlist failed. */
  allowlist_updated: boolean;
}

export async function addAgent(
  relay: Relay,
  name: string,
  profile: AgentProfile,
  options: AccessOptions,
  secret?: CredentialSecret,
): Promise<NewKey> {
  const agent = normalizeName(name);
  if (!isName(agent)) throw new UsageError(errors.badName);
  if (agent === OPERATOR || agent === RELAY) throw new UsageError(errors.reservedName(agent));
  const now = relay.clock.now();
  const requested = { toolsets: DEFAULT_RIGHTS.toolsets, ...requestedRights(agent, profile, {}, now) };
  if (requested.guest && !requested.talks_to?.length) throw new UsageError(restrictionErrors.guestNeedsList);
  if (hasExpired(requested, now)) throw new UsageError(restrictionErrors.expiryInPast);
  const text = await screenProfileText(relay, profile);
  const recipients = await featureRecipientNames(relay);

  return withAccessLock(relay, async (tx) => {
    const existing = await findAgentRow(tx.db, agent);
    if (existing?.removed_at || isAgentRemoved(relay.home, agent))
      throw new Refusal('invalid_argument', errors.nameRemoved(agent));
    if (existing) {
      const message = `${agent} already exists. For another key, run: waxbell key add ${agent}`;
      throw new Refusal('invalid_argument', message).withOwnerMessage(errors.nameTaken(agent));
    }
    // A box without an agent is a former contact's, and its mail is not for a newcomer.
    const box = await tx.db.selectFrom('boxes').select('seq').where('name', '=', agent).executeTakeFirst();
    if (recipients.includes(agent) || box?.seq)
      throw new Refusal('invalid_argument', restrictionErrors.nameOfRecipient(agent));
    await requireKnownNames(tx.db, requested.talks_to ?? [], recipients);
    const added = await tx.db
      .insertInto('agents')
      .values({
        ...text,
        ...toRestrictionColumns(requested),
        name: agent,
        sends_per_hour: requested.sends_per_hour,
        toolsets: requested.toolsets.join(','),
        created_at: now,
        disabled_by_expiry: 0,
        is_relay: 0,
      })
      .returningAll()
      .executeTakeFirstOrThrow();

    if (!options.allowlist) markHomeUsed(relay.home);
    const { id: key_id, value: key } = await createCredential(
      relay,
      tx,
      { type: 'key', owner: agent },
      secret,
    );
    const rights = agentRights(added, relay.settings);
    const words = rights.guest
      ? restrictionAlerts.guestAdded(agent, key_id, rights.talks_to ?? [], rights.expires)
      : changes.agentAdded(agent, key_id, rights.sends_per_hour, rights.toolsets.join(', '));
    const gain = { title: titles.agentAdded, words, undo: `waxbell agent disable ${agent}` };
    const edit: AllowlistEdit = ({ keys }) => ({ keys: [...keys, key_id], ...rights, disabled: false });
    const change = { change: 'agent_added', agent, key_id, details: { ...rights }, gain, edit };
    await recordAccessChange(relay, tx, change, options);
    return { agent, key, key_id };
  });
}

/** A later expiry enables an agent that had expired, unless the owner has also disabled it. */
export async function updateAgent(
  relay: Relay,
  name: string,
  profile: AgentProfile,
  options: AccessOptions,
): Promise<ChangedAgent> {
  const text = await screenProfileText(relay, profile);
  const recipients = await featureRecipientNames(relay);
  return withAccessLock(relay, async (tx) => {
    const old = await requireAgent(tx, name);
    const [agent, now, before] = [old.name, relay.clock.now(), rightsInForce(relay, old)];
    const requested = requestedRights(agent, profile, before, now);
    await requireKnownNames(tx.db, requested.talks_to ?? [], [...recipients, ...(before.talks_to ?? [])]);
    const isRenewed = old.disabled_by_expiry && 'expires' in requested && !hasExpired(requested, now);
    await tx.db
      .updateTable('agents')
      .set({
        ...text,
        ...toRightsColumns(requested),
        ...(isRenewed && { disabled_at: null, disabled_by_expiry: 0 }),
      })
      .where('name', '=', agent)
      .execute();

    const gains = findExcessRights({ ...before, ...requested }, before).map(({ text }) => text);
    const undo = commandToRestore(agent, before);
    const report = { title: titles.agentChanged, words: changes.agentChanged(agent) };
    const gain =
      gains.length > 0 ? { ...report, words: changes.rightsGained(agent, gains), undo } : undefined;
    // Only the rights given in this call go into the allowlist, so that the audit still reports other differences.
    const edit = Object.keys(requested).length > 0 ? () => requested : undefined;
    const change = { change: 'agent_changed', agent, details: requested, gain, report, edit };
    const allowlist_updated = await recordAccessChange(relay, tx, change, options);
    return { ...toListedAgent(relay, await requireAgent(tx, name)), allowlist_updated };
  });
}

async function featureRecipientNames({ featureRecipients }: Relay): Promise<string[]> {
  return (await featureRecipients()).map(({ name }) => name);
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
    if (!disabled && hasExpired(rightsInForce(relay, old), relay.clock.now()))
      throw new Refusal('invalid_argument', restrictionErrors.agentExpired(agent));
    const disabled_at = disabled ? (old.disabled_at ?? relay.clock.now()) : null;
    await tx.db
      .updateTable('agents')
      .set({ disabled_at, disabled_by_expiry: 0 })
      .where('name', '=', agent)
      .execute();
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
  const agent = await requireAgent(context.store, name);
  const entry = readAllowlist(context.home)?.get(agent.name);
  if (!entry || findExcessRights(agentRights(agent, context.settings), entry).length > 0)
    throw new Refusal('forbidden', errors.beyondAllowlist(agent.name));
}

/** An agent that has expired is listed as disabled. */
function toListedAgent(context: Context, agent: Tables['agents']): ListedAgent {
  const rights = rightsInForce(context, agent);
  const expired = hasExpired(rights, context.clock.now()) || undefined;
  return {
    name: agent.name,
    description: agent.description ?? undefined,
    vendor: agent.vendor ?? undefined,
    ...rights,
    disabled: expired ?? agent.disabled_at !== null,
    expired,
    created_at: iso(agent.created_at),
  };
}
