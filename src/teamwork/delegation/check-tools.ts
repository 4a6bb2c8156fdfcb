// The `verifier` toolset: running a project's verification on a commit, or reviewing another vendor's.

import { z } from 'zod';
import { textUpTo } from '../../platform/tools/arguments.ts';
import type { ToolDeclaration } from '../../platform/tools/tool.ts';
import {
  commit,
  id,
  idempotencyKey,
  LIMITS,
  label,
  STATUSES,
  time,
  waitSeconds,
  writes,
} from '../board/fields.ts';
import { CHECK_KINDS, evidence } from '../board/runs.ts';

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
  deadline: time.describe('After this the task goes to the owner, and a report is refused.'),
  renew_every_seconds: z.number().describe('How often to call renew_check while you check.'),
  title: z.string(),
  description: z.string().optional(),
  outcome: z.string().describe("The implementer's own words."),
  notice: z.string(),
});

export type Check = z.output<typeof check>;

export const claimCheck = {
  name: 'claim_check',
  title: 'Claim the next check',
  toolset: 'verifier',
  description:
    "Get a commit to check. You never get your own work, nor for review your own vendor's. If you neither renew nor report, it is offered again after the board's lease.",
  input: z.object({
    kind: z
      .enum(CHECK_KINDS)
      .describe("verify: run the project's command. review: read the change and judge it."),
    projects: z.array(label).max(100).optional().describe('Only these. Left out, any.'),
    wait_seconds: waitSeconds.describe('If there is nothing to check, wait this long.'),
    idempotency_key: idempotencyKey.describe('A repeat with the same key gets the same check.'),
  }),
  output: z.object({ check: check.optional(), warning: z.string().optional() }),
  annotations: writes,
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
  annotations: { ...writes, idempotentHint: true },
  route: { method: 'POST', path: '/v1/tasks/{id}/check/renew' },
} satisfies ToolDeclaration;

export const reportCheck = {
  name: 'report_check',
  title: 'Report a check',
  toolset: 'verifier',
  description:
    'Give exit_code for a verification, or verdict for a review. With neither, the check could not run: it is unknown, and the task goes to the owner. Safe to repeat.',
  input: z.object({
    id,
    check_id: id,
    commit: commit.describe('The commit that you checked.'),
    command: textUpTo(LIMITS.command).optional(),
    exit_code: z.int().optional(),
    verdict: z.enum(['approve', 'reject']).optional(),
    commit_too_old: z
      .boolean()
      .optional()
      .describe('It fails by its committer date: see not_before and begun_at.'),
    output: textUpTo(LIMITS.output)
      .optional()
      .describe(`What was printed, or your reasons. Up to ${LIMITS.output} characters.`),
  }),
  output: z.object({ id: z.string(), status: z.enum(STATUSES), evidence }),
  annotations: { ...writes, idempotentHint: true },
  route: { method: 'POST', path: '/v1/tasks/{id}/check' },
} satisfies ToolDeclaration;
