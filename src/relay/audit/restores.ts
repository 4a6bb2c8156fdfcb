// The record of each restore. After a restore the audit accepts that letters are missing, so the record has a
// MAC: someone who can write only to the database must not be able to fake one.

import { iso } from '../../platform/clock.ts';
import type { Context, Relay } from '../../platform/context.ts';
import type { Tx } from '../../platform/store/store.ts';
import { recordActivity } from '../access/activity.ts';
import type { RelayIdentity } from '../access/identity.ts';
import { raiseAlert } from '../alerts/raise.ts';
import { alerts } from './messages.ts';

/** `identity` is that of the new epoch. */
export async function recordRestore(
  { clock }: Context,
  tx: Tx,
  identity: RelayIdentity,
  backup_made_at: number,
) {
  const [{ epoch }, at] = [identity, clock.now()];
  const mac = identity.mac('restore', epoch);
  await tx.db.insertInto('restores').values({ epoch, at, backup_made_at, mac }).execute();

  const data = { epoch, backup_made_at: iso(backup_made_at) };
  const text = alerts.restored(data.backup_made_at);
  await recordActivity(tx, at, { event: 'access', change: 'restored', ...data });
  await raiseAlert(tx, at, {
    type: 'relay.restored',
    title: alerts.restoredTitle,
    text,
    page: '/access',
    data,
  });
}

/** Whether the current epoch was started by a restore. */
export async function wasRestored({ store: { db }, identity }: Relay): Promise<boolean> {
  const { epoch } = identity;
  const restore = await db.selectFrom('restores').select('mac').where('epoch', '=', epoch).executeTakeFirst();
  return restore !== undefined && identity.verifyMac(restore.mac, 'restore', epoch);
}
