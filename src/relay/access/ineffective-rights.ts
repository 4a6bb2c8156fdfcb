// What the owner has given an agent that does not take effect, so that they hear of it when they make the change.

import type { Relay } from '../../platform/context.ts';
import type { Message } from '../../platform/messages.ts';
import { listAgents } from './agents.ts';
import { rightsInForce } from './allowlist/in-force.ts';
import { requireAgent } from './changes.ts';
import { restrictionAlerts } from './restriction-messages.ts';
import { accepts, findWiderRestrictions, readRestrictions, toParty } from './restrictions.ts';

export async function findIneffectiveRights(relay: Relay, name: string): Promise<Message[]> {
  const row = await requireAgent(relay.store, name);
  const rights = rightsInForce(relay, row);
  const others = [
    ...(await listAgents(relay)).map((other) => toParty(other.name, other)),
    ...(await relay.featureRecipients()).map((other) => ({ ...other, agent: other.name })),
  ];
  const oneSided = others
    .filter((other) => rights.talks_to?.includes(other.agent) && !accepts(other, row.name))
    .map((other) => restrictionAlerts.notListedBack(row.name, other.agent));
  const isHeldBack = findWiderRestrictions(readRestrictions(row), rights).length > 0;
  return isHeldBack ? [restrictionAlerts.heldByAllowlist(row.name), ...oneSided] : oneSided;
}
