// What a restore must not bring back: access that was taken away after the backup, as far as the home knows of it.

import type { Home } from '../../platform/config/home.ts';
import type { Context } from '../../platform/context.ts';
import type { Tx } from '../../platform/store/store.ts';
import { type Allowlist, readAllowlist } from '../../relay/access/allowlist/allowlist.ts';
import { revokeUnusedCredentials } from '../../relay/access/credentials/credentials.ts';
import { enforceRevocations } from '../../relay/access/credentials/revocation-sync.ts';
import { restoreAppCredentials } from '../../relay/access/grants/app-credentials.ts';
import { narrowest, toRestrictionColumns } from '../../relay/access/restrictions.ts';
import { agentRights, findExcessRights } from '../../relay/access/rights.ts';

export interface WithheldAccess {
  /** The ids of credentials that are valid in the backup, but that the home records as revoked or rotated. */
  kept_revoked: string[];
  /** The agents that were disabled, or lost rights, to match the allowlist. */
  restricted: string[];
}

export async function withholdAccess(context: Context, tx: Tx, backupAt: number): Promise<WithheldAccess> {
  // These short-lived credentials may have been used or revoked since the backup, and one command makes a new one.
  await revokeUnusedCredentials(context, tx, ['console', 'link', 'pairing', 'code']);
  // Before `enforceRevocations`, since this adds rows that may be on the revocation list.
  const unsubscribed = await restoreAppCredentials(context, tx, backupAt);
  return {
    kept_revoked: [...(await enforceRevocations(context, tx)), ...unsubscribed].sort(),
    restricted: await restrictToAllowlist(context, tx),
  };
}

/** Only removes access that a command can give back. Unlisted keys stay: they may be newer than this allowlist. */
async function restrictToAllowlist({ home, settings, clock }: Context, { db }: Tx): Promise<string[]> {
  const allowlist = readableAllowlist(home);
  const restricted: string[] = [];
  for (const agent of await db.selectFrom('agents').selectAll().orderBy('name').execute()) {
    const entry = allowlist?.get(agent.name);
    const rights = agentRights(agent, settings);
    if (!entry || agent.disabled_at !== null) continue;
    if (!entry.disabled && findExcessRights(rights, entry).length === 0) continue;
    const toolsets = rights.toolsets.filter((toolset) => entry.toolsets.includes(toolset)).join(',');
    await db
      .updateTable('agents')
      .set({
        disabled_at: entry.disabled || !toolsets ? clock.now() : null,
        sends_per_hour: rights.sends_per_hour > entry.sends_per_hour ? entry.sends_per_hour : undefined,
        toolsets: toolsets || undefined,
        ...toRestrictionColumns(narrowest(rights, entry)),
      })
      .where('name', '=', agent.name)
      .execute();
    restricted.push(agent.name);
  }
  return restricted;
}

/** A broken file does not stop a restore: the audit that follows reports it. */
function readableAllowlist(home: Home): Allowlist | undefined {
  try {
    return readAllowlist(home);
  } catch {
    return undefined;
  }
}
