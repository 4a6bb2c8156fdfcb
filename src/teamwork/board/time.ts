// What time alone does to a task. filing.ts says when to look.

import { RELAY } from '../../relay/access/names.ts';
import { REMIND_AFTER } from './filing.ts';
import { giveBack, toReview } from './moves.ts';
import { isUnclaimed, liveRun, type Task } from './task.ts';
import type { Turn } from './turn.ts';
import { callBack, remindOwner } from './words.ts';

export function passTime(turn: Turn, task: Task): void {
  const isPast = (instant = Number.POSITIVE_INFINITY) => instant <= turn.now;

  const run = liveRun(task);
  if (run && (isPast(run.expires_at) || run.epoch !== turn.office.identity.epoch)) {
    turn.record(task, 'lapsed', RELAY, { run_id: run.id });
    giveBack(turn, task, run, 'lapsed', { reason: 'The worker stopped renewing its lease.' });
    // Whoever was woken for an answer may have lacked the lease's token, and can claim the task now.
    if (task.called_back && isUnclaimed(task)) callBack(turn, task, task.called_back, 'lapsed');
  }

  const { question, check } = task;
  if (question && !question.reminded && isPast(question.since + REMIND_AFTER)) {
    question.reminded = true;
    remindOwner(turn, task, question);
  }
  if (isUnclaimed(task) && isPast(task.step?.expires_at)) toReview(turn, task, 'approval_expired');
  if (isPast(check?.deadline)) toReview(turn, task, 'not_checked_in_time');
  else if (check && isPast(check.claim?.until)) check.claim = undefined;
}
