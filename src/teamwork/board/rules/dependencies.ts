// Tasks that wait for others: a task for those that it depends on, and a parent for its subtasks.

import { Refusal } from '../../../platform/errors.ts';
import { RELAY } from '../../../relay/access/names.ts';
import { notifyAgent, notifyAuthor } from '../notifications.ts';
import type { BoardTransaction } from '../store/transaction.ts';
import { isFinished, isHandedIn, isStartable, markBegun, type Task } from '../task.ts';
import { canTransition, sendToReview, type TransitionEvent, transition } from '../transitions.ts';

export async function linkTask(board: BoardTransaction, task: Task): Promise<void> {
  for (const id of task.depends_on ?? []) {
    const { status } = await board.task(id, 'An item of depends_on');
    if (status === 'dropped')
      throw invalidLink(`depends_on names ${id}, which was dropped and will never be done`);
    if (status !== 'done') task.blocked_by.push(id);
  }
  const links = task.blocked_by.map((awaited) => ({ awaited, waiter: task.id }));

  if (task.parent) {
    const parent = await board.task(task.parent, 'parent');
    if (isFinished(parent)) throw invalidLink(`parent names a task that is ${parent.status}`);
    if (isHandedIn(parent))
      throw invalidLink(`parent names a task that has been handed in, and is ${parent.status}`);
    const cyclic = await findWaiter(board, parent.id, task.blocked_by);
    if (cyclic)
      throw invalidLink(
        `This would make a cycle: depends_on names ${cyclic}, which would wait for the new task through its parent`,
      );
    markBegun(parent, board.now);
    parent.open_subtasks++;
    parent.subtask_authors = [...new Set(parent.subtask_authors).add(task.created_by)];
    links.push({ awaited: task.id, waiter: parent.id });
  }
  if (links.length > 0) await board.db.insertInto('task_links').values(links).execute();
}

function invalidLink(fact: string): Refusal {
  return new Refusal('invalid_argument', `${fact}. Nothing was created.`);
}

/** One of `among` that is the task, or waits for it by any chain of links. */
async function findWaiter(
  { db }: BoardTransaction,
  id: string,
  among: string[],
): Promise<string | undefined> {
  if (among.length === 0) return undefined;
  const found = await db
    .withRecursive('waiting(id)', (db) =>
      db
        .selectFrom('tasks')
        .select('id')
        .where('id', '=', id)
        .union(
          db.selectFrom('task_links').innerJoin('waiting', 'waiting.id', 'awaited').select('waiter as id'),
        ),
    )
    .selectFrom('waiting')
    .select('id')
    .where('id', 'in', among)
    .limit(1)
    .executeTakeFirst();
  return found?.id;
}

export function requireNoOpenSubtasks({ status, open_subtasks }: Task): void {
  if (open_subtasks === 0) return;
  throw new Refusal(
    'invalid_argument',
    `The task cannot be done while a subtask is open, and it has ${open_subtasks}. Nothing was changed. The authors of its subtasks are woken when the last is done or dropped.`,
    { status, open_subtasks },
  );
}

export async function markDone(
  board: BoardTransaction,
  task: Task,
  event: TransitionEvent<'done'>,
  by: string,
): Promise<void> {
  transition(board, task, event, by);
  await releaseWaiters(board, task);
}

/** Drops the task, and below it the subtasks that nobody has begun. */
export async function dropTask(
  board: BoardTransaction,
  task: Task,
  event: TransitionEvent<'dropped'>,
  by: string,
): Promise<void> {
  transition(board, task, event, by);
  const dropped = [task];
  for (const each of dropped) {
    const subtasks = await board.tasks(board.rows.where('parent', '=', each.id).orderBy('number'));
    for (const subtask of subtasks) {
      if (subtask.parent !== each.id || subtask.run || isFinished(subtask)) continue;
      transition(board, subtask, 'cancel', RELAY);
      board.addEvent(subtask, 'parent_dropped', RELAY, { note: each.id });
      dropped.push(subtask);
    }
  }
  // After the loop, or a subtask that depends on another would go to review on its way to being dropped.
  for (const each of dropped) await releaseWaiters(board, each);
}

/** Lets those that wait for a finished task go on. */
async function releaseWaiters(board: BoardTransaction, task: Task): Promise<void> {
  const waiters = board.db.selectFrom('task_links').select('waiter').where('awaited', '=', task.id);
  const waiting = await board.tasks(board.rows.where('id', 'in', waiters).orderBy('number'));
  if (waiting.length === 0) return;
  await board.db.deleteFrom('task_links').where('awaited', '=', task.id).execute();

  for (const waiter of waiting) {
    if (waiter.id === task.parent) subtaskFinished(board, waiter);
    else if (waiter.blocked_by.includes(task.id)) dependencyFinished(board, waiter, task);
  }
}

function subtaskFinished(board: BoardTransaction, parent: Task): void {
  if (--parent.open_subtasks > 0 || parent.status === 'dropped') return;
  board.addEvent(parent, 'subtasks_finished', RELAY);
  for (const author of parent.subtask_authors ?? []) notifyAuthor(board, parent, 'subtasks_finished', author);
  parent.subtask_authors = undefined;
}

function dependencyFinished(board: BoardTransaction, task: Task, dependency: Task): void {
  task.blocked_by = task.blocked_by.filter((id) => id !== dependency.id);
  if (isFinished(task)) return;
  board.addEvent(task, `dependency_${dependency.status}`, RELAY, { note: dependency.id });
  if (dependency.status === 'dropped' && canTransition(task, 'escalate'))
    sendToReview(board, task, 'dropped_dependency');
  if (task.assignee && isStartable(task)) notifyAgent(board, task, task.assignee, 'unblocked');
}
