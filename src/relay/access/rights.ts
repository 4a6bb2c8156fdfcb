// The rights in which agents can differ: their quota, their toolsets and their restrictions.

import type { Settings } from '../../platform/config/settings.ts';
import type { Message } from '../../platform/messages.ts';
import type { Tables } from '../../platform/store/store.ts';
import { changes } from './messages.ts';
import {
  findWiderRestrictions,
  narrowest,
  type RestrictionColumns,
  type Restrictions,
  readRestrictions,
} from './restrictions.ts';
import { DEFAULT_SENDS_PER_HOUR, gateSettings } from './settings.ts';

export const TOOLSETS = ['mail', 'board', 'council', 'worker', 'verifier'] as const;

export const GUEST_TOOLSET = 'mail';

export interface AgentRights extends Restrictions {
  sends_per_hour: number;
  toolsets: string[];
}

export const DEFAULT_RIGHTS: AgentRights = { sends_per_hour: DEFAULT_SENDS_PER_HOUR, toolsets: ['mail'] };

export type RightsColumns = Pick<Tables['agents'], 'sends_per_hour' | 'toolsets'> & RestrictionColumns;

/** As the row has them. `rightsInForce` also applies the allowlist. */
export function agentRights(agent: RightsColumns, settings: Settings): AgentRights {
  return {
    sends_per_hour: agent.sends_per_hour ?? settings.get(gateSettings).sends_per_hour,
    toolsets: agent.toolsets.split(','),
    ...readRestrictions(agent),
  };
}

export interface ExcessRight {
  text: Message;
  /** The rights that would have to be allowed. */
  needed: Partial<AgentRights>;
  /** The rights without the excess. */
  reduced: Partial<AgentRights>;
}

/** Each way in which rights exceed `allowed`. */
export function findExcessRights(rights: AgentRights, allowed: AgentRights): ExcessRight[] {
  const { sends_per_hour, toolsets } = rights;
  const excess: ExcessRight[] = [];
  if (sends_per_hour > allowed.sends_per_hour) {
    excess.push({
      text: changes.higherQuota(sends_per_hour, allowed.sends_per_hour),
      needed: { sends_per_hour },
      reduced: { sends_per_hour: allowed.sends_per_hour },
    });
  }
  const extra = toolsets.filter((toolset) => !allowed.toolsets.includes(toolset));
  if (extra.length > 0) {
    const kept = toolsets.filter((toolset) => !extra.includes(toolset));
    excess.push({
      text: changes.moreToolsets(extra),
      needed: { toolsets: [...allowed.toolsets, ...extra] },
      // An agent needs at least one toolset.
      reduced: { toolsets: kept.length > 0 ? kept : allowed.toolsets },
    });
  }
  const narrowed = narrowest(rights, allowed);
  for (const { field, text } of findWiderRestrictions(rights, allowed))
    excess.push({ text, needed: { [field]: rights[field] }, reduced: { [field]: narrowed[field] } });
  return excess;
}

/** The command that takes an agent back to these rights. A list of only the agent itself lets it talk to nobody. */
export function commandToRestore(agent: string, rights: AgentRights): string {
  const { sends_per_hour, toolsets, guest, talks_to, expires } = rights;
  const words = [
    `waxbell agent set ${agent} --sends-per-hour ${sends_per_hour} --toolsets ${toolsets.join(',')}`,
    guest && '--guest',
    talks_to && `--talks-to ${talks_to.join(',') || agent}`,
    (expires || guest) && `--expires ${expires ?? 'never'}`,
  ];
  return words.filter(Boolean).join(' ');
}
