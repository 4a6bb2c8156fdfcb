// The owner takes back an accept, a drop or an author's cancel, as long as nothing has followed from it.

import { Refusal } from '../../../platform/errors.ts';
import type { Message } from '../../../platform/messages.ts';
import { OPERATOR, RELAY } from '../../../relay/access/names.ts';
import { messages } from '../messages.ts';
import { notifyAgent } from '../notifications.ts';
import type { BoardTransaction } from '../store/transaction.ts';
import { isFinished, isHandedIn, isStartable, reservedFor, type Task } from '../task.ts';
import { canTransition, sendToReview, transition } from '../transitions.ts';

export async function undoDecision(board: BoardTransaction, task: Task): Promise<void> {
  const decidedAt = task.previous?.at ?? 0;
  if (!isFinished(task)) return transition(board, task, 'undo', OPERATOR);
  if (task.schedule?.next) throw followed(task, messages.nextMade(task.schedule.next));
  if (task.schedule?.stopped_at === decidedAt) task.schedule = undefined;

  const restored = await withSubtasksDroppedAt(board, task, decidedAt);
  for (const each of restored) {
    // A subtask that was dropped with its parent comes back by the relay's hand, as it went.
    transition(board, each, each === task ? 'undo' : 'restore', each === task ? OPERATOR : RELAY);
    if (each !== task) board.addEvent(each, 'parent_restored', RELAY, { note: task.id });
  }
  for (const each of restored) {
    await reopenInParent(board, each, decidedAt);
    await blockDependents(board, each);
  }
  for (const each of restored) {
    await reviewIfDependencyDropped(board, each);
    const agent = reservedFor(each);
    if (agent && isStartable(each)) notifyAgent(board, each, agent, 'reopened');
  }
}

async function withSubtasksDroppedAt(board: BoardTransaction, task: Task, at: number): Promise<Task[]> {
  const tasks = [task];
  for (const { id } of tasks) {
    const subtasks = await board.tasks(board.taskQuery.where('parent', '=', id).orderBy('number'));
    tasks.push(
      ...subtasks.filter(
        ({ parent, status, previous }) =>
          parent === id && status === 'dropped' && previous?.by === RELAY && previous.at === at,
      ),
    );
  }
  return tasks;
}

async function reopenInParent(board: BoardTransaction, task: Task, decidedAt: number): Promise<void> {
  if (task.parent === undefined) return;
  const parent = await board.task(task.parent);
  if (isFinished(parent) || isHandedIn(parent))
    throw followed(task, messages.parentClosed(parent.id, parent.status));
  if (parent.open_subtasks === 0 && parent.run && parent.run.started_at > decidedAt)
    throw followed(task, messages.parentStarted(parent.id));
  parent.open_subtasks++;
  parent.subtask_authors = [...new Set(parent.subtask_authors).add(task.created_by)];
  await link(board, task, parent);
}

/** Links are deleted when a task finishes, and none is made to a finished one, so the dependents are searched for. */
async function blockDependents(board: BoardTransaction, task: Task): Promise<void> {
  const candidates = board.taskQuery.where('number', '>', task.number).where('body', 'like', `%${task.id}%`);
  for (const dependent of await board.tasks(candidates)) {
    if (!dependent.depends_on?.includes(task.id)) continue;
    if (dependent.run || dependent.status === 'done')
      throw followed(task, messages.dependentStarted(dependent.id));
    dependent.blocked_by.push(task.id);
    await link(board, task, dependent);
    if (isFinished(dependent)) continue;
    board.addEvent(dependent, 'dependency_restored', RELAY, { note: task.id });
    if (dependent.review) await reviewIfDependencyDropped(board, dependent);
  }
}

/** Sends it to review, or takes it out again, by how its dependencies stand now. One that has begun goes on without. */
async function reviewIfDependencyDropped(board: BoardTransaction, task: Task): Promise<void> {
  if (!task.depends_on?.length || task.run) return;
  const dependencies = await board.tasks(board.taskQuery.where('id', 'in', task.depends_on));
  if (dependencies.some(({ status }) => status === 'dropped')) {
    if (canTransition(task, 'escalate')) sendToReview(board, task, 'dropped_dependency');
  } else if (task.review?.reason === 'dropped_dependency' && canTransition(task, 'restore'))
    transition(board, task, 'restore', RELAY);
}

async function link({ db }: BoardTransaction, awaited: Task, waiter: Task): Promise<void> {
  await db
    .insertInto('task_links')
    .values({ awaited: awaited.id, waiter: waiter.id })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

function followed({ id }: Task, fact: Message): Refusal {
  return new Refusal('invalid_argument', messages.cannotUndo(id, fact));
}
