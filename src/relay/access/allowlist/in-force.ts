// The rights that an agent has now: those of its row, within the restrictions of its entry in the allowlist.

import { fileFingerprint } from '../../../platform/config/file-fingerprint.ts';
import type { Home } from '../../../platform/config/home.ts';
import type { Context } from '../../../platform/context.ts';
import { narrowest } from '../restrictions.ts';
import { type AgentRights, agentRights, GUEST_TOOLSET, type RightsColumns } from '../rights.ts';
import { type Allowlist, readAllowlist } from './allowlist.ts';

const cache = new WeakMap<Home, { fingerprint: string; allowlist?: Allowlist }>();

export function rightsInForce(
  { home, settings }: Context,
  row: RightsColumns & { name: string },
): AgentRights {
  const stored = agentRights(row, settings);
  const restrictions = narrowest(stored, lastReadableAllowlist(home)?.get(row.name));
  const toolsets = stored.toolsets.filter((toolset) => !restrictions.guest || toolset === GUEST_TOOLSET);
  return { sends_per_hour: stored.sends_per_hour, toolsets, ...restrictions };
}

/** A missing or broken file does not stop the mail. The audit reports it. */
function lastReadableAllowlist(home: Home): Allowlist | undefined {
  const cached = cache.get(home);
  try {
    const fingerprint = fileFingerprint(home.allowlistFile);
    if (cached?.fingerprint === fingerprint) return cached.allowlist;
    // Set first, so that a broken file is parsed only once.
    cache.set(home, { ...cached, fingerprint });
    const allowlist = readAllowlist(home) ?? cached?.allowlist;
    cache.set(home, { fingerprint, allowlist });
    return allowlist;
  } catch {
    return cached?.allowlist;
  }
}
