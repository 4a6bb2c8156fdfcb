// All access to the board is by `writeBoard` or `readBoard`. Both first apply the timeouts that are due, so a
// lease is over at the instant when it lapses, whether or not `timeoutChore` has run.

import type { Chore } from '../../../platform/chores/chore.ts';
import { SECOND } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import { preparedQuery } from '../../../platform/store/prepared.ts';
import type { Db } from '../../../platform/store/store.ts';
import { raiseAlert } from '../../../relay/alerts/raise.ts';
import { alertMessages } from '../alert-messages.ts';
import { applyTimeouts } from '../rules/timeouts.ts';
import { NULL_INDEX_COLUMNS } from './index-columns.ts';
import { BoardReader, isTaskId, TAMPERED_STATUS } from './reader.ts';
import { BoardTransaction } from './transaction.ts';

export async function writeBoard<T>(relay: Relay, work: (board: BoardTransaction) => Promise<T>): Promise<T> {
  let board: BoardTransaction | undefined;
  try {
    return await relay.store.write(async (tx) => {
      board = await BoardTransaction.begin(relay, tx);
      for (const task of await board.tasks(board.taskQuery.where('wake_at', '<=', board.now)))
        applyTimeouts(board, task);
      await board.save();
      const result = await work(board);
      await board.finish();
      return result;
    });
  } finally {
    if (board) await quarantineTampered(board);
  }
}

export async function readBoard<T>(relay: Relay, work: (board: BoardReader) => Promise<T>): Promise<T> {
  await applyDueTimeouts(relay);
  const board = new BoardReader(relay, relay.store.db);
  try {
    return await work(board);
  } finally {
    await quarantineTampered(board);
  }
}

/** An empty write is enough, since `writeBoard` first applies the timeouts that are due. */
async function applyDueTimeouts(relay: Relay): Promise<void> {
  if ((await nextTimeoutAt(relay.store.db)) <= relay.clock.now()) await writeBoard(relay, async () => {});
}

/** Takes rows whose MAC is wrong out of every queue, and alerts the owner. */
async function quarantineTampered({ relay, tampered, now }: BoardReader): Promise<void> {
  if (tampered.size === 0) return;
  await relay.store.write(async (tx) => {
    await tx.lock('board');
    for (const [id, mac] of tampered) {
      const { numUpdatedRows } = await tx.db
        .updateTable('tasks')
        .set({ ...NULL_INDEX_COLUMNS, status: TAMPERED_STATUS })
        .where('id', '=', id)
        .where('mac', '=', mac)
        .executeTakeFirst();
      // No row matches if the owner has dropped the task meanwhile.
      if (numUpdatedRows === 0n) continue;
      const task_id = isTaskId(id) ? id : 'with a malformed id';
      await raiseAlert(tx, now, {
        type: 'task.tampered',
        title: alertMessages.tamperedTitle,
        text: alertMessages.tampered(isTaskId(id) ? id : undefined),
        page: '/access/audit',
        data: { task_id },
        once: task_id,
      });
    }
    tx.hint('board');
  });
}

const earliestWakeAt = preparedQuery((db) =>
  db.selectFrom('tasks').select('wake_at').where('wake_at', 'is not', null).orderBy('wake_at').limit(1),
);

async function nextTimeoutAt(db: Db): Promise<number> {
  const [task] = await earliestWakeAt(db);
  return task?.wake_at ?? Number.POSITIVE_INFINITY;
}

/** Applies timeouts while no call reads the board, so that their alerts and notices go out. */
export function timeoutChore(relay: Relay): Chore {
  return {
    name: 'reap leases',
    pauseMs: 10 * SECOND,
    triggeredBy: (trigger) => relay.store.onHint('board', trigger),
    async run() {
      await applyDueTimeouts(relay);
      return nextTimeoutAt(relay.store.db);
    },
  };
}
