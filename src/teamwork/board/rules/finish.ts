// Where a task becomes done or dropped, and what that does to the tasks that wait for it.

import { RELAY } from '../../../relay/access/names.ts';
import { notifyAgent, notifyAuthor } from '../notifications.ts';
import { planNextOccurrence } from '../schedules/schedule.ts';
import type { BoardTransaction } from '../store/transaction.ts';
import { isFinished, isStartable, type Task } from '../task.ts';
import { canTransition, sendToReview, type TransitionEvent, transition } from '../transitions.ts';

export async function markDone(
  board: BoardTransaction,
  task: Task,
  event: TransitionEvent<'done'>,
  by: string,
): Promise<void> {
  transition(board, task, event, by);
  await afterFinish(board, task);
}

/** Drops the task and, recursively, its subtasks that nobody has begun. */
export async function dropTask(
  board: BoardTransaction,
  task: Task,
  event: TransitionEvent<'dropped'>,
  by: string,
): Promise<void> {
  transition(board, task, event, by);
  const dropped = [task];
  for (const each of dropped) {
    const subtasks = await board.tasks(board.taskQuery.where('parent', '=', each.id).orderBy('number'));
    for (const subtask of subtasks) {
      if (subtask.parent !== each.id || subtask.run || isFinished(subtask)) continue;
      transition(board, subtask, 'cancel', RELAY);
      board.addEvent(subtask, 'parent_dropped', RELAY, { note: each.id });
      dropped.push(subtask);
    }
  }
  // Unblock only after all subtasks are dropped. Otherwise a subtask that depends on a dropped sibling would be sent
  // to review just before it is dropped.
  for (const each of dropped) await afterFinish(board, each);
}

/** Updates the schedule, the parent and the dependents of a task that is done or dropped. */
async function afterFinish(board: BoardTransaction, task: Task): Promise<void> {
  planNextOccurrence(board, task);
  const waiters = board.db.selectFrom('task_links').select('waiter').where('awaited', '=', task.id);
  const waiting = await board.tasks(board.taskQuery.where('id', 'in', waiters).orderBy('number'));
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
