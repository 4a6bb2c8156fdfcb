// Limits and schemas that several tools share.

import { z } from 'zod';
import { textUpTo } from '../../platform/tools/arguments.ts';

export const TASK_LIMITS = {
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

export const TASK_STATUSES = [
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
export type TaskStatus = (typeof TASK_STATUSES)[number];

/** Highest first. Tasks are offered to agents in this order. */
export const PRIORITIES = ['urgent', 'high', 'normal', 'low'] as const;

export const EDITABLE_FIELDS = [
  'title',
  'description',
  'due_at',
  'priority',
  'assignee',
  'not_before',
] as const;

export const READ_ANNOTATIONS = {
  readOnlyHint: true,
  destructiveHint: false,
  idempotentHint: true,
  openWorldHint: false,
};
export const WRITE_ANNOTATIONS = { ...READ_ANNOTATIONS, readOnlyHint: false, idempotentHint: false };

export function nonBlankUpTo(limit: number): z.ZodString {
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

/** The arguments by which a caller proves that it holds a task. */
export const leaseArguments = { id, run_id: id, lease_token: textUpTo(200).trim() };

export const note = textUpTo(TASK_LIMITS.note).optional().describe(`Up to ${TASK_LIMITS.note} characters.`);
export const redact = z.boolean().optional().describe('Remove secrets instead of refusing.');
export const idempotencyKey = textUpTo(256).optional();
export const waitSeconds = z.int().min(0).max(TASK_LIMITS.wait_seconds).optional();

/** A number that may have a fraction. The default error message would ask for a whole one. */
export const quantity = z
  .number({ error: ({ code }) => (code === 'invalid_type' ? 'must be a number' : undefined) })
  .min(0);
export const dollars = quantity.max(1_000_000);

export const time = z.string().meta({ format: 'date-time' });
export const count = z.int().min(0);
export const redactions = z.array(z.object({ kind: z.string(), field: z.string() })).optional();

const DATE_PARTS =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d{1,9})?)? ?(?:Z|([+-]\d\d):?(\d\d)?)?)?$/;
const isoDateTime = z.iso.datetime({ offset: true });

/** Thai dates count from 543 BC. Nobody plans a task for the 26th century, so such a year is a Buddhist one. */
export function toGregorian(date: string): string {
  return date.replace(/^2[56]\d\d/, (year) => String(Number(year) - 543));
}

/** ISO 8601, in UTC unless it has a zone. A date alone means `timeOfDay`. */
function dateOrTime(timeOfDay: string) {
  return z.string().transform((written, context) => {
    const [, date = '', minute, seconds = ':00', hours, minutes = '00'] =
      DATE_PARTS.exec(written.trim().toUpperCase()) ?? [];
    const time = `${toGregorian(date)}T${minute ? minute + seconds : timeOfDay}${hours ? `${hours}:${minutes}` : 'Z'}`;
    if (isoDateTime.safeParse(time).success) return new Date(time).toISOString();
    context.addIssue({ code: 'custom', message: 'must be a date or time such as 2026-01-31T17:00:00+07:00' });
    return z.NEVER;
  });
}

export const dueDate = dateOrTime('23:59:59');
export const startDate = dateOrTime('00:00:00');
