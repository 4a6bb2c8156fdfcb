// A run as it is shown: its four states, the model that was invoked, and the evidence of its checks.
// A figure that nobody reported is left out, and a state that nobody reported is `unknown`.

import { z } from 'zod';
import { count, time } from './fields.ts';

const runStatus = z.object({
  process: z.object({
    state: z.enum(['alive', 'exited', 'unknown']),
    exit_code: z.int().optional(),
    signal: z.string().optional(),
  }),
  activity: z.object({
    state: z.enum(['active', 'quiet', 'stalled', 'unknown']),
    last_active_at: time.optional(),
    children: count.optional(),
    cpu_seconds: z.number().optional(),
    files_changed: count.optional(),
    head_moved: z.boolean().optional(),
  }),
  transport: z.object({
    state: z.enum(['in_contact', 'silent', 'closed', 'unknown']),
    last_contact_at: time.optional(),
  }),
  gate: z.object({ state: z.enum(['verified', 'failed', 'unknown']) }),
});

const cost = z.object({
  state: z.enum(['reserved', 'estimated', 'measured', 'unknown']),
  usd: z.number().optional(),
});

const invocation = z.object({
  worker: z.string().optional().describe("Absent where a worker's key used start_task."),
  vendor: z.string().optional(),
  model: z.string().optional(),
  reason: z.string().describe('Why this model got the task.'),
  cost,
  input_tokens: count.optional(),
  cached_input_tokens: count.optional(),
  output_tokens: count.optional(),
});

export const CHECK_KINDS = ['verify', 'review', 'land'] as const;

export const failure = z.object({
  reason: z.string(),
  output: z.string().optional(),
  code: z
    .enum(['merge_conflict', 'fails_when_merged'])
    .optional()
    .describe('The next run should first merge the default branch and the commits that the task builds on.'),
});

export const evidence = z.object({
  check_id: z.string(),
  kind: z.enum(CHECK_KINDS),
  result: z.enum(['passed', 'failed', 'unknown']),
  checker: z.string(),
  vendor: z.string().optional(),
  project: z.string().optional(),
  commit: z.string(),
  checked_at: time,
  command: z.string().optional(),
  exit_code: z.int().optional(),
  landed_commit: z.string().optional(),
  output: z.string(),
  seal: z.string().describe("The relay's signature on all of this, as a JWS of the type evidence+jwt."),
});

export const runView = z.object({
  run_id: z.string(),
  generation: count,
  agent: z.string(),
  started_at: time,
  ended_at: time.optional(),
  ended_as: z
    .enum(['completed', 'released', 'failed', 'lapsed', 'paused', 'withdrawn', 'over_budget', 'taken_up'])
    .optional(),
  failure: failure.optional(),
  notes: z
    .array(z.object({ at: time, note: z.string() }))
    .describe("Of another agent's run, only the latest."),
  ...runStatus.shape,
  invocation: invocation.optional(),
  evidence: z.array(evidence).optional(),
});

export type RunStatus = z.output<typeof runStatus>;
export type RunCost = z.output<typeof cost>;
export type InvocationView = z.output<typeof invocation>;
export type CheckKind = (typeof CHECK_KINDS)[number];
export type Evidence = z.output<typeof evidence>;
export type RunView = z.output<typeof runView>;
