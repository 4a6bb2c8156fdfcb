// The two ways to the board. Both first let time take effect, so a lease is over at the instant when it
// lapses, whether or not the reaper has run.

import type { Relay } from '../../platform/context.ts';
import { raiseAlert } from '../../relay/alerts/raise.ts';
import { UNFILED } from './filing.ts';
import { isTaskId, Reading, SET_ASIDE } from './reading.ts';
import { nextWake } from './reaper.ts';
import { passTime } from './time.ts';
import { Turn } from './turn.ts';

export async function change<T>(relay: Relay, work: (turn: Turn) => Promise<T>): Promise<T> {
  let turn: Turn | undefined;
  try {
    return await relay.store.write(async (tx) => {
      turn = await Turn.begin(relay, tx);
      for (const task of await turn.tasks(turn.rows.where('wake_at', '<=', turn.now))) passTime(turn, task);
      await turn.save();
      const result = await work(turn);
      await turn.end();
      return result;
    });
  } finally {
    if (turn) await setAside(turn);
  }
}

export async function look<T>(relay: Relay, work: (reading: Reading) => Promise<T>): Promise<T> {
  if ((await nextWake(relay.store.db)) <= relay.clock.now()) await catchUp(relay);
  const reading = new Reading(relay, relay.store.db);
  try {
    return await work(reading);
  } finally {
    await setAside(reading);
  }
}

export function catchUp(relay: Relay): Promise<void> {
  return change(relay, async () => {});
}

/** Takes rows that are not the relay's own out of every queue, and tells the owner. */
async function setAside({ office, tampered, now }: Reading): Promise<void> {
  if (tampered.size === 0) return;
  await office.store.write(async (tx) => {
    await tx.lock('board');
    for (const [id, mac] of tampered) {
      const { numUpdatedRows } = await tx.db
        .updateTable('tasks')
        .set({ ...UNFILED, status: SET_ASIDE })
        .where('id', '=', id)
        .where('mac', '=', mac)
        .executeTakeFirst();
      // The owner has dropped it meanwhile.
      if (numUpdatedRows === 0n) continue;
      const task_id = isTaskId(id) ? id : 'with a malformed id';
      await raiseAlert(tx, now, {
        type: 'task.tampered',
        text: `The task ${task_id} was added or changed in the database, and not by the relay. It is withheld from every agent and worker.\nFind out who can write to the database, then run: waxbell audit\nTo let the tasks that wait for it go on, run: waxbell task drop ${isTaskId(id) ? id : 'ID'}`,
        data: { task_id },
        once: task_id,
      });
    }
    tx.hint('board');
  });
}
