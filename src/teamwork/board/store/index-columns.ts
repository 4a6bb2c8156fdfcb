// The index columns of tasks and runs, all derived from the stored document. Most are null unless the task is in the
// state that they index, so a query for live work reads no finished task.

import { MINUTE, utcDate } from '../../../platform/clock.ts';
import type { Tables } from '../../../platform/store/store.ts';
import { PRIORITIES } from '../fields.ts';
import { isNewestOccurrence } from '../schedules/schedule.ts';
import type { MacedDocument } from '../tables.ts';
import {
  approvedStep,
  authorsOf,
  finishedAt,
  isFinished,
  isStartable,
  isUnclaimed,
  lacksPlan,
  liveRun,
  type Run,
  reservedFor,
  type Task,
} from '../task.ts';

/** In a column that names an agent: any agent. */
export const ANYONE = '';

/** In `repeat_at`: a schedule whose last occurrence is open. */
export const NOT_DUE = Number.MAX_SAFE_INTEGER;

export const REMIND_AFTER_MS = 20 * MINUTE;
export const DEFAULT_REVIEW_MINUTES = 3;
const QUESTION_MINUTES = 2;

/** The columns of a task that is in no queue. */
export const NULL_INDEX_COLUMNS = {
  holder: null,
  called_back: null,
  ready_for: null,
  due_for: null,
  due_at: null,
  waiting_since: null,
  waiting_minutes: null,
  waiting_agent: null,
  queue: null,
  wake_at: null,
  repeat_at: null,
  deadline: null,
  finished_at: null,
};

export function taskColumns(task: Task): Omit<Tables['tasks'], keyof MacedDocument> {
  const { id, number, status, created_by, created_at, due_at, question, review } = task;
  const holder = liveRun(task)?.agent;
  const waiting = status === 'later' ? undefined : (question ?? review);
  const reviewMinutes = task.review_minutes ?? DEFAULT_REVIEW_MINUTES;
  return {
    id,
    number,
    status,
    rank: PRIORITIES.indexOf(task.priority ?? 'normal'),
    created_by,
    created_at,
    assignee: task.assignee ?? null,
    parent: task.parent ?? null,
    idempotency: task.marks?.idempotency ?? null,
    ...NULL_INDEX_COLUMNS,
    deadline: due_at ? Date.parse(due_at) : null,
    finished_at: finishedAt(task) ?? null,
    holder: holder ?? null,
    called_back: (isUnclaimed(task) && task.called_back) || null,
    ready_for: isStartable(task) ? (reservedFor(task) ?? ANYONE) : null,
    queue: queueOf(task) ?? null,
    wake_at: wakeAt(task) ?? null,
    ...(isNewestOccurrence(task) && { repeat_at: (isFinished(task) && task.schedule?.due_at) || NOT_DUE }),
    ...(due_at &&
      (holder || isUnclaimed(task)) && {
        due_for: holder ?? reservedFor(task) ?? ANYONE,
        due_at: Date.parse(due_at),
      }),
    ...(waiting && {
      waiting_since: waiting.since,
      waiting_minutes: question?.kind === 'question' ? QUESTION_MINUTES : reviewMinutes,
      waiting_agent: question?.asked_by ?? task.run?.agent ?? created_by,
    }),
  };
}

/** A worker's command can do nothing about an open question, a missing plan or an unfinished subtask. */
export function awaitsWorker(task: Task): boolean {
  return isStartable(task) && !task.question && !lacksPlan(task) && task.open_subtasks === 0;
}

/** All tasks in one queue fit the same workers or checkers, so testing the first is enough. */
function queueOf(task: Task): string | undefined {
  const { check, project, required_labels = [], kind } = task;
  if (check && !check.claim) return JSON.stringify([check.kind, project, check.implementers, check.vendor]);
  if (!awaitsWorker(task)) return undefined;
  const exempt = approvedStep(task) !== undefined;
  return JSON.stringify([
    authorsOf(task).join(),
    reservedFor(task),
    required_labels.toSorted(),
    kind,
    exempt,
  ]);
}

/** When `applyTimeouts` next has something to do. */
function wakeAt(task: Task): number | undefined {
  const { question, check } = task;
  const instants = [
    liveRun(task)?.expires_at,
    question && !question.reminded && task.status !== 'later' ? question.since + REMIND_AFTER_MS : undefined,
    isUnclaimed(task) ? task.step?.expires_at : undefined,
    task.deferred && !isFinished(task) ? Date.parse(task.not_before ?? '') : undefined,
    check?.deadline,
    check?.claim?.until,
  ].filter((instant) => instant !== undefined);
  return instants.length > 0 ? Math.min(...instants) : undefined;
}

export function runColumns(run: Run): Omit<Tables['task_runs'], keyof MacedDocument> {
  const { id, generation, task_id, number, invocation } = run;
  return {
    id,
    generation,
    task_id,
    number,
    ended_at: run.ended?.at ?? null,
    has_receipt: run.receipt ? 1 : 0,
    day: invocation ? utcDate(run.started_at) : null,
    model: invocation?.model ?? null,
    cost_state: invocation?.cost.state ?? null,
    micros: invocation?.cost.micros ?? null,
  };
}
