// The rights in which agents can differ: their quota and their toolsets.

import type { Settings } from '../../platform/config/settings.ts';
import type { Message } from '../../platform/messages.ts';
import type { Tables } from '../../platform/store/store.ts';
import { changes } from './messages.ts';
import { DEFAULT_SENDS_PER_HOUR, gateSettings } from './settings.ts';

export const TOOLSETS = ['mail', 'board', 'council', 'worker', 'verifier'] as const;

export interface AgentRights {
  sends_per_hour: number;
  toolsets: string[];
}

export const DEFAULT_RIGHTS: AgentRights = { sends_per_hour: DEFAULT_SENDS_PER_HOUR, toolsets: ['mail'] };

export function agentRights(
  agent: Pick<Tables['agents'], 'sends_per_hour' | 'toolsets'>,
  settings: Settings,
): AgentRights {
  return {
    sends_per_hour: agent.sends_per_hour ?? settings.get(gateSettings).sends_per_hour,
    toolsets: agent.toolsets.split(','),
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
export function findExcessRights(
  { sends_per_hour, toolsets }: AgentRights,
  allowed: AgentRights,
): ExcessRight[] {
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
  return excess;
}
