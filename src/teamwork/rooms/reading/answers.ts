// Turns a listed author's answer into a letter through the gate, or into a notice of why it was refused.

import { SECOND } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { Tx } from '../../../platform/store/store.ts';
import { recordActivity } from '../../../relay/access/activity.ts';
import { RELAY, ROOM_PREFIX } from '../../../relay/access/names.ts';
import { raiseAlert } from '../../../relay/alerts/raise.ts';
import { screenDraft } from '../../../relay/mail/leaks/screen.ts';
import {
  type PreparedLetter,
  prepareLetter,
  refusalOrRethrow,
  storeLetters,
} from '../../../relay/mail/send/gate.ts';
import { BoxFullRefusal } from '../../../relay/mail/send/limits.ts';
import { listRecipients } from '../../../relay/mail/send/recipients.ts';
import type { DiscordChannel } from '../discord/channel.ts';
import { rateLimitError } from '../discord/errors.ts';
import {
  type Addressee,
  addresseesOf,
  answerText,
  type DiscordMessage,
  type DiscordRole,
  isWrittenBy,
  mentionsRole,
  repliedTo,
} from '../discord/message.ts';
import { findLinkedLetter, linkMessage } from '../message-links.ts';
import { type NoticeReason, noticeReasonFor, queueNotice } from '../notices.ts';
import type { Room } from '../settings.ts';
import type { AnswerParts } from './streaming.ts';

/** What reading one room needs. */
export interface ReadingContext {
  relay: Relay;
  room: Room;
  channel: DiscordChannel;
  /** Identifies the relay's own posts. */
  webhookId: string | undefined;
}

/** A letter that is ready to be stored, or the reason why there is none. */
export type PreparedAnswer = PreparedLetter | Refusal | NoticeReason;

const EDITED = 'Edited: this replaces the earlier text';

export function isFromListedAuthor(reading: ReadingContext, message: DiscordMessage): boolean {
  return isWrittenBy(reading.channel.bot.authors, message) && !isOwnPost(reading, message);
}

export async function namesAgent(
  reading: ReadingContext,
  message: DiscordMessage,
  signal: AbortSignal,
): Promise<boolean> {
  const addressees = addresseesOf(message, await rolesFor(reading, [message], signal));
  return (await recipientNames(reading, addressees, 'agents')).length > 0;
}

/** The work that needs no transaction. Undefined for a message that is not meant for an agent. */
export async function prepareAnswer(
  reading: ReadingContext,
  parts: AnswerParts,
  signal: AbortSignal,
): Promise<PreparedAnswer | undefined> {
  const { relay, room, channel } = reading;
  const [message] = parts;
  const roles = await rolesFor(reading, parts, signal);
  const addressees = addresseesOf(message, roles);
  // A message in a thread counts as a reply to the thread's starting message, whose id is the thread's id.
  const inThread = message.channel_id !== channel.bot.channelId;
  const reference = repliedTo(message) ?? (inThread ? message.channel_id : undefined);
  const earlier = reference ? await findLinkedLetter(relay, reference) : undefined;
  const beforeEdit = await findLinkedLetter(relay, message.id);

  // A reply to another author's message joins that letter's thread, but goes only to the agents that it names.
  const asker = earlier?.seal.box.startsWith(ROOM_PREFIX) ? earlier.seal.from : undefined;
  // A reply already has a recipient, so an @name that is no agent's is treated as text.
  const named = await recipientNames(reading, addressees, asker ? 'agents' : 'any typed');
  const [to = beforeEdit?.seal.box, ...cc] = asker ? [asker, ...named] : named;
  if (!to) return whyNoRecipient(reading, message, addressees, signal);

  const body = answerText(parts, roles);
  if (!body) return 'no_text';
  const sender = {
    agent: room.name,
    sendsPerHour: room.sendsPerHour,
    author: await authorOf(reading, message),
  };
  const answered = earlier ?? beforeEdit;
  try {
    // Threaded here and not by the gate, since the post may be from before the room was renamed.
    const thread = answered && (answered.content?.thread ?? answered.stored.thread);
    const draft = { to, cc, body, subject: beforeEdit && EDITED };
    return { ...(await prepareLetter(relay, sender, draft)), thread, in_reply_to: answered?.seal.id };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // A rate limit postpones the message and does not refuse it, so that a backlog arrives whole.
    if (error.code === 'rate_limited')
      throw rateLimitError(Number(error.details.retry_after_seconds) * SECOND);
    return error;
  }
}

/** Runs in the transaction that marks the parts as seen. */
export async function storeAnswer(
  reading: ReadingContext,
  tx: Tx,
  parts: AnswerParts,
  answer: PreparedAnswer,
): Promise<void> {
  const [message] = parts;
  if (typeof answer === 'string' || answer instanceof Refusal) return refuse(reading, tx, message, answer);
  for (const outcome of await storeLetters(reading.relay, tx, [answer])) {
    if (outcome instanceof Refusal) return refuse(reading, tx, message, outcome);
    for (const { id } of parts)
      await linkMessage(reading.relay, tx, id, { id: outcome.receipt.id, box: answer.to });
    if (parts.some(({ attachments }) => attachments.length > 0))
      await queueNotice(tx, reading.room, message, 'files_left');
  }
}

async function refuse(
  reading: ReadingContext,
  tx: Tx,
  message: DiscordMessage,
  reason: Refusal | NoticeReason,
): Promise<void> {
  const now = reading.relay.clock.now();
  const { code, details } = reason instanceof Refusal ? reason : { code: reason, details: {} };
  const findings = 'findings' in details ? (details.findings as { kind: string }[]) : undefined;
  const kinds = findings && [...new Set(findings.map(({ kind }) => kind))];
  await recordActivity(tx, now, {
    event: 'refusal',
    agent: reading.room.name,
    author_id: message.author.id,
    code,
    kinds,
  });
  if (reason instanceof BoxFullRefusal) await raiseAlert(tx, now, reason.alert);
  // No notice for these, or the relay and a bot that answers every notice would loop.
  if (!(message.author.bot && (repliesToNotice(reading, message) || code === 'no_recipient')))
    await queueNotice(tx, reading.room, message, noticeReasonFor(code));
}

/** A mention addresses the agent that has its user's or role's name, unless it mentions a listed author. */
async function recipientNames(
  reading: ReadingContext,
  addressees: Addressee[],
  wanted: 'agents' | 'any typed',
): Promise<string[]> {
  if (addressees.length === 0) return [];
  const known = await listRecipients(reading.relay, { agent: reading.room.name });
  const isAgent = (name: string) => known.some((each) => each.name === name);
  return addressees.flatMap((addressee) => {
    if ('typed' in addressee)
      return wanted === 'any typed' || isAgent(addressee.typed) ? addressee.typed : [];
    if (addressee.userId && reading.channel.bot.authors.includes(addressee.userId)) return [];
    return addressee.names.map((name) => name.toLowerCase()).find(isAgent) ?? [];
  });
}

async function rolesFor(
  reading: ReadingContext,
  parts: DiscordMessage[],
  signal: AbortSignal,
): Promise<DiscordRole[]> {
  return parts.some(mentionsRole) ? reading.channel.roles(signal) : [];
}

/** Undefined, unless the message was meant for the relay: it replies to a post, or mentions the webhook or the bot. */
async function whyNoRecipient(
  reading: ReadingContext,
  message: DiscordMessage,
  addressees: Addressee[],
  signal: AbortSignal,
): Promise<NoticeReason | undefined> {
  if (isOwnPost(reading, message.referenced_message))
    return repliesToNotice(reading, message) ? undefined : 'unknown_post';
  const mentioned = addressees.flatMap((addressee) => ('typed' in addressee ? [] : (addressee.userId ?? [])));
  if (mentioned.length === 0) return undefined;
  const own = [reading.webhookId, await reading.channel.botUserId(signal)];
  return mentioned.some((id) => own.includes(id)) ? 'no_recipient' : undefined;
}

/** The author's label. The id is listed by the owner, but the user chooses the name, so the name is scanned first. */
async function authorOf(
  reading: ReadingContext,
  { author: { id, username } }: DiscordMessage,
): Promise<string> {
  const screened = await screenDraft(reading.relay, { body: username }).catch(refusalOrRethrow);
  const harmless = !(screened instanceof Refusal) && !screened.redactions;
  return username && harmless ? `${username} (${id})` : id;
}

function isOwnPost(reading: ReadingContext, message: DiscordMessage['referenced_message']): boolean {
  return reading.webhookId !== undefined && message?.webhook_id === reading.webhookId;
}

function repliesToNotice(reading: ReadingContext, { referenced_message: answered }: DiscordMessage): boolean {
  return isOwnPost(reading, answered) && answered?.author?.username === RELAY;
}
