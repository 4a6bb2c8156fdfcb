// The `worker` toolset: what `waxbell worker` calls besides the board's own tools.

import { z } from 'zod';
import { textUpTo } from '../../platform/tools/arguments.ts';
import type { ToolDeclaration } from '../../platform/tools/tool.ts';
import {
  count,
  dollars,
  id,
  idempotencyKey,
  LIMITS,
  label,
  lease,
  name,
  quantity,
  waitSeconds,
  wordsUpTo,
  writes,
} from '../board/fields.ts';
import { reportResult, startResult, taskResult } from '../board/results.ts';

/** A worker that the relay has not heard from for this long is offline. */
export const ONLINE_SECONDS = 45;
/** So it asks for work again at least this often, */
export const POLL_SECONDS = 20;
/** and reports on a running command this often, or as its lease asks if that is sooner. */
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
  annotations: writes,
  route: { method: 'POST', path: '/v1/workers' },
} satisfies ToolDeclaration;

export const unregisterWorker = {
  name: 'unregister_worker',
  title: 'Unregister a worker',
  toolset: 'worker',
  description: 'Go offline, so that no task waits for this worker.',
  input: z.object({ worker_id: id }),
  output: z.object({}),
  annotations: { ...writes, idempotentHint: true },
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
  annotations: writes,
  route: { method: 'POST', path: '/v1/workers/{worker_id}/claim' },
} satisfies ToolDeclaration;

const amount = count.max(1_000_000_000_000).optional();

export const reportRun = {
  name: 'report_run',
  title: "Report on a run's process",
  toolset: 'worker',
  description: 'Renew the lease, and say what was seen of the process. Leave out whatever could not be seen.',
  input: z.object({
    ...lease,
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
  output: reportResult,
  annotations: { ...writes, idempotentHint: true },
  route: { method: 'POST', path: '/v1/tasks/{id}/report' },
} satisfies ToolDeclaration;

export const failTask = {
  name: 'fail_task',
  title: 'Report a failed attempt',
  toolset: 'worker',
  description:
    "End the run as failed. The task's author is woken, and the task is tried again or goes to the owner.",
  input: z.object({
    ...lease,
    reason: wordsUpTo(LIMITS.item),
    output: textUpTo(LIMITS.output).optional().describe('The end of what the command printed.'),
  }),
  output: taskResult,
  annotations: writes,
  route: { method: 'POST', path: '/v1/tasks/{id}/fail' },
} satisfies ToolDeclaration;
