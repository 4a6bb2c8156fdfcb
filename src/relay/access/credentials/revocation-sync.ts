// Syncs the revocation list and the database in both directions. Revocations made by other replicas or earlier releases
// are added to the list, and those that the database lost in a rollback are applied again. Also revokes the watch URLs
// of agents that have no live key.

import type { Chore } from '../../../platform/chores/chore.ts';
import { SECOND } from '../../../platform/clock.ts';
import type { Context, Relay } from '../../../platform/context.ts';
import type { Db, Tx } from '../../../platform/store/store.ts';
import { raiseAlert } from '../../alerts/raise.ts';
import { recordActivity } from '../activity.ts';
import { withAccessLock } from '../changes.ts';
import { changes, titles } from '../messages.ts';
import {
  type Credential,
  revokeCredential,
  selectCredentials,
  updateCredential,
  verifiedSuccessor,
} from './credentials.ts';
import {
  belongsInRevocationList,
  isAgentRemoved,
  type Revocation,
  readRevocations,
  removalId,
  withRevocation,
  writeRevocations,
} from './revocations.ts';

export function revocationSyncChore(relay: Relay): Chore {
  const isOutOfSync = async (db: Db) =>
    [
      await findUnlistedRevocations(relay, db),
      await findUnappliedRevocations(relay, db),
      await findUnappliedRemovals(relay, db),
      await findKeylessWatches(relay, db),
    ].flat().length > 0;
  return {
    name: 'sync revocations',
    pauseMs: 10 * SECOND,
    async run() {
      if (!(await isOutOfSync(relay.store.db))) return;
      await withAccessLock(relay, async (tx) => {
        const ids = await enforceRevocations(relay, tx);
        if (ids.length === 0) return;
        await raiseAlert(tx, relay.clock.now(), {
          type: 'access.revived',
          title: titles.revived,
          text: changes.revived(ids.join(', ')),
          page: '/access/audit',
          data: { ids },
        });
      });
      await withAccessLock(relay, async ({ db }) => {
        const missing = await findUnlistedRevocations(relay, db);
        if (missing.length > 0) writeRevocations(relay, missing);
      });
    },
  };
}

/** Applies the list to the database, and returns the ids that this changed. */
export async function enforceRevocations(context: Context, tx: Tx): Promise<string[]> {
  const credentials = await findUnappliedRevocations(context, tx.db);
  for (const { id: key_id, owner: agent, revoked_at, expires_at } of credentials) {
    if (revoked_at !== null) await revokeCredential(context, tx, key_id);
    else await updateCredential(tx, key_id, { expires_at });
    await recordActivity(tx, context.clock.now(), { event: 'access', change: 'ended_again', agent, key_id });
  }
  await revokeWatchUrlsWithoutKey(context, tx);
  const agents = await findUnappliedRemovals(context, tx.db);
  for (const agent of agents) {
    await markAgentRemoved(context, tx, agent);
    await recordActivity(tx, context.clock.now(), { event: 'access', change: 'removed_again', agent });
  }
  return [...credentials.map(({ id }) => id), ...agents.map(removalId)];
}

export async function markAgentRemoved({ clock }: Context, { db }: Tx, agent: string): Promise<void> {
  const at = clock.now();
  await db.updateTable('agents').set({ disabled_at: at, removed_at: at }).where('name', '=', agent).execute();
}

/** The agents that the list has as removed, and the database has not. */
async function findUnappliedRemovals({ home }: Context, db: Db): Promise<string[]> {
  const agents = await db
    .selectFrom('agents')
    .select('name')
    .where((eb) => eb('removed_at', 'is', null).or('disabled_at', 'is', null))
    .execute();
  return agents.map(({ name }) => name).filter((name) => isAgentRemoved(home, name));
}

/** The credentials whose rows lack a listed revocation or expiry. They are returned with the missing value filled in. */
export async function findUnappliedRevocations({ home }: Context, db: Db): Promise<Credential[]> {
  const rows = await selectCredentials(db, 'key', 'grant', 'watch', 'subscription', 'console', 'link')
    .where('revoked_at', 'is', null)
    .orderBy('id')
    .execute();
  return rows.map((row) => withRevocation(home, row)).filter((listed, index) => listed !== rows[index]);
}

/** The revocations, rotations and removals that the database has and the list lacks. */
async function findUnlistedRevocations({ home, identity, clock }: Relay, db: Db): Promise<Revocation[]> {
  const rows = await selectCredentials(db, 'key', 'grant', 'watch', 'console', 'link')
    .where((eb) => eb('revoked_at', 'is not', null).or('replaced_by', 'is not', null))
    .execute();
  const list = readRevocations(home);
  const removed = await db.selectFrom('agents').select('name').where('removed_at', 'is not', null).execute();
  const removals = removed
    .map(({ name }): Revocation => ({ id: removalId(name), state: 'revoked', at: clock.now() }))
    .filter(({ id }) => belongsInRevocationList(id) && !list.has(id));
  const revocations = rows.flatMap((row): Revocation[] => {
    const { id, revoked_at, expires_at } = row;
    const listed = list.get(id);
    if (!belongsInRevocationList(id) || listed?.state === 'revoked') return [];
    if (revoked_at !== null) return [{ id, state: 'revoked', at: clock.now() }];
    return !listed && expires_at !== null && verifiedSuccessor(row, identity)
      ? [{ id, state: 'expires', at: expires_at }]
      : [];
  });
  return [...revocations, ...removals];
}

/** The unrevoked watch URLs of agents that have no live key left. */
async function findKeylessWatches({ clock }: Context, db: Db): Promise<Credential[]> {
  const unrevoked = db.selectFrom('credentials').where('revoked_at', 'is', null);
  const keyHolders = unrevoked
    .select('owner')
    .where('type', '=', 'key')
    .where((eb) => eb('expires_at', 'is', null).or('expires_at', '>', clock.now()));
  return unrevoked.selectAll().where('type', '=', 'watch').where('owner', 'not in', keyHolders).execute();
}

export async function revokeWatchUrlsWithoutKey(context: Context, tx: Tx): Promise<Credential[]> {
  const watches = await findKeylessWatches(context, tx.db);
  for (const { id } of watches) await revokeCredential(context, tx, id);
  return watches;
}
