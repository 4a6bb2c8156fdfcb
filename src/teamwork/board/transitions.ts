// The state machine of a task. A task is created as `todo`. `Task.status` is read-only, and `transition`
// below is the only code that changes it. A test compares the manual's diagram with the table.

import { OPERATOR, RELAY } from '../../relay/access/names.ts';
import { TASK_STATUSES, type TaskStatus } from './fields.ts';
import { alertReview } from './notifications.ts';
import type { BoardTransaction } from './store/transaction.ts';
import {
  isFinished,
  liveRun,
  type PreviousState,
  type ReviewReason,
  type RunEnding,
  type Task,
} from './task.ts';
import { verificationState } from './views/run-status.ts';

/** The holder is the agent whose run has the task. The owner counts as the author of every task. */
type Role = 'agent' | 'holder' | 'author' | 'anyone' | 'relay' | 'owner';

type Transition = readonly [
  from: readonly TaskStatus[],
  event: string,
  to: TaskStatus | 'unchanged' | 'previous',
  who: Role,
  onlyIf?: (task: Task) => boolean,
];

const UNCLAIMED = ['todo', 'needs_revision'] as const;
const ACTIVE = [...UNCLAIMED, 'doing', 'verifying', 'paused'] as const;
const UNFINISHED = [...ACTIVE, 'review', 'later'] as const;

const noOpenSubtasks = (task: Task) => task.open_subtasks === 0;
/** A task in `later` can be accepted or reworked only if it has a receipt. */
const isReviewable = (task: Task) => task.status === 'review' || task.run?.receipt !== undefined;
const canAccept = (task: Task) => isReviewable(task) && noOpenSubtasks(task);
const failedItsCheck = ({ run }: Task) => run !== undefined && verificationState(run) === 'failed';
const hasQuestion = (task: Task) => task.question?.kind === 'question';
const hasPlan = (task: Task) => task.question?.kind === 'plan';
const wasDecided = ({ previous }: Task) => previous !== undefined && previous.by !== RELAY;

/** Where two rows have the same event, the first that fits applies. */
export const TRANSITIONS = [
  [UNCLAIMED, 'start', 'doing', 'agent'],
  [['doing'], 'release', 'todo', 'holder'],
  [['doing'], 'fail', 'todo', 'holder'],
  [['doing'], 'lapse', 'todo', 'relay'],
  // After the owner's answer, another conversation of the same agent goes on with the run.
  [
    ['doing'],
    'take_up',
    'unchanged',
    'holder',
    (task) => task.called_back === task.run?.agent && !task.run?.invocation?.worker,
  ],

  // The three transitions to `done`. After `complete_task`, `advanceVerification` picks `complete`, `pass_checks`,
  // `request_check`, `fail_check` or `request_review`.
  [['doing'], 'complete', 'done', 'holder', noOpenSubtasks],
  [['verifying'], 'pass_checks', 'done', 'relay', noOpenSubtasks],
  [['review', 'later'], 'accept', 'done', 'owner', canAccept],

  // In a project that lands its commits, what the owner accepts is done once it has landed.
  [['review', 'later'], 'approve_landing', 'verifying', 'owner', canAccept],
  [['doing', 'verifying'], 'request_check', 'verifying', 'relay'],
  [['doing', 'verifying'], 'fail_check', 'needs_revision', 'relay'],
  [['doing', 'verifying'], 'request_review', 'review', 'relay'],

  // The task cannot go on without the owner. `ReviewReason` lists the causes.
  [[...ACTIVE, 'later'], 'escalate', 'review', 'relay'],
  // Its parent was dropped, or its decision was superseded before a plan was approved.
  [UNFINISHED, 'cancel', 'dropped', 'relay'],

  [TASK_STATUSES, 'comment', 'unchanged', 'anyone'],
  [UNFINISHED, 'edit', 'unchanged', 'author'],
  // An edit has given the task to another agent, put it off, or voided the plan that a worker is carrying out.
  [['doing'], 'withdraw', 'todo', 'author'],
  [UNFINISHED, 'cancel', 'dropped', 'author'],

  [['review', 'later'], 'approve_step', 'todo', 'owner', (task) => isReviewable(task) && !!task.step],
  [['review', 'later'], 'rework', 'todo', 'owner', isReviewable],
  [[...ACTIVE, 'review'], 'later', 'later', 'owner'],
  [UNFINISHED, 'drop', 'dropped', 'owner'],
  [UNFINISHED, 'reopen', 'todo', 'owner'],
  [[...UNCLAIMED, 'doing'], 'pause', 'paused', 'owner'],
  [['paused'], 'resume', 'needs_revision', 'owner', failedItsCheck],
  [['paused'], 'resume', 'todo', 'owner'],

  [UNFINISHED, 'answer', 'unchanged', 'owner', hasQuestion],
  [UNFINISHED, 'approve', 'unchanged', 'owner', (task) => hasPlan(task) && !task.superseded_by],
  [UNFINISHED, 'reject', 'unchanged', 'owner', hasPlan],
  [[...UNCLAIMED, 'review', 'later', 'paused'], 'assign', 'unchanged', 'owner'],

  // `todo` is after `approve_step`, and `verifying` after `approve_landing`. `restore` is for the subtasks and
  // dependents of a task whose drop is undone.
  [['done', 'dropped', 'todo', 'verifying'], 'undo', 'previous', 'owner', wasDecided],
  [['dropped', 'review'], 'restore', 'previous', 'relay', (task) => task.previous !== undefined],
] as const satisfies Transition[];

/** The events of the table, or those that lead to one status. */
export type TransitionEvent<To = unknown> = Extract<(typeof TRANSITIONS)[number], { 2: To }>[1];

export type OwnerEvent = Extract<(typeof TRANSITIONS)[number], { 3: 'owner' }>[1];

/** The `ended.as` that each event gives the live run. Other events give `withdrawn`. */
const RUN_ENDINGS: Partial<Record<TransitionEvent, RunEnding>> = {
  release: 'released',
  fail: 'failed',
  lapse: 'lapsed',
  pause: 'paused',
};

/**
 * These events keep the task's open question and approved step. Other status changes clear both, and also
 * `review`, `check`, `resumable` and `called_back`.
 */
const KEEPS_PENDING: TransitionEvent[] = ['start', 'release', 'fail', 'lapse', 'withdraw', 'pause', 'resume'];

/** These events note what they replace, for `undo` and `restore`. */
const REVERSIBLE: TransitionEvent[] = [
  'accept',
  'approve_step',
  'approve_landing',
  'drop',
  'cancel',
  'escalate',
];

function findTransition(task: Task, wanted: TransitionEvent, by?: string): Transition | undefined {
  return TRANSITIONS.find(
    ([from, event, , who, onlyIf]: Transition) =>
      event === wanted &&
      from.includes(task.status) &&
      (by === undefined || hasRole(task, by, who)) &&
      (onlyIf?.(task) ?? true),
  );
}

export function canTransition(task: Task, event: TransitionEvent): boolean {
  return findTransition(task, event) !== undefined;
}

/**
 * `by` is an agent's name, OPERATOR or RELAY. Callers refuse a bad request first, so a transition that is not
 * in the table is a bug. For `done` and `dropped`, call `markDone` or `dropTask`, which also release the
 * tasks that wait for this one.
 */
export function transition(board: BoardTransaction, task: Task, event: TransitionEvent, by: string): void {
  const [, , to] = findTransition(task, event, by) ?? [];
  if (!to) throw new Error(`No transition lets ${by} ${event} a task that is ${task.status}.`);
  if (to === 'unchanged') return;
  if (to === 'previous') {
    restorePrevious(task);
    return;
  }

  endRun(board, task, RUN_ENDINGS[event] ?? 'withdrawn', by);
  const { status, question, review, check, step, called_back, attempts, spent } = task;
  const replaced = {
    status,
    question,
    review,
    check,
    step: step && { ...step },
    called_back,
    attempts,
    spent,
    // An undone drop can lead back to a review that is itself yet to be restored.
    previous: status === 'review' ? task.previous : undefined,
  };
  task.previous = REVERSIBLE.includes(event) ? { ...replaced, by, at: board.now } : undefined;
  (task as { status: TaskStatus }).status = to;
  if (isFinished(task)) task.finished_at = board.now;
  if (KEEPS_PENDING.includes(event)) return;
  task.question = task.review = task.check = task.resumable = task.called_back = undefined;
  if (task.step) task.step.expires_at = undefined;
  // A task that is put off keeps its question, and asks it again when it is reopened.
  if (to === 'later' || (status === 'later' && event === 'reopen')) task.question = question;
}

/** A run that has ended stays ended, so a task that was being done is free again. */
function restorePrevious(task: Task): void {
  const { by: _by, at: _at, status, ...fields } = task.previous as PreviousState;
  const absent = {
    question: undefined,
    review: undefined,
    check: undefined,
    step: undefined,
    called_back: undefined,
    previous: undefined,
  };
  Object.assign(task, absent, fields, { status: status === 'doing' ? 'todo' : status });
}

function hasRole({ status, run, created_by }: Task, name: string, role: Role): boolean {
  const roles: Record<Role, boolean> = {
    owner: name === OPERATOR,
    relay: name === RELAY,
    agent: name !== OPERATOR && name !== RELAY,
    holder: status === 'doing' && name === run?.agent,
    author: name === OPERATOR || name === created_by,
    anyone: true,
  };
  return roles[role];
}

export function sendToReview(
  board: BoardTransaction,
  task: Task,
  reason: ReviewReason,
  event: TransitionEvent<'review'> = 'escalate',
): void {
  transition(board, task, event, RELAY);
  task.review = { reason, since: board.now };
  task.revision++;
  board.addEvent(task, 'sent_to_review', RELAY, { note: reason });
  alertReview(board, task, reason);
}

/** Ends the live run, if there is one. A reserved cost that was never measured is charged as an estimate. */
export function endRun(board: BoardTransaction, task: Task, as: RunEnding, by?: string): void {
  const run = liveRun(task);
  if (!run) return;
  run.ended = { at: board.now, as, by };
  const cost = run.invocation?.cost;
  if (cost?.state === 'reserved') cost.state = 'estimated';
  task.spent += cost?.micros ?? 0;
}
