// The rights in which agents can differ: their quota and their toolsets.

import type { Settings } from '../../platform/config/settings.ts';
import type { Tables } from '../../platform/store/store.ts';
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

/** Each way in which rights exceed `allowed`: as text, and as the rights that would have to be allowed. */
export function findExcessRights({ sends_per_hour, toolsets }: AgentRights, allowed: AgentRights) {
  const excess: { text: string; needed: Partial<AgentRights> }[] = [];
  if (sends_per_hour > allowed.sends_per_hour) {
    const text = `may send ${sends_per_hour} letters an hour, not ${allowed.sends_per_hour}`;
    excess.push({ text, needed: { sends_per_hour } });
  }
  const extra = toolsets.filter((toolset) => !allowed.toolsets.includes(toolset));
  if (extra.length > 0) {
    const text = `also has the toolset${extra.length > 1 ? 's' : ''} ${extra.join(', ')}`;
    excess.push({ text, needed: { toolsets: [...allowed.toolsets, ...extra] } });
  }
  return excess;
}
