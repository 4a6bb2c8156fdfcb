// Reads an A2A message as the draft of a letter.

import type { Message, Part } from '@a2a-js/sdk';
import { z } from 'zod';
import { Refusal } from '../../platform/errors.ts';
import { createArgumentParser } from '../../platform/tools/arguments.ts';
import type { AttachmentDraft } from '../../relay/mail/files/send/sources.ts';
import type { Draft } from '../../relay/mail/send/address.ts';
import { sendLetter } from '../../relay/mail/tools.ts';

/** It is stored, and shown again to the caller and to nobody else. */
export const callerChosenId = z
  .string()
  .regex(/^[^\p{Cc}\p{Cs}]{0,256}$/u, 'must have at most 256 characters, and no control character');

export const parseMessageIds = createArgumentParser(
  z.object({
    messageId: callerChosenId.min(1),
    contextId: callerChosenId.optional(),
    taskId: z.string().optional(),
  }),
);

const parseFields = createArgumentParser(
  sendLetter.input.pick({ subject: true, body: true, quiet: true, redact: true }),
);

/** A letter needs a body. */
const FILES_ONLY = 'See the attachments.';

/** Text and data parts make the body, unless they have a file name. `words` replace those of the message. */
export function toDraft({ parts, metadata }: Message, words?: { subject: string; body: string }): Draft {
  const attachments = parts.filter(isFile).map(toAttachment);
  const text = parts.flatMap((part) => (isFile(part) ? [] : textOf(part))).join('\n\n');
  const body = text.trim() === '' && attachments.length > 0 ? FILES_ONLY : text;
  const { subject, quiet, redact } = metadata ?? {};
  return { ...parseFields({ subject, body, quiet, redact, ...words }), attachments };
}

function isFile({ content, filename }: Part): boolean {
  return content?.$case === 'raw' || content?.$case === 'url' || filename !== '';
}

function textOf({ content }: Part): string {
  if (content?.value === undefined || content.value === null)
    throw new Refusal('invalid_argument', 'Each part must hold text, data or a file. Nothing was sent.');
  return content.$case === 'data' ? JSON.stringify(content.value) : String(content.value);
}

function toAttachment(part: Part, index: number): AttachmentDraft {
  const { content, filename } = part;
  const name = filename || `file-${index + 1}`;
  if (content?.$case === 'raw') return { name, bytes: content.value };
  return content?.$case === 'url' ? { name, url: String(content.value) } : { name, text: textOf(part) };
}
