// What the board's tools return. These schemas give the types and the OpenAPI document.

import { z } from 'zod';
import { count, PRIORITIES, redactions, TASK_STATUSES, time } from './fields.ts';
import { failure, runView } from './run-results.ts';

const texts = z.array(z.string()).optional();

export const REVIEW_REASONS = [
  'needs_review',
  'failed_artifact',
  'approval_expired',
  'out_of_attempts',
  'over_budget',
  'dropped_dependency',
  'check_unknown',
  'not_checked_in_time',
  'open_subtasks',
  'superseded',
  'edited',
  'merge_conflict',
  'not_landed',
] as const;

export const WAIT_REASONS = [
  'dependency',
  'subtasks',
  'not_before',
  'owner',
  'attempts',
  'budget',
  'check',
  'no_worker',
  'queued',
  'unclaimed',
] as const;

const comment = z.object({ by: z.string(), text: z.string(), at: time });
const comments = z.array(comment).optional().describe("The latest 20. They are their authors' words.");

const question = z.object({
  kind: z.enum(['question', 'plan']),
  text: z.string(),
  options: texts,
  asked_by: z.string(),
  asked_at: time,
});

/** A task in a list. */
const summary = z.object({
  id: z.string(),
  status: z.enum(TASK_STATUSES),
  title: z.string(),
  created_by: z.string(),
  created_at: time,
  updated_at: time,
  priority: z.enum(PRIORITIES),
  assignee: z.string().optional(),
  due_at: time.optional(),
  not_before: time.optional(),
  repeat: z.string().optional(),
  timezone: z.string().optional(),
  held_by: z.string().optional(),
  worked_by: z.string().optional().describe('The agent of its latest run, once that has ended.'),
  run_id: z.string().optional(),
  lease_expires_at: time.optional(),
  note: z.string().optional().describe("The latest run's latest note."),
  waiting_for: z.enum(['answer', 'plan_approval', 'review']).optional().describe('From the owner.'),
  review_reason: z.enum(REVIEW_REASONS).optional(),
  parent: z.string().optional(),
  blocked_by: texts.describe('Those of depends_on that are not done yet.'),
  open_subtasks: count.optional(),
  superseded_by: z.string().optional().describe('The decision that has replaced the one it came from.'),
  stalled: z.literal(true).optional(),
});

/** What an agent needs to know to continue a task: the open question, the owner's decisions and the last failure. */
const guidance = z.object({
  question: question.optional().describe('Still open.'),
  answers: z.array(z.object({ question: z.string(), answer: z.string(), answered_at: time })).optional(),
  rework_notes: z.array(z.object({ about: z.enum(['work', 'plan']), note: z.string(), at: time })).optional(),
  approved_plan: z.object({ plan: z.string(), approved_at: time }).optional(),
  approved_step: z.object({ step: z.string(), agent: z.string(), expires_at: time }).optional(),
  last_failure: failure.extend({ at: time }).optional(),
});

const task = z.object({
  ...summary.shape,
  description: z.string().optional(),
  edited_by: texts.describe('Who, besides its author, wrote its title or description.'),
  needs_review: z.boolean(),
  needs_plan: z.boolean(),
  review_minutes: count,
  decision_id: z.string().optional(),
  depends_on: texts,
  required_labels: texts,
  kind: z.string().optional(),
  project: z.string().optional(),
  cross_vendor_review: z.boolean().optional(),
  landed_commit: z
    .string()
    .optional()
    .describe("A commit of the project's default branch that holds its work."),
  estimated_input_tokens: count.optional(),
  estimated_output_tokens: count.optional(),
  budget_usd: z.number().optional(),
  proposed_step: z.string().optional().describe('What accepting the task would approve.'),
  revision: count.describe('Rises each time something is put to the owner or decided.'),
  attempts: count.optional(),
  generation: count.optional().describe('Of the run that holds it, or that a resume lets go on.'),
  ...guidance.shape,
});

export const taskResult = task.extend({
  redactions,
  duplicate: z.literal(true).optional().describe('This had been done already, and was not done again.'),
  warning: z.string().optional(),
});

const renewed = z.object({
  run_id: z.string(),
  generation: count,
  lease_expires_at: time,
  renew_every_seconds: z.number(),
});

export const leaseResult = z.object({
  ...renewed.shape,
  lease_token: z.string(),
  ...guidance.shape,
  comments,
  edited: z
    .record(z.string(), z.string())
    .optional()
    .describe('The fields that were edited since your last report, as they now are.'),
  redactions,
});
export const runReportResult = leaseResult.extend({
  stop: z
    .literal('over_budget')
    .optional()
    .describe('The run has been ended. End its command, report its exit, and give its output to fail_task.'),
});

const finishedWork = z.object({
  id: z.string(),
  title: z.string(),
  outcome: z.string(),
  commit: z.string().optional(),
  project: z.string().optional(),
});

const claimedTask = task.extend({
  parent_task: z.object({ id: z.string(), title: z.string(), description: z.string().optional() }).optional(),
  dependencies: z
    .array(finishedWork)
    .optional()
    .describe('Those of depends_on that are done. Build on their commits.'),
  subtasks: z.array(finishedWork).optional().describe('Those that are done.'),
});

export const startResult = leaseResult.extend({
  task: claimedTask,
  warning: z.string().optional(),
  budget_left_usd: z.number().optional().describe("What a worker's run may cost before it is stopped."),
  notice: z.string(),
});
export const askResult = task.extend({ redactions, next: z.string() });

const receipt = z.object({
  run_id: z.string(),
  agent: z.string(),
  completed_at: time,
  verification: z
    .enum(['unverified', 'reported', 'verified', 'failed'])
    .describe(
      'reported: it names artifacts, which the relay has not looked at. verified: a verifier passed it.',
    ),
  outcome: z.string(),
  artifacts: z
    .array(z.object({ kind: z.string(), uri: z.string(), http_status: count.optional() }))
    .optional(),
  claims: texts,
  not_done: texts,
  unknowns: texts,
  next_step: z.string().optional(),
  commit: z.string().optional(),
  redactions,
});

const event = z.object({
  at: time,
  event: z.string(),
  by: z.string(),
  run_id: z.string().optional(),
  note: z.string().optional(),
  before: z.record(z.string(), z.string()).optional().describe('Of an edit: what each field was.'),
});

export const taskRecordResult = task.extend({
  comments,
  receipts: z.array(receipt),
  history: z.array(event),
  runs: z.array(runView),
  notice: z.string(),
});

const attention = z.object({
  items: count.describe('Reviews and open questions.'),
  minutes: count,
  max_items: count,
  max_minutes: count,
  oldest_age_seconds: count.optional(),
  full: z.boolean(),
});

const summaries = z.array(summary);
const summariesWithGuidance = z.array(z.object({ ...summary.shape, ...guidance.shape }));

export const workResult = z.object({
  holding: summariesWithGuidance,
  called_back: summariesWithGuidance.describe('Not held now, with an answer, an approval or rework for you.'),
  waiting_on_owner: summaries,
  delegated: z
    .array(
      z.object({
        ...summary.shape,
        wait_reason: z.enum(WAIT_REASONS).optional(),
        why: z.string().optional(),
      }),
    )
    .describe('The oldest 50 unfinished tasks that you created, each with why it waits.'),
  assigned: summaries,
  available: summaries,
  overdue: summaries,
  due_soon: summaries,
  can_start: z.boolean(),
  attention,
  notice: z.string(),
});

export const searchResult = z.object({
  tasks: summaries,
  next_cursor: z.string().optional(),
  notice: z.string(),
});

export const boardResult = z.object({
  counts: z.record(z.enum(TASK_STATUSES), count),
  attention,
  doing: summaries,
  waiting_on_owner: summaries,
  notice: z.string(),
});

export type TaskQuestion = z.output<typeof question>;
export type TaskSummary = z.output<typeof summary>;
export type TaskGuidance = z.output<typeof guidance>;
export type TaskView = z.output<typeof task>;
export type TaskComment = z.output<typeof comment>;
export type FinishedWork = z.output<typeof finishedWork>;
export type ClaimedTask = z.output<typeof claimedTask>;
export type TaskResult = z.output<typeof taskResult>;
export type LeaseResult = z.output<typeof leaseResult>;
export type RunReportResult = z.output<typeof runReportResult>;
export type StartResult = z.output<typeof startResult>;
export type AskResult = z.output<typeof askResult>;
export type TaskReceipt = z.output<typeof receipt>;
export type TaskEvent = z.output<typeof event>;
export type RecordResult = z.output<typeof taskRecordResult>;
export type OwnerQueueState = z.output<typeof attention>;
export type WorkResult = z.output<typeof workResult>;
export type SearchResult = z.output<typeof searchResult>;
export type BoardResult = z.output<typeof boardResult>;
