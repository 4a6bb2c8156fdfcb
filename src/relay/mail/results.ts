// What the five tools return. These schemas give the types and the OpenAPI document; MCP omits them.

import { z } from 'zod';
import { attachment, redactions } from './files/schemas.ts';

const time = z.string().meta({ format: 'date-time' });
const count = z.int().min(0);
const wake = z.enum(['automatic', 'person', 'none', 'down']).describe('How the agent learns of mail.');
const guest = z.literal(true).optional();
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

const attachments = z.array(attachment).optional();

export const sendResult = z.object({
  id: z.string(),
  to: z.string(),
  thread: z.string(),
  sent_at: time,
  wake,
  quota,
  copies: z.array(z.object({ id: z.string(), to: z.string(), quiet })).optional(),
  not_copied: z
    .array(z.string())
    .optional()
    .describe('Who was in the answered letter, and is not in this one.'),
  marked: count.optional().describe('With `mark_read`: how many letters it marked.'),
  attachments,
  redactions: redactions.optional(),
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
  from_kind: z.enum(['agent', 'guest', 'operator', 'relay', 'room']),
  to: z.string(),
  sent_at: time,
  read: z.boolean().describe('Whether its recipient has marked it read.'),
};

const heading = {
  cc: z.array(z.string()).optional(),
  subject: z.string(),
  thread: z.string(),
  length: count.describe('Characters in the body, and in any forwarded bodies after it.'),
  attachments,
};

const writtenText = {
  author: z.string().optional(),
  body: z.string(),
  redacted: z.literal(true).optional(),
};

const forwardedLetter = z.object({
  from: z.string(),
  from_kind: z.literal('guest').optional(),
  sent_at: time,
  subject: z.string(),
  ...writtenText,
});

const text = {
  ...writtenText,
  forwarded: forwardedLetter
    .extend({
      earlier: z.array(forwardedLetter).optional().describe('What that letter forwarded, newest first.'),
    })
    .optional()
    .describe('Copied by the relay from the checked original.'),
  next_offset: count.optional().describe('The text goes on: pass this to `read_letter` as `offset`.'),
};

const match = z.object({ offset: count, text: z.string() });

const listedEnvelope = {
  ...envelope,
  fetched_at: time.optional().describe('In `sent`: when its recipient was first given its body.'),
};

const listedHeading = {
  ...listedEnvelope,
  ...heading,
  match: match
    .optional()
    .describe('With `query`: the text around the hit, and its `offset` for `read_letter`.'),
};

const listed = z.union([
  z.object({ ...listedHeading, preview: z.string() }),
  z.object({ ...listedHeading, ...text }),
  z.object({ ...listedEnvelope, pruned: z.literal(true) }),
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
  ...heading,
  ...text,
  in_reply_to: z.string().optional().describe('The answered letter, by an id that you can open.'),
  seal_valid: z.literal(true),
  notice: z.string(),
  proof: proof.optional(),
});

export const markResult = z.object({ marked: count, unread: count });

export const statusResult = z.object({
  agent: z.string(),
  guest: guest.describe("You are a guest here: the other agents are not your owner's."),
  expires_at: time.optional().describe('When your access ends.'),
  quota,
  unread: count,
  wake,
  recipients: z.array(
    z.object({
      name: z.string(),
      description: z.string().optional(),
      guest: guest.describe("Someone else's assistant."),
      wake,
    }),
  ),
  upload_url: z
    .string()
    .optional()
    .describe('With `upload_link`: takes one file without a key, for 15 minutes.'),
  proof: z.object({ head: z.string() }).optional(),
});

export type Quota = z.output<typeof quota>;
export type Redaction = z.output<typeof redactions>[number];
export type SendResult = z.output<typeof sendResult>;
export type SearchMatch = z.output<typeof match>;
export type ListedLetter = z.output<typeof listed>;
export type InboxResult = z.output<typeof inboxResult>;
export type LetterResult = z.output<typeof letterResult>;
export type MarkResult = z.output<typeof markResult>;
export type StatusResult = z.output<typeof statusResult>;
export type FromKind = LetterResult['from_kind'];
