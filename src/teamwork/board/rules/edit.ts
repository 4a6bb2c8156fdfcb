// What an edit does to a task: to its history, to whoever holds it, and to what the owner had approved.

import type { Message } from '../../../platform/messages.ts';
import { OPERATOR } from '../../../relay/access/names.ts';
import type { EDITABLE_FIELDS } from '../fields.ts';
import { messages } from '../messages.ts';
import { alertQuestion, notifyAgent } from '../notifications.ts';
import { noteDueTime } from '../schedules/schedule.ts';
import type { BoardTransaction } from '../store/transaction.ts';
import {
  approvedStep,
  isHandedIn,
  isStartable,
  liveRun,
  missedRewording,
  setNotBefore,
  type Task,
} from '../task.ts';
import { sendToReview, transition } from '../transitions.ts';

type Field = (typeof EDITABLE_FIELDS)[number];

/** Only the fields that change. One that is `undefined` is cleared. */
export type TaskEdit = Partial<Pick<Task, Field>>;

/** Returns a warning for the editor, if the edit has an effect that it may not expect. */
export function applyEdit(
  board: BoardTransaction,
  task: Task,
  edit: TaskEdit,
  by: string,
): Message | undefined {
  transition(board, task, 'edit', by);
  const fields = Object.keys(edit) as Field[];
  const before = Object.fromEntries(fields.map((field) => [field, task[field] ?? '']));
  const wasStartable = isStartable(task);
  Object.assign(task, edit);
  task.revision++;
  board.addEvent(task, 'edited', by, { note: fields.join(', '), before });

  const reworded = fields.filter((field) => field === 'title' || field === 'description');
  // The owner's words stay in a field until its author replaces them, and a worker must accept whoever wrote them.
  for (const field of reworded)
    task.edited_by = { ...task.edited_by, [field]: by === task.created_by ? undefined : by };
  if ('not_before' in edit) setNotBefore(task, edit.not_before, board.now);
  if ('due_at' in edit) noteDueTime(task);

  const run = liveRun(task);
  const isReassigned = 'assignee' in edit;
  const voidsPlan = reworded.length > 0 && task.plan !== undefined && !isHandedIn(task);
  // The owner's `assign` moves an approved step. An author's would hand the approval to an agent of its choice.
  const voidsStep = approvedStep(task) && (reworded.length > 0 || (isReassigned && by !== OPERATOR));
  const holderMustStop =
    (task.assignee !== undefined && task.assignee !== run?.agent && isReassigned) ||
    task.deferred ||
    (voidsPlan && run?.invocation);
  if (run && holderMustStop) {
    if (run.invocation) task.attempts--;
    transition(board, task, 'withdraw', by);
  }
  if (task.run && (liveRun(task) || isHandedIn(task)))
    task.run.unseen_edits = [...new Set([...(task.run.unseen_edits ?? []), ...fields])];

  if (isReassigned) {
    task.called_back = undefined;
    if (task.assignee && task.step) task.step.agent = task.assignee;
  }
  const voidsLanding = reworded.length > 0 && task.check?.kind === 'land';
  if (voidsStep || voidsLanding) sendToReview(board, task, 'edited');
  if (voidsPlan) askForPlanAgain(board, task);
  if (task.assignee && task.assignee !== by && isStartable(task) && (isReassigned || !wasStartable))
    notifyAgent(board, task, task.assignee, 'assigned');

  if (voidsLanding) return messages.landingStopped;
  if (voidsStep || voidsPlan) return messages.approveAgain;
  if (reworded.length > 0 && by !== task.created_by) return messages.newAuthor(by);
  return undefined;
}

/** Call when work that was handed in is to go on. An edit since then has left its plan alone. */
export function voidPlanIfReworded(board: BoardTransaction, task: Task): void {
  if (task.plan && task.run?.receipt && missedRewording(task.run)) askForPlanAgain(board, task);
}

/** If something else already waits for the owner, the plan is only withdrawn, and its agent must submit it again. */
function askForPlanAgain(board: BoardTransaction, task: Task): void {
  const { text = '' } = task.plan ?? {};
  task.plan = undefined;
  if (task.question || task.review) return;
  task.question = { kind: 'plan', text, asked_by: task.run?.agent ?? task.created_by, since: board.now };
  task.called_back = undefined;
  alertQuestion(board, task, task.question);
}
