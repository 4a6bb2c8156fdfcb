// The rights that an agent has now: those of its row, within the restrictions of its entry in the allowlist.

import type { Context } from '../../../platform/context.ts';
import { narrowest } from '../restrictions.ts';
import { type AgentRights, agentRights, GUEST_TOOLSET, type RightsColumns } from '../rights.ts';
import { lastReadableAllowlist } from './last-readable.ts';

export function rightsInForce(
  { home, settings }: Context,
  row: RightsColumns & { name: string },
): AgentRights {
  const stored = agentRights(row, settings);
  const { guest, talks_to, expires } = narrowest(stored, lastReadableAllowlist(home)?.get(row.name));
  const toolsets = guest ? stored.toolsets.filter((toolset) => toolset === GUEST_TOOLSET) : stored.toolsets;
  return { sends_per_hour: stored.sends_per_hour, toolsets, guest, talks_to, expires };
}
