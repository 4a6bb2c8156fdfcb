// The moves that several paths through the state machine share.

import { RELAY } from '../../relay/access/names.ts';
import type { TaskStatus } from './fields.ts';
import { alertReview, notifyAuthor } from './notifications.ts';
import type { BoardTransaction } from './store/transaction.ts';
import { liveRun, type ReviewReason, type Run, type RunFailure, type Task } from './task.ts';

type RunEnding = NonNullable<Run['ended']>['as'];

/** A worker that is stopped again and again would otherwise be handed the same task for ever. */
const FREE_RELEASES = 10;

/** A reservation that no measurement has replaced stays charged, as an estimate. */
export function endRun(turn: BoardTransaction, task: Task, as: RunEnding): void {
  const run = liveRun(task);
  if (!run) return;
  run.ended = { at: turn.now, as };
  const cost = run.invocation?.cost;
  if (cost?.state === 'reserved') cost.state = 'estimated';
  task.spent += cost?.micros ?? 0;
}

/** Ends a run that left the work undone. That uses a worker's attempt, unless it stopped cleanly or to ask. */
export function requeueTask(
  turn: BoardTransaction,
  task: Task,
  run: Run,
  as: RunEnding,
  failure?: RunFailure,
): void {
  endRun(turn, task, as);
  task.status = 'todo';
  if (!run.invocation) return;
  // The answer may have come just before the release.
  const stoppedToAsk =
    as === 'released' ? task.question || task.called_back : as === 'lapsed' && task.question;
  if (stoppedToAsk) {
    task.attempts--;
    return;
  }
  const { free_releases = 0 } = task;
  if (as === 'released' && free_releases < FREE_RELEASES) {
    task.free_releases = free_releases + 1;
    task.attempts--;
    return;
  }
  run.failure ??= failure;
  // What a failed check printed is of more use to the next attempt than word of a lapse.
  if (failure && (failure.output || !task.last_failure?.output))
    task.last_failure = { ...failure, at: turn.now };
  stopIfOutOfAttempts(turn, task);
  if (failure || task.review) notifyAuthor(turn, task, 'failed');
}

export function stopIfOutOfAttempts(turn: BoardTransaction, task: Task): void {
  if (task.attempts >= turn.rules.max_attempts) sendToReview(turn, task, 'out_of_attempts');
}

/** Takes the task from whoever has it, the owner included. An approved step is only a proposal again. */
export function moveTo(turn: BoardTransaction, task: Task, status: TaskStatus): void {
  endRun(turn, task, 'withdrawn');
  task.status = status;
  task.question = task.review = task.check = task.resumable = task.called_back = undefined;
  if (task.step) task.step.expires_at = undefined;
}

export function sendToReview(turn: BoardTransaction, task: Task, reason: ReviewReason): void {
  moveTo(turn, task, 'review');
  task.review = { reason, since: turn.now };
  task.revision++;
  turn.addEvent(task, 'sent_to_review', RELAY, { note: reason });
  alertReview(turn, task, reason);
}
