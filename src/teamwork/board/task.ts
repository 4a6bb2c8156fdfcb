// A task as it is stored: one document, with its latest run inside. Instants are Unix milliseconds, and money is in
// millionths of a dollar. Released versions have stored these shapes, so fields may only be added.

import type { z } from 'zod';
import type { IdempotencyHashes } from '../../platform/idempotency.ts';
import type { EDITABLE_FIELDS, TaskStatus } from './fields.ts';
import type { TaskQuestion, TaskReceipt, TaskView } from './results.ts';
import type { CheckKind, Evidence, InvocationView, RunCost, RunView } from './run-results.ts';
import type { createTask } from './tools.ts';

/** What its author asked for. */
export interface TaskRequest extends Omit<z.output<typeof createTask.input>, 'redact' | 'idempotency_key'> {
  created_by: string;
  decision_id?: string;
}

export type ReviewReason = NonNullable<TaskView['review_reason']>;

export interface Task extends TaskRequest {
  id: string;
  /** Counts up from 1 for the whole board. */
  number: number;
  /** Changed only by `transition`, in transitions.ts. */
  readonly status: TaskStatus;
  created_at: number;
  updated_at: number;
  /** How many entries its history has. */
  events: number;
  /** Set if it was created with an idempotency key. */
  marks?: IdempotencyHashes;

  /** The decision that has replaced `decision_id`. */
  superseded_by?: string;

  /** Who last wrote a field, where that was not the task's author. */
  edited_by?: { title?: string; description?: string };
  comments?: { by: string; text: string; at: number }[];
  /** Set until `not_before` has come. */
  deferred?: true;
  /** With `repeat`: when the next occurrence is due, or its id once it is made. */
  schedule?: { due_at?: number; next?: string; stopped_at?: number };
  /** With `repeat`: how long after its time each later occurrence is due. */
  due_after_ms?: number;
  /** Set if its last change of status can be taken back. */
  previous?: PreviousState;

  /** When it was first claimed, or got its first subtask. */
  begun_at?: number;
  /** When it was last done or dropped. Version 0.2.0 did not note it. */
  finished_at?: number;
  run?: Run;
  implementers?: string[];
  /** The run that a pause ended. If the same agent starts the task again, the new run uses this id and generation. */
  resumable?: Pick<Run, 'id' | 'agent' | 'generation'>;
  /** Claims by workers, and failed checks of other agents' work, since the owner last restarted the task. */
  attempts: number;
  /** How many times a worker has released the task without using an attempt, since the owner last restarted it. */
  free_releases?: number;
  /** The cost of its ended runs since the owner last restarted the task. */
  spent: number;
  blocked_by: string[];
  open_subtasks: number;
  /** The agents that added a subtask since `open_subtasks` was last 0. They are notified when it returns to 0. */
  subtask_authors?: string[];

  /** What the task needs from the owner. At most one of `question` and `review` is set. */
  question?: Omit<TaskQuestion, 'asked_at'> & { since: number; reminded?: true };
  review?: { reason: ReviewReason; since: number };
  /**
   * Incremented at each question, review or decision. The owner's decision carries it, so a stale one can be
   * detected.
   */
  revision: number;
  /** A MAC of the owner's last decision and the revision it was made on, by which a repeat is recognised. */
  last_decision?: string;

  answers: { question: string; answer: string; at: number }[];
  rework_notes: { about: 'work' | 'plan'; note: string; at: number }[];
  plan?: { text: string; approved_at: number };
  /** The latest receipt's next step. With `expires_at`, the owner has approved it. */
  step?: { text: string; agent: string; expires_at?: number };
  last_failure?: RunFailure & { at: number };
  /** The agent that must be told of an answer, an approval or a failed check, and has not yet seen it. */
  called_back?: string;

  check?: PendingCheck;
  /** The commit that passed its checks, until another is handed in or the owner sends the work back. */
  verified_commit?: string;
  /** A commit of the default branch that holds its work. */
  landed?: { commit: string; at: number };
}

/** What a change of status replaced, and who made it when. */
export interface PreviousState
  extends Pick<
    Task,
    'status' | 'question' | 'review' | 'check' | 'step' | 'called_back' | 'attempts' | 'spent' | 'previous'
  > {
  by: string;
  at: number;
}

export type RunEnding = NonNullable<RunView['ended_as']>;
export type RunFailure = NonNullable<RunView['failure']>;

export interface PendingCheck {
  id: string;
  kind: CheckKind;
  commit: string;
  /** Every agent that has had a run of the task. */
  implementers: string[];
  /** The vendor of the agent that handed the commit in. */
  vendor?: string;
  deadline: number;
  claim?: { agent: string; until: number; idempotency?: string };
}

/** One agent's hold on a task. A pause ends it, and a resume begins its next generation. */
export interface Run {
  id: string;
  generation: number;
  task_id: string;
  /** The number of its `started` event in the task's history. */
  number: number;
  agent: string;
  epoch: number;
  idempotency?: string;
  started_at: number;
  expires_at: number;
  last_contact_at: number;
  /** How often its agent should report. */
  contact_every: number;
  ended?: { at: number; as: RunEnding; by?: string };
  /** Of a worker's run: the authors whose words its command may be given. */
  accept_from?: string[];
  /** The task's fields that were edited since whoever does the work last heard of them. */
  unseen_edits?: (typeof EDITABLE_FIELDS)[number][];
  notes: { at: number; note: string }[];
  receipt?: Omit<TaskReceipt, 'run_id' | 'agent' | 'completed_at' | 'verification'>;
  evidence?: Evidence[];
  /** Set once every check that the task asks for has passed. */
  verified?: true;
  /** Set if its commit had already been verified for another task. */
  commit_reused?: true;
  failure?: RunFailure;

  invocation?: Invocation;
  sighting?: ProcessReport;
  last_active_at?: number;
  stalled?: true;
}

/** A worker's use of a model for one run. */
export interface Invocation extends Omit<InvocationView, 'cost'> {
  cost: { state: RunCost['state']; micros?: number };
}

/** What a worker last reported of its command's process. */
export interface ProcessReport extends Omit<RunView['activity'], 'state' | 'last_active_at'> {
  at: number;
  process?: 'alive' | 'exited';
  exit_code?: number;
  signal?: string;
  active?: boolean;
}

export function liveRun({ run }: Task): Run | undefined {
  return run?.ended ? undefined : run;
}

/** Sets `begun_at` once. A task begun under version 0.2.0 lacks the field, and gets `created_at`. */
export function markBegun(task: Task, now: number): void {
  task.begun_at ??= task.run || task.open_subtasks > 0 ? task.created_at : now;
}

export function isFinished({ status }: Task): boolean {
  return status === 'done' || status === 'dropped';
}

/** Its receipt is in, and it needs only a check or the owner's acceptance to be `done`. */
export function isHandedIn({ status, run }: Task): boolean {
  return ['verifying', 'review', 'later'].includes(status) && run?.receipt !== undefined;
}

/** Its title or description has changed since whoever did the work last heard of them. */
export function missedRewording({ unseen_edits = [] }: Run): boolean {
  return unseen_edits.some((field) => field === 'title' || field === 'description');
}

export function isUnclaimed({ status }: Task): boolean {
  return status === 'todo' || status === 'needs_revision';
}

export function isStartable(task: Task): boolean {
  return isUnclaimed(task) && task.blocked_by.length === 0 && !task.deferred;
}

export function setNotBefore(task: Task, not_before: string | undefined, now: number): void {
  task.not_before = not_before;
  task.deferred = (not_before !== undefined && Date.parse(not_before) > now) || undefined;
}

/** The agents that it is assigned to, or that hold it or have worked on it. */
export function agentsOf({ assignee, run, implementers = [] }: Task): string[] {
  return [assignee, run?.agent, ...implementers].filter((name) => name !== undefined);
}

export function finishedAt(task: Task): number | undefined {
  return isFinished(task) ? (task.finished_at ?? task.updated_at) : undefined;
}

/** Everyone whose words are in its title and description. */
export function authorsOf({ created_by, edited_by }: Task): string[] {
  return [...new Set([created_by, edited_by?.title ?? created_by, edited_by?.description ?? created_by])];
}

export function approvedStep({ step }: Task): Required<NonNullable<Task['step']>> | undefined {
  return step?.expires_at === undefined ? undefined : { ...step, expires_at: step.expires_at };
}

/** The only agent that may start it, if there is one. */
export function reservedFor(task: Task): string | undefined {
  return approvedStep(task)?.agent ?? task.assignee;
}

/** A subtask or a worker's task that someone other than its author is doing. The author gets more notices. */
export function isDelegated({ run, parent, created_by }: Task): boolean {
  return Boolean(run?.invocation ?? parent) && run?.agent !== created_by;
}

export function lacksPlan({ needs_plan, plan }: Pick<Task, 'needs_plan' | 'plan'>): boolean {
  return Boolean(needs_plan) && !plan;
}

/** Only the latest entries of a list are kept in the document. The history has them all. */
export function appendCapped<Item>(list: Item[], item: Item): void {
  if (list.push(item) > 20) list.shift();
}
