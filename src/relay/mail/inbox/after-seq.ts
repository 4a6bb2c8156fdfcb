// Checks a listing's `after_seq`. A restore takes a box back to where it stood in the backup, and new letters
// then reuse the numbers of the lost ones. An agent that kept one of those numbers would skip new letters.
//
// The relay cannot tell whether an agent got its number before or after the restore. So after a restore, an
// `after_seq` beyond the restore point is refused until the agent has listed from that point or before it, or without
// `after_seq` after a refusal.

import type { Context } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { Tx } from '../../../platform/store/store.ts';
import { readBox } from '../../boxes/counters.ts';
import type { InboxFilter } from './list.ts';

/**
 * Call inside the restore's transaction. Restore points from an earlier restore are kept, since they are never
 * higher than the new ones.
 */
export async function recordRestorePoints({ db }: Tx): Promise<void> {
  for (const { name: agent } of await db.selectFrom('agents').select('name').execute()) {
    const box = await readBox(db, agent);
    const points = (['seq', 'sent'] as const).map((counter) => ({
      agent,
      counter,
      seq: box[counter],
      refused: 0,
    }));
    await db
      .insertInto('restore_points')
      .values(points)
      .onConflict((conflict) => conflict.columns(['agent', 'counter']).doUpdateSet({ refused: 0 }))
      .execute();
  }
}

export async function checkAfterSeq(
  context: Context,
  agent: string,
  { folder, after_seq }: InboxFilter,
): Promise<void> {
  const counter = folder === 'sent' ? 'sent' : 'seq';
  await checkRestorePoint(context, { agent, counter }, after_seq);
  if (after_seq === undefined) return;
  const last = (await readBox(context.store.db, agent))[counter];
  if (after_seq <= last) return;
  throw new Refusal(
    'invalid_argument',
    `after_seq is beyond the last letter, whose seq is ${last}. The relay may have been restored from a backup. Call again without it.`,
  );
}

async function checkRestorePoint(
  { store }: Context,
  key: { agent: string; counter: 'seq' | 'sent' },
  after_seq: number | undefined,
): Promise<void> {
  const point = await store.db
    .selectFrom('restore_points')
    .selectAll()
    .where((eb) => eb.and(key))
    .executeTakeFirst();
  // Omitting `after_seq` shows that the agent has discarded its old value only if a refusal told it to.
  if (!point || (after_seq === undefined && !point.refused)) return;
  // In SQLite an edited row can hold text here, which must not reach the agent.
  const seq = Number(point.seq) || 0;
  if (after_seq === undefined || after_seq <= seq) {
    await store.write(({ db }) =>
      db
        .deleteFrom('restore_points')
        .where((eb) => eb.and(key))
        .execute(),
    );
    return;
  }
  if (!point.refused)
    await store.write(({ db }) =>
      db
        .updateTable('restore_points')
        .set({ refused: 1 })
        .where((eb) => eb.and(key))
        .execute(),
    );
  throw new Refusal(
    'invalid_argument',
    `The relay was restored from a backup, and seq numbers above ${seq} are being reused, so this after_seq could hide letters. Call again with after_seq ${seq}, or without it.`,
    { after_seq: seq },
  );
}
