// Handles a task created from a council decision that a later decision has superseded.

import { RELAY } from '../../../relay/access/names.ts';
import { dropTask } from '../rules/finish.ts';
import type { BoardTransaction } from '../store/transaction.ts';
import { isFinished, isUnclaimed, lacksPlan, type Task } from '../task.ts';
import { sendToReview } from '../transitions.ts';

/**
 * No plan can be approved from now on, so a task that still needs one is dropped. Any other is left for the owner to
 * end.
 */
export async function supersedeTask(board: BoardTransaction, id: string, decisionId: string): Promise<void> {
  const [task] = await board.tasks(board.taskQuery.where('id', '=', id));
  if (!task || task.superseded_by) return;
  task.superseded_by = decisionId;
  task.revision++;
  board.addEvent(task, 'superseded', RELAY, { note: decisionId });
  if (isFinished(task)) {
    // An undo would bring it back with its approvals.
    task.previous = undefined;
    return;
  }
  task.step = undefined;
  if (lacksPlan(task)) await dropTask(board, task, 'cancel', RELAY);
  else if (task.status === 'doing' || isUnclaimed(task)) sendToReview(board, task, 'superseded');
}

export function supersededMessage({ decision_id, superseded_by }: Task): string {
  return `The task came from ${decision_id}, which ${superseded_by} has superseded, so no plan of it can be approved.`;
}
