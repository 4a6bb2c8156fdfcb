// The board's notices to agents and alerts to the owner. Both hold only fixed text, ids and names, because an agent's
// text in them would bypass the mail's gate and reach the owner's chat channels.

import { consoleUrl } from '../../platform/config/console-url.ts';
import { OPERATOR } from '../../relay/access/names.ts';
import type { BoardTransaction } from './store/transaction.ts';
import { isDelegated, type ReviewReason, type Task } from './task.ts';

type Question = NonNullable<Task['question']>;

const AGENT_NOTICES = {
  assigned: ['Task assigned', 'is assigned to you'],
  unblocked: ['Task ready', 'no longer waits for other tasks'],
  answered: ['Question answered', 'has an answer from your owner'],
  plan_approved: ['Plan approved', 'has had its plan approved by your owner'],
  plan_rejected: ['Plan rejected', 'has had its plan rejected by your owner, with a note'],
  step_approved: ['Step approved', 'has had its next step, and that step alone, approved by your owner'],
  rework: ['Rework', 'was sent back by your owner, with a note'],
  reopened: ['Task reopened', 'was reopened by your owner'],
  resumed: ['Task resumed', 'was resumed by your owner'],
  check_failed: ['Revision needed', 'failed its check and needs revision'],
  lapsed: [
    'Task free again',
    'has a decision from your owner for you, and can be started again now that its lease has lapsed',
  ],
} as const;

export type AgentNotice = keyof typeof AGENT_NOTICES;

export function notifyAgent(board: BoardTransaction, { id }: Task, to: string, notice: AgentNotice): void {
  const [subject, fact] = AGENT_NOTICES[notice];
  board.notify({ to, subject, body: `The task ${id} ${fact}. get_my_work shows it.` });
}

const AUTHOR_NOTICES = {
  failed: ['Attempt failed', 'had a failed attempt'],
  stalled: ['Task stalled', 'has a command that is alive and has done nothing for a long time'],
  asked: ['Question asked', 'waits for your owner to answer a question'],
  check_failed: ['Check failed', 'failed its check'],
  stuck: ['Task sent to review', 'could not go on by itself and waits for your owner'],
  subtasks_finished: ['Subtasks finished', 'has no unfinished subtask left'],
} as const;

/** The author is notified of these events only, and never of progress. */
export function notifyAuthor(
  board: BoardTransaction,
  task: Task,
  notice: keyof typeof AUTHOR_NOTICES,
  to = task.created_by,
): void {
  // The owner already gets an alert for a question or a review.
  if (to === OPERATOR && (task.question || task.review)) return;
  const [subject, fact] = AUTHOR_NOTICES[notice];
  board.notify({
    to,
    subject,
    body: `The task ${task.id} ${fact}. Its status is ${task.status}. get_task shows more.`,
  });
}

export function notifyReviewer(board: BoardTransaction, { id }: Task, to: string): void {
  const body = `The task ${id} waits for a review by another vendor's agent. claim_check with the kind review gets it.`;
  board.notify({ to, subject: 'Review wanted', body });
}

export const REVIEW_REASON_TEXTS: Record<ReviewReason, string> = {
  needs_review: 'it is finished, and was marked for review',
  failed_artifact: 'an artifact in its receipt reports an HTTP error',
  approval_expired: 'its approved step was not done in time',
  out_of_attempts: 'it has used all its attempts',
  over_budget: 'it has passed its budget, or another attempt would',
  dropped_dependency: 'a task that it depends on was dropped',
  check_unknown: 'its check could not run',
  not_checked_in_time: 'no verifier or fit reviewer reported in time',
  open_subtasks: 'it was handed in while a subtask was open',
  superseded: 'the decision that it came from was superseded',
  edited: 'it was edited after its work had begun, or after you had approved it',
  merge_conflict: 'its commits conflict with each other, or with the default branch',
  not_landed: 'its commit is verified, and could not be pushed to the default branch',
};

/** Failures for which the author gets no other notice. */
const STUCK_REASONS: ReviewReason[] = [
  'over_budget',
  'dropped_dependency',
  'check_unknown',
  'not_checked_in_time',
  'superseded',
  'merge_conflict',
  'not_landed',
];

export function alertReview(board: BoardTransaction, task: Task, reason: ReviewReason): void {
  const fact = `The task ${task.id} waits for your review: ${REVIEW_REASON_TEXTS[reason]}.`;
  alertOwner(board, task, 'task.review', fact, { reason, agent: task.run?.agent });
  if (STUCK_REASONS.includes(reason)) notifyAuthor(board, task, 'stuck');
  if (reason === 'failed_artifact' && isDelegated(task)) notifyAuthor(board, task, 'check_failed');
}

export function alertQuestion(board: BoardTransaction, task: Task, { kind, asked_by }: Question): void {
  const fact = `${asked_by} has a ${kind} for you on the task ${task.id}.`;
  alertOwner(board, task, 'task.question', fact, { kind, agent: asked_by });
}

export function alertQuestionAgain(board: BoardTransaction, task: Task, { kind, asked_by }: Question): void {
  const fact = `The ${kind} of ${asked_by} on the task ${task.id} still waits for you.`;
  alertOwner(board, task, 'task.question', fact, { kind, agent: asked_by, reminder: true });
}

function alertOwner(board: BoardTransaction, { id }: Task, type: string, fact: string, data: object): void {
  const url = board.relay.settings.get(consoleUrl);
  const howToView = url ? `Open ${url}/board/${id} or run` : 'To see it, run';
  board.alert({
    type,
    text: `${fact}\n${howToView}: waxbell task show ${id}`,
    data: { task_id: id, ...data },
  });
}
