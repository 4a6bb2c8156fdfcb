// The toolsets `worker` and `verifier`. `worker` has what `waxbell worker` calls besides the board's own tools.

import { z } from 'zod';
import { textUpTo } from '../../platform/tools/arguments.ts';
import type { ToolDeclaration } from '../../platform/tools/tool.ts';
import {
  commit,
  count,
  dollars,
  id,
  idempotencyKey,
  label,
  leaseArguments,
  name,
  nonBlankUpTo,
  quantity,
  TASK_LIMITS,
  TASK_STATUSES,
  time,
  WRITE_ANNOTATIONS,
  waitSeconds,
} from '../board/fields.ts';
import { runReportResult, startResult, taskResult } from '../board/results.ts';
import { CHECK_KINDS, evidence } from '../board/run-results.ts';

/** A worker that the relay has not heard from for this long is offline. */
export const ONLINE_SECONDS = 45;
/** A worker asks for work at least this often, so that it stays online. */
export const POLL_SECONDS = 20;
/** A worker reports on a running command this often, or more often if its lease requires. */
export const REPORT_SECONDS = 5;

export const modelName = z
  .string()
  .trim()
  .toLowerCase()
  .refine(
    (text) => /^[a-z0-9][\w.:/@-]{0,99}$/.test(text),
    'must be up to 100 letters, digits and . : / @ _ -',
  );

export const registerWorker = {
  name: 'register_worker',
  title: 'Register a worker',
  toolset: 'worker',
  description: 'Say what this worker takes. It is online while it asks for work or reports on a run.',
  input: z.object({
    accept_from: z.array(name).min(1).max(50).describe('The authors whose tasks it runs.'),
    labels: z.array(label).max(50).optional(),
    model: modelName.optional().describe("As the owner's settings name it."),
  }),
  output: z.object({ worker_id: z.string(), agent: z.string(), warnings: z.array(z.string()) }),
  annotations: WRITE_ANNOTATIONS,
  route: { method: 'POST', path: '/v1/workers' },
} satisfies ToolDeclaration;

export const unregisterWorker = {
  name: 'unregister_worker',
  title: 'Unregister a worker',
  toolset: 'worker',
  description: 'Go offline, so that no task waits for this worker.',
  input: z.object({ worker_id: id }),
  output: z.object({}),
  annotations: { ...WRITE_ANNOTATIONS, idempotentHint: true },
  route: { method: 'POST', path: '/v1/workers/{worker_id}/unregister' },
} satisfies ToolDeclaration;

export const claimTask = {
  name: 'claim_task',
  title: 'Claim the next task',
  toolset: 'worker',
  description:
    'Claim the next task that fits this worker. The invocation is recorded, its cost reserved and an attempt counted before this returns. After not_found, register again.',
  input: z.object({
    worker_id: id,
    wait_seconds: waitSeconds.describe('If there is no task, wait this long for one.'),
    idempotency_key: idempotencyKey.describe(
      'A repeat with the same key gets the same claim, while it holds.',
    ),
  }),
  output: z.object({ claim: startResult.optional() }),
  annotations: WRITE_ANNOTATIONS,
  route: { method: 'POST', path: '/v1/workers/{worker_id}/claim' },
} satisfies ToolDeclaration;

const amount = count.max(1_000_000_000_000).optional();

export const reportRun = {
  name: 'report_run',
  title: "Report on a run's process",
  toolset: 'worker',
  description: 'Renew the lease, and say what was seen of the process. Leave out whatever could not be seen.',
  input: z.object({
    ...leaseArguments,
    process: z.enum(['alive', 'exited']).optional(),
    exit_code: z.int().optional(),
    signal: label.optional().describe('The signal that ended it, such as sigkill.'),
    active: z.boolean().optional().describe('Whether it has done anything since the last report.'),
    children: amount,
    cpu_seconds: quantity.optional().describe('Of the whole process tree, since it began.'),
    files_changed: amount,
    head_moved: z.boolean().optional(),
    input_tokens: amount,
    cached_input_tokens: amount.describe('The part of input_tokens that was read from a cache.'),
    output_tokens: amount,
    cost_usd: dollars.optional().describe('As the command reported it.'),
  }),
  output: runReportResult,
  annotations: { ...WRITE_ANNOTATIONS, idempotentHint: true },
  route: { method: 'POST', path: '/v1/tasks/{id}/report' },
} satisfies ToolDeclaration;

export type RunReport = z.output<typeof reportRun.input>;

export const failTask = {
  name: 'fail_task',
  title: 'Report a failed attempt',
  toolset: 'worker',
  description:
    "End the run as failed. The task's author is woken, and the task is tried again or goes to the owner.",
  input: z.object({
    ...leaseArguments,
    reason: nonBlankUpTo(TASK_LIMITS.item),
    output: textUpTo(TASK_LIMITS.output).optional().describe('The end of what the command printed.'),
    merge_conflict: z
      .boolean()
      .optional()
      .describe(
        'The commits that the task builds on do not merge. It goes to the owner, and no attempt is spent.',
      ),
  }),
  output: taskResult,
  annotations: WRITE_ANNOTATIONS,
  route: { method: 'POST', path: '/v1/tasks/{id}/fail' },
} satisfies ToolDeclaration;

// The `verifier` toolset: running a project's verification on a commit, or reviewing another vendor's.

const check = z.object({
  id: z.string().describe("The task's."),
  check_id: z.string(),
  kind: z.enum(CHECK_KINDS),
  project: z.string().optional(),
  commit: z.string(),
  not_before: time.describe('When the task was created. Report an older commit as commit_too_old.'),
  begun_at: time.describe(
    'When work on it began. An older commit of the default branch is commit_too_old too.',
  ),
  builds_on: z
    .array(z.string())
    .optional()
    .describe("Its dependencies' commits. It must change something beyond each."),
  deadline: time.describe('After this the task goes to the owner, and a report is refused.'),
  renew_every_seconds: z.number().describe('How often to call renew_check while you check.'),
  title: z.string(),
  description: z.string().optional(),
  outcome: z.string().describe("The implementer's own words."),
  notice: z.string(),
});

export type ClaimedCheck = z.output<typeof check>;

export const claimCheck = {
  name: 'claim_check',
  title: 'Claim the next check',
  toolset: 'verifier',
  description:
    "Get a commit to check. You never get your own work, nor for review your own vendor's. If you neither renew nor report, it is offered again after the board's lease.",
  input: z.object({
    kind: z
      .enum(CHECK_KINDS)
      .describe(
        "verify: run the project's command. review: read the change and judge it. land: merge it with the default branch, run the command on the result, and push that.",
      ),
    projects: z.array(label).max(100).optional().describe('Only these. Left out, any.'),
    wait_seconds: waitSeconds.describe('If there is nothing to check, wait this long.'),
    idempotency_key: idempotencyKey.describe('A repeat with the same key gets the same check.'),
  }),
  output: z.object({ check: check.optional(), warning: z.string().optional() }),
  annotations: WRITE_ANNOTATIONS,
  route: { method: 'POST', path: '/v1/checks/claim' },
} satisfies ToolDeclaration;

export const renewCheck = {
  name: 'renew_check',
  title: 'Renew a check',
  toolset: 'verifier',
  description:
    'Keep a check that takes long from being offered again. Its deadline stays. On lease_lost, stop.',
  input: z.object({ id, check_id: id }),
  output: z.object({}),
  annotations: { ...WRITE_ANNOTATIONS, idempotentHint: true },
  route: { method: 'POST', path: '/v1/tasks/{id}/check/renew' },
} satisfies ToolDeclaration;

export const reportCheck = {
  name: 'report_check',
  title: 'Report a check',
  toolset: 'verifier',
  description:
    'Give exit_code for a verification, verdict for a review, or landed_commit for a landing that was pushed. With none, the check could not run: it is unknown, and the task goes to the owner. Safe to repeat.',
  input: z.object({
    id,
    check_id: id,
    commit: commit.describe('The commit that you checked.'),
    command: textUpTo(TASK_LIMITS.command).optional(),
    exit_code: z.int().optional(),
    verdict: z.enum(['approve', 'reject']).optional(),
    commit_too_old: z
      .boolean()
      .optional()
      .describe('It fails by its committer date (see not_before and begun_at), or changes no file.'),
    landed_commit: commit.optional().describe('The commit of the default branch that now holds it.'),
    merge_conflict: z.boolean().optional().describe('It does not merge with the default branch.'),
    output: textUpTo(TASK_LIMITS.output)
      .optional()
      .describe(`What was printed, or your reasons. Up to ${TASK_LIMITS.output} characters.`),
  }),
  output: z.object({ id: z.string(), status: z.enum(TASK_STATUSES), evidence }),
  annotations: { ...WRITE_ANNOTATIONS, idempotentHint: true },
  route: { method: 'POST', path: '/v1/tasks/{id}/check' },
} satisfies ToolDeclaration;
