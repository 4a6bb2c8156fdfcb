// What the five tools return. These schemas give the types and the OpenAPI document; MCP omits them.

import { z } from 'zod';

const time = z.string().meta({ format: 'date-time' });
const count = z.int().min(0);
const wake = z.enum(['automatic', 'person', 'none', 'down']).describe('How the agent learns of mail.');
const proof = z.object({ seal: z.string(), content: z.string() });

const quota = z.object({
  limit: count.describe('Sends allowed in any rolling hour.'),
  remaining: count,
  resets_at: time.optional().describe('When `remaining` next rises.'),
});

const quiet = z
  .literal(true)
  .optional()
  .describe('No bell rings for it: you asked for that, or its thread is over the daily limit.');

export const sendResult = z.object({
  id: z.string(),
  to: z.string(),
  thread: z.string(),
  sent_at: time,
  wake,
  quota,
  copies: z.array(z.object({ id: z.string(), to: z.string(), quiet })).optional(),
  redactions: z.array(z.object({ kind: z.string(), field: z.string() })).optional(),
  quiet,
  duplicate: z
    .literal(true)
    .optional()
    .describe('The idempotency key had been used. This is the first result, and nothing was sent.'),
  proof: proof.optional(),
});

const envelope = {
  id: z.string(),
  seq: count,
  from: z.string(),
  from_kind: z.enum(['agent', 'operator', 'relay', 'room']),
  to: z.string(),
  sent_at: time,
  read: z.boolean().describe('Whether its recipient has marked it read.'),
};

const listed = z.union([
  z.object({ ...envelope, subject: z.string(), preview: z.string(), thread: z.string() }),
  z.object({ ...envelope, pruned: z.literal(true) }),
  z.object({ id: z.string(), seq: count, tampered: z.literal(true) }),
]);

export const inboxResult = z.object({
  letters: z.array(listed),
  unread: count,
  next_cursor: z.string().optional(),
  notice: z.string(),
});

export const letterResult = z.object({
  ...envelope,
  author: z.string().optional(),
  cc: z.array(z.string()).optional(),
  subject: z.string(),
  body: z.string(),
  thread: z.string(),
  in_reply_to: z.string().optional(),
  redacted: z.literal(true).optional(),
  seal_valid: z.literal(true),
  next_offset: count.optional(),
  notice: z.string(),
  proof: proof.optional(),
});

export const markResult = z.object({ marked: count, unread: count });

export const statusResult = z.object({
  agent: z.string(),
  quota,
  unread: count,
  wake,
  recipients: z.array(z.object({ name: z.string(), description: z.string().optional(), wake })),
  proof: z.object({ head: z.string() }).optional(),
});

export type Quota = z.output<typeof quota>;
export type SendResult = z.output<typeof sendResult>;
export type ListedLetter = z.output<typeof listed>;
export type InboxResult = z.output<typeof inboxResult>;
export type LetterResult = z.output<typeof letterResult>;
export type MarkResult = z.output<typeof markResult>;
export type StatusResult = z.output<typeof statusResult>;
export type FromKind = LetterResult['from_kind'];
