// Expired leases, reminders and deadlines. The column `wake_at` holds the time of a task's next timeout
// (store/index-columns.ts).

import { RELAY } from '../../../relay/access/names.ts';
import { alertQuestionAgain, notifyAgent } from '../notifications.ts';
import { REMIND_AFTER_MS } from '../store/index-columns.ts';
import type { BoardTransaction } from '../store/transaction.ts';
import { isStartable, isUnclaimed, liveRun, type Task } from '../task.ts';
import { sendToReview } from '../transitions.ts';
import { requeueTask } from './attempts.ts';

export function applyTimeouts(board: BoardTransaction, task: Task): void {
  const isPast = (instant = Number.POSITIVE_INFINITY) => instant <= board.now;

  const run = liveRun(task);
  if (run && (isPast(run.expires_at) || run.epoch !== board.relay.identity.epoch)) {
    board.addEvent(task, 'lapsed', RELAY, { run_id: run.id });
    requeueTask(board, task, run, 'lapse', { reason: 'The worker stopped renewing its lease.' });
    // The agent that was notified of an answer may not have had the lease's token. Tell it that it can claim the task
    // now.
    if (task.called_back && isUnclaimed(task)) notifyAgent(board, task, task.called_back, 'lapsed');
  }

  if (task.deferred && isPast(Date.parse(task.not_before ?? ''))) {
    task.deferred = undefined;
    board.addEvent(task, 'not_before_reached', RELAY);
    if (task.assignee && isStartable(task)) notifyAgent(board, task, task.assignee, 'assigned');
  }

  const { question, check } = task;
  if (question && !question.reminded && task.status !== 'later' && isPast(question.since + REMIND_AFTER_MS)) {
    question.reminded = true;
    alertQuestionAgain(board, task, question);
  }
  if (isUnclaimed(task) && isPast(task.step?.expires_at)) sendToReview(board, task, 'approval_expired');
  if (isPast(check?.deadline)) sendToReview(board, task, 'not_checked_in_time');
  else if (check && isPast(check.claim?.until)) check.claim = undefined;
}
