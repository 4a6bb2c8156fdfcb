// The board's notices to agents and alerts to the owner. Both hold only fixed text, ids and names, because an agent's
// text in them would bypass the mail's gate and reach the owner's chat channels.

import { OPERATOR } from '../../relay/access/names.ts';
import type { Alert } from '../../relay/alerts/raise.ts';
import { alertMessages } from './alert-messages.ts';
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
  alertOwner(board, task, {
    type: 'task.review',
    title: alertMessages.reviewTitle,
    text: alertMessages.review(task.id, reason),
    data: { reason, agent: task.run?.agent },
  });
  if (STUCK_REASONS.includes(reason)) notifyAuthor(board, task, 'stuck');
  if (reason === 'failed_artifact' && isDelegated(task)) notifyAuthor(board, task, 'check_failed');
}

export function alertQuestion(board: BoardTransaction, task: Task, { kind, asked_by }: Question): void {
  alertOwner(board, task, {
    type: 'task.question',
    title: alertMessages.questionTitle(kind),
    text: alertMessages.question(task.id, kind, asked_by),
    data: { kind, agent: asked_by },
  });
}

export function alertQuestionAgain(board: BoardTransaction, task: Task, { kind, asked_by }: Question): void {
  alertOwner(board, task, {
    type: 'task.question',
    title: alertMessages.questionTitle(kind),
    text: alertMessages.questionAgain(task.id, kind, asked_by),
    data: { kind, agent: asked_by, reminder: true },
  });
}

function alertOwner(
  board: BoardTransaction,
  { id }: Task,
  { text, data, ...alert }: Omit<Alert, 'page'>,
): void {
  board.alert({
    ...alert,
    text: alertMessages.withCommand(text, id),
    page: `/board/${id}`,
    data: { task_id: id, ...data },
  });
}
