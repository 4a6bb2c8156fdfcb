// How the owner drops a task that was changed in the database. None of its content can be trusted,
// so it is replaced by an empty task under the same id, which can then be dropped like any other.

import { RELAY } from '../../../relay/access/names.ts';
import { newTask } from '../actions/create.ts';
import type { Task } from '../task.ts';
import { type BoardReader, isTaskId, TAMPERED_STATUS } from './reader.ts';
import type { BoardTransaction } from './transaction.ts';

const REPLACEMENT_TITLE = 'A task that was changed in the database';
const MAX_LISTED = 20;

/** The ids of the tampered tasks that the owner has not yet dropped, newest first. */
export async function listTamperedIds({ db }: BoardReader): Promise<string[]> {
  const rows = await db
    .selectFrom('tasks')
    .select('id')
    .where('status', '=', TAMPERED_STATUS)
    .orderBy('number', 'desc')
    .limit(MAX_LISTED)
    .execute();
  return rows.map(({ id }) => id).filter(isTaskId);
}

export async function replaceIfTampered(board: BoardTransaction, id: string): Promise<Task | undefined> {
  const { db } = board;
  const row = isTaskId(id) ? await board.taskQuery.where('id', '=', id).executeTakeFirst() : undefined;
  if (!row || board.parseTask(row)) return undefined;

  const waiters = await board.tasks(
    board.taskQuery.where('id', 'in', db.selectFrom('task_links').select('waiter').where('awaited', '=', id)),
  );
  const parent = waiters.find(
    ({ blocked_by, open_subtasks }) => open_subtasks > 0 && !blocked_by.includes(id),
  );
  const { events } = await db
    .selectFrom('task_events')
    .select(({ fn }) => fn.max<number | null>('number').as('events'))
    .where('task_id', '=', id)
    .executeTakeFirstOrThrow();
  const empty = newTask(
    { title: REPLACEMENT_TITLE, created_by: RELAY, parent: parent?.id },
    row.number,
    board.now,
  );
  const task = { ...empty, id, events: events ?? 0 };
  await db.deleteFrom('tasks').where('id', '=', id).execute();
  await db.deleteFrom('task_links').where('waiter', '=', id).execute();
  board.addTask(task);
  return task;
}
