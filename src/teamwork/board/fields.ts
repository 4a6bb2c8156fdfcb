// What several of the board's tools take or say, so that each limit stands once.

import { z } from 'zod';
import { textUpTo } from '../../platform/tools/arguments.ts';

export const LIMITS = {
  title: 200,
  description: 20_000,
  note: 2000,
  question: 500,
  options: 10,
  option: 200,
  plan: 10_000,
  outcome: 10_000,
  /** Of artifacts, and of each other list in a receipt. */
  items: 20,
  item: 500,
  uri: 2000,
  next_step: 1000,
  command: 1000,
  output: 8000,
  labels: 10,
  dependencies: 50,
  wait_seconds: 50,
} as const;

export const STATUSES = [
  'todo',
  'doing',
  'review',
  'later',
  'done',
  'dropped',
  'paused',
  'verifying',
  'needs_revision',
] as const;
export type Status = (typeof STATUSES)[number];

/** In the order in which they are offered. */
export const PRIORITIES = ['urgent', 'high', 'normal', 'low'] as const;

export const reads = {
  readOnlyHint: true,
  destructiveHint: false,
  idempotentHint: true,
  openWorldHint: false,
};
export const writes = { ...reads, readOnlyHint: false, idempotentHint: false };

/** Text that says something. */
export function wordsUpTo(limit: number): z.ZodString {
  return textUpTo(limit).refine((text) => text.trim() !== '', 'must not be empty');
}

export const id = textUpTo(100).trim().toLowerCase();
export const name = textUpTo(100);

export const label = z
  .string()
  .trim()
  .toLowerCase()
  .refine((text) => /^[a-z0-9][a-z0-9_-]{0,39}$/.test(text), 'must be up to 40 letters, digits, - and _');

export const commit = z
  .string()
  .trim()
  .toLowerCase()
  .refine((text) => /^[0-9a-f]{40}(?:[0-9a-f]{24})?$/.test(text), "must be a git commit's full SHA");

/** What every write of a run shows. */
export const lease = { id, run_id: id, lease_token: textUpTo(200).trim() };

export const note = textUpTo(LIMITS.note).optional().describe(`Up to ${LIMITS.note} characters.`);
export const redact = z.boolean().optional().describe('Remove secrets instead of refusing.');
export const idempotencyKey = textUpTo(256).optional();
export const waitSeconds = z.int().min(0).max(LIMITS.wait_seconds).optional();

/** Any other number in an argument is whole, and is refused in those words. */
export const quantity = z
  .number({ error: ({ code }) => (code === 'invalid_type' ? 'must be a number' : undefined) })
  .min(0);
export const dollars = quantity.max(1_000_000);

export const time = z.string().meta({ format: 'date-time' });
export const count = z.int().min(0);
export const redactions = z.array(z.object({ kind: z.string(), field: z.string() })).optional();
