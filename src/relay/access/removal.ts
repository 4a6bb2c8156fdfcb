// Removes an agent. Boxes, tasks and votes are filed by name, so a removed name is never used again. Its row stays,
// disabled, and the revocation list keeps the name outside the database, where no restore or edited row can free it.

import type { Relay } from '../../platform/context.ts';
import { DELETE_ENTRY } from './allowlist/edit.ts';
import {
  type AccessOptions,
  findAgentRow,
  noSuchAgent,
  recordAccessChange,
  withAccessLock,
} from './changes.ts';
import { isCredentialLive, revokeCredential, selectCredentials } from './credentials/credentials.ts';
import { attestRevocations } from './credentials/owner-revocations.ts';
import { markAgentRemoved } from './credentials/revocation-sync.ts';
import { recordRevocations, removalId } from './credentials/revocations.ts';
import { markHomeUsed } from './identity.ts';
import { changes, titles } from './messages.ts';

export interface RemovedAgent {
  agent: string;
  /** The ids of the keys, grants, watch URLs and subscriptions that this ended. */
  ended: string[];
  /** False if updating the allowlist failed. */
  allowlist_updated: boolean;
}

/** Updates the allowlist even if the agent was already removed. */
export function removeAgent(relay: Relay, name: string, options: AccessOptions): Promise<RemovedAgent> {
  return withAccessLock(relay, async (tx) => {
    const { name: agent } = (await findAgentRow(tx.db, name)) ?? noSuchAgent();
    const now = relay.clock.now();
    const own = await selectCredentials(tx.db, 'key', 'grant', 'watch', 'subscription')
      .where('owner', '=', agent)
      .orderBy('id')
      .execute();
    // Codes and tokens end with their key or grant.
    for (const { id, revoked_at } of own) if (revoked_at === null) await revokeCredential(relay, tx, id);
    await markAgentRemoved(relay, tx, agent);
    recordRevocations(relay, [{ id: removalId(agent), state: 'revoked', at: now }]);

    const report = { title: titles.agentRemoved, words: changes.agentRemoved(agent), page: '/access' };
    const change = { change: 'agent_removed', agent, report, edit: DELETE_ENTRY } as const;
    const allowlist_updated = await recordAccessChange(relay, tx, change, options);
    const keys = own.filter(({ type }) => type === 'key').map(({ id }) => id);
    if (!allowlist_updated) await attestRevocations(relay, tx, keys);
    // The allowlist may now be empty, as in a home that never had an agent.
    markHomeUsed(relay.home);
    const ended = own.filter((each) => isCredentialLive(each, now)).map(({ id }) => id);
    return { agent, ended, allowlist_updated };
  });
}
