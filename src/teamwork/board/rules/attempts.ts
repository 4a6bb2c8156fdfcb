// Counts attempts when a run ends without a receipt. Only a worker's run uses up an attempt this way.

import { RELAY } from '../../../relay/access/names.ts';
import { notifyAuthor } from '../notifications.ts';
import type { BoardTransaction } from '../store/transaction.ts';
import type { Run, RunFailure, Task } from '../task.ts';
import { sendToReview, transition } from '../transitions.ts';

/** Without a limit, a worker that is stopped again and again would get the same task for ever. */
const FREE_RELEASES = 10;

/** Returns the task to `todo`. A worker gets its attempt back if it stopped cleanly or to ask a question. */
export function requeueTask(
  board: BoardTransaction,
  task: Task,
  run: Run,
  event: 'release' | 'fail' | 'lapse',
  failure?: RunFailure,
): void {
  transition(board, task, event, event === 'lapse' ? RELAY : run.agent);
  if (!run.invocation) return;
  // `called_back` covers a question that was answered just before the release.
  const stoppedToAsk =
    event === 'release' ? task.question || task.called_back : event === 'lapse' && task.question;
  if (stoppedToAsk) {
    task.attempts--;
    return;
  }
  const { free_releases = 0 } = task;
  if (event === 'release' && free_releases < FREE_RELEASES) {
    task.free_releases = free_releases + 1;
    task.attempts--;
    return;
  }
  run.failure ??= failure;
  // A failed check's output helps the next attempt more than a failure that has none, such as a lapse.
  if (failure && (failure.output || !task.last_failure?.output))
    task.last_failure = { ...failure, at: board.now };
  stopIfOutOfAttempts(board, task);
  if (failure || task.review) notifyAuthor(board, task, 'failed');
}

/** The commits that the task builds on do not merge. Another attempt would fare no better, so none is spent. */
export function stopForConflict(board: BoardTransaction, task: Task, run: Run, failure: RunFailure): void {
  transition(board, task, 'fail', run.agent);
  if (run.invocation) task.attempts--;
  task.last_failure = { ...failure, at: board.now };
  sendToReview(board, task, 'merge_conflict');
}

export function stopIfOutOfAttempts(board: BoardTransaction, task: Task): void {
  if (task.attempts >= board.settings.max_attempts) sendToReview(board, task, 'out_of_attempts');
}
