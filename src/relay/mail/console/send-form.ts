// Sends the owner's posted letter through the gate, and says what came of it.

import type { Context } from 'hono';
import {
  type FormFields,
  fieldsToConfirm,
  formIdempotencyKey,
  redirectWithFlash,
} from '../../../console/forms.tsx';
import type { Relay } from '../../../platform/context.ts';
import { HTTP_STATUS, Refusal } from '../../../platform/errors.ts';
import { type Language, translate } from '../../../platform/messages.ts';
import { createArgumentParser } from '../../../platform/tools/arguments.ts';
import { isRoom } from '../../access/names.ts';
import { logRefusal } from '../../access/refusal-log.ts';
import type { NewFile } from '../files/send/admit.ts';
import { fingerprintFiles } from '../files/send/sources.ts';
import type { SendResult } from '../results.ts';
import { type Draft, loadRecipientWakeModes } from '../send/address.ts';
import { sendThroughGate } from '../send/gate.ts';
import { MAX_RECIPIENTS, sendLetter } from '../tools.ts';
import { readFormWithFiles } from './file-field.tsx';
import { deliveryMessages, messages } from './write-messages.ts';
import { draftPage, ownerAsCaller } from './write-page.tsx';

const parseArguments = createArgumentParser(sendLetter.input);

export async function sendFromForm(relay: Relay, c: Context): Promise<Response> {
  const [owner, { fields, files }] = [ownerAsCaller(c), await readFormWithFiles(c)];
  const unsentFiles = files.map(({ name }) => name);
  let sent: SendResult;
  let description: string;
  try {
    sent = await sendThroughGate(relay, owner, await toDraft(fields, fields.without_files ? [] : files));
    description = await describeSent(relay, sent, c.var.language);
  } catch (error) {
    const refusal = await logRefusal(relay, owner, sendLetter.name, error);
    c.status(HTTP_STATUS[refusal.code]);
    return draftPage(relay, c, fields, { refusal, unsentFiles });
  }
  const path = `/box/threads/${sent.thread}#${sent.id}`;
  const resendFields = sent.duplicate && fieldsToConfirm(fields, sent.sent_at, relay.clock.now());
  return resendFields
    ? draftPage(relay, c, resendFields, { alreadySentPath: path, unsentFiles })
    : redirectWithFlash(c, description, { to: path });
}

/** An answer marks its letter read, and the earlier ones of its thread. */
async function toDraft(fields: FormFields, attachments: NewFile[]): Promise<Draft> {
  const { subject, body, in_reply_to, redact } = fields;
  const [to, ...cc] = (fields.to ?? '').split(',');
  if (!to) throw new Refusal('invalid_argument', messages.noRecipient);
  if (cc.length >= MAX_RECIPIENTS) throw new Refusal('too_large', messages.tooManyRecipients(MAX_RECIPIENTS));
  const mark_read = Boolean(in_reply_to);
  const files = JSON.stringify(await fingerprintFiles({ attachments }));
  const idempotency_key = formIdempotencyKey({ ...fields, files });
  try {
    const draft = parseArguments({ to, cc, subject, body, in_reply_to, mark_read, redact, idempotency_key });
    return attachments.length > 0 ? { ...draft, attachments } : draft;
  } catch (error) {
    throw error instanceof Refusal ? explainArgument(error) : error;
  }
}

/** The message of an argument's refusal starts with the argument's name. */
function explainArgument(refusal: Refusal): Refusal {
  const [argument] = refusal.message.split(' ', 1);
  const limit = Number(refusal.details.limit);
  if (argument === 'subject') return refusal.withOwnerMessage(messages.subjectTooLong(limit));
  if (argument === 'body')
    return refusal.withOwnerMessage(limit ? messages.bodyTooLarge(limit) : messages.noText);
  return refusal;
}

type Delivery = keyof typeof deliveryMessages;

async function describeSent(relay: Relay, sent: SendResult, language: Language): Promise<string> {
  const t = translate(messages, language);
  if (sent.duplicate) return t.notSentAgain;

  const wakeModeOf = await loadRecipientWakeModes(relay);
  const deliveryOf = ({ to, quiet }: Pick<SendResult, 'to' | 'quiet'>): Delivery => {
    if (isRoom(to)) return wakeModeOf(to) === 'down' ? 'notPosted' : 'posted';
    return quiet ? 'quiet' : wakeModeOf(to);
  };
  const copies = [sent, ...(sent.copies ?? [])];
  const deliveries = [...new Set(copies.map(deliveryOf))].map((delivery) => {
    const names = copies.filter((copy) => deliveryOf(copy) === delivery).map(({ to }) => to);
    return deliveryMessages[delivery](names.join(', '))[language];
  });
  const redacted = sent.redactions ? [t.sentRedacted(sent.redactions.length)] : [];
  return [t.sentTo(copies.map(({ to }) => to)), ...redacted, ...deliveries].join(' ');
}
