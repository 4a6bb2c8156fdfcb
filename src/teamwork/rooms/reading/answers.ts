// What becomes of a listed author's answer: a letter through the gate, a notice of why not, or nothing.

import { SECOND } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { Tx } from '../../../platform/store/store.ts';
import { recordActivity } from '../../../relay/access/activity.ts';
import { RELAY, ROOM_PREFIX } from '../../../relay/access/names.ts';
import { raiseAlert } from '../../../relay/alerts/raise.ts';
import { screenDraft } from '../../../relay/mail/leaks/screen.ts';
import { listRecipients } from '../../../relay/mail/send/address.ts';
import {
  catchRefusal,
  type PreparedLetter,
  prepareLetter,
  storeLetters,
} from '../../../relay/mail/send/gate.ts';
import { BoxFullRefusal } from '../../../relay/mail/send/limits.ts';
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

/** A letter that is ready to be stored, or what stands in its way. */
export type PreparedAnswer = PreparedLetter | Refusal | NoticeReason;

const EDITED = 'Edited: this replaces the earlier text';

export class Answers {
  readonly #office: Relay;
  readonly #room: Room;
  readonly #channel: DiscordChannel;
  readonly #webhookId: string | undefined;

  constructor(relay: Relay, room: Room, channel: DiscordChannel, webhookId: string | undefined) {
    this.#office = relay;
    this.#room = room;
    this.#channel = channel;
    this.#webhookId = webhookId;
  }

  isFromListedAuthor(message: DiscordMessage): boolean {
    return isWrittenBy(this.#channel.bot.authors, message) && !this.#isOwn(message);
  }

  async namesAgent(message: DiscordMessage, signal: AbortSignal): Promise<boolean> {
    const calls = addresseesOf(message, await this.#rolesFor([message], signal));
    return (await this.#namesIn(calls, 'agents')).length > 0;
  }

  /** All that needs no lock. Nothing, for talk between people. */
  async prepare(parts: AnswerParts, signal: AbortSignal): Promise<PreparedAnswer | undefined> {
    const [office, room, [message]] = [this.#office, this.#room, parts];
    const roles = await this.#rolesFor(parts, signal);
    const calls = addresseesOf(message, roles);
    // Whatever is said in a thread answers the message on which it was opened, whose id it has.
    const inThread = message.channel_id !== this.#channel.bot.channelId;
    const reference = repliedTo(message) ?? (inThread ? message.channel_id : undefined);
    const earlier = reference ? await findLinkedLetter(office, reference) : undefined;
    const beforeEdit = await findLinkedLetter(office, message.id);

    // A reply to a colleague's message joins its thread too, but goes only to those whom it names.
    const asker = earlier?.seal.box.startsWith(ROOM_PREFIX) ? earlier.seal.from : undefined;
    // A reply has its recipient already, so there any other word after an @ is just text.
    const named = await this.#namesIn(calls, asker ? 'agents' : 'any typed');
    const [to = beforeEdit?.seal.box, ...cc] = asker ? [asker, ...named] : named;
    if (!to) return this.#whyNoRecipient(message, calls, signal);

    const body = answerText(parts, roles);
    if (!body) return 'no_text';
    const sender = {
      agent: room.name,
      sendsPerHour: room.sendsPerHour,
      author: await this.#authorOf(message),
    };
    const answered = earlier ?? beforeEdit;
    try {
      // Threaded here and not by the gate, since the post may be from before the room was renamed.
      const thread = answered && (answered.content?.thread ?? answered.stored.thread);
      const draft = { to, cc, body, subject: beforeEdit && EDITED };
      return { ...(await prepareLetter(office, sender, draft)), thread, in_reply_to: answered?.seal.id };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // A backlog is no flood: it waits.
      if (error.code === 'rate_limited')
        throw rateLimitError(Number(error.details.retry_after_seconds) * SECOND);
      return error;
    }
  }

  /** In the transaction that notes the parts as seen. */
  async store(tx: Tx, parts: AnswerParts, verdict: PreparedAnswer): Promise<void> {
    const [message] = parts;
    if (typeof verdict === 'string' || verdict instanceof Refusal) return this.#refuse(tx, message, verdict);
    for (const outcome of await storeLetters(this.#office, tx, [verdict])) {
      if (outcome instanceof Refusal) return this.#refuse(tx, message, outcome);
      for (const { id } of parts)
        await linkMessage(this.#office, tx, id, { id: outcome.receipt.id, box: verdict.to });
      if (parts.some(({ attachments }) => attachments.length > 0))
        await queueNotice(tx, this.#room, message, 'files_left');
    }
  }

  async #refuse(tx: Tx, message: DiscordMessage, why: Refusal | NoticeReason): Promise<void> {
    const now = this.#office.clock.now();
    const { code, details } = why instanceof Refusal ? why : { code: why, details: {} };
    const findings = 'findings' in details ? (details.findings as { kind: string }[]) : undefined;
    const kinds = findings && [...new Set(findings.map(({ kind }) => kind))];
    await recordActivity(tx, now, {
      event: 'refusal',
      agent: this.#room.name,
      author_id: message.author.id,
      code,
      kinds,
    });
    if (why instanceof BoxFullRefusal) await raiseAlert(tx, now, why.alert);
    // A bot that answers every notice would be answered for ever.
    if (!(message.author.bot && (this.#answersNotice(message) || code === 'no_recipient')))
      await queueNotice(tx, this.#room, message, noticeReasonFor(code));
  }

  /** A mention calls the agent whose name its user or role bears. A listed author is a colleague, whatever its name. */
  async #namesIn(calls: Addressee[], wanted: 'agents' | 'any typed'): Promise<string[]> {
    if (calls.length === 0) return [];
    const known = await listRecipients(this.#office, this.#room.name);
    const isAgent = (name: string) => known.some((each) => each.name === name);
    return calls.flatMap((call) => {
      if ('typed' in call) return wanted === 'any typed' || isAgent(call.typed) ? call.typed : [];
      if (call.userId && this.#channel.bot.authors.includes(call.userId)) return [];
      return call.names.map((name) => name.toLowerCase()).find(isAgent) ?? [];
    });
  }

  async #rolesFor(parts: DiscordMessage[], signal: AbortSignal): Promise<DiscordRole[]> {
    return parts.some(mentionsRole) ? this.#channel.roles(signal) : [];
  }

  /** Nothing, unless the message was meant for the relay: it replies to a post, or mentions the webhook or the bot. */
  async #whyNoRecipient(
    message: DiscordMessage,
    calls: Addressee[],
    signal: AbortSignal,
  ): Promise<NoticeReason | undefined> {
    if (this.#isOwn(message.referenced_message))
      return this.#answersNotice(message) ? undefined : 'unknown_post';
    const mentioned = calls.flatMap((call) => ('typed' in call ? [] : (call.userId ?? [])));
    if (mentioned.length === 0) return undefined;
    const own = [this.#webhookId, await this.#channel.botUserId(signal)];
    return mentioned.some((id) => own.includes(id)) ? 'no_recipient' : undefined;
  }

  /** The id is what the owner listed. The name is its user's own text, and so is scanned like any other. */
  async #authorOf({ author: { id, username } }: DiscordMessage): Promise<string> {
    const screened = await screenDraft(this.#office, { body: username }).catch(catchRefusal);
    const harmless = !(screened instanceof Refusal) && !screened.redactions;
    return username && harmless ? `${username} (${id})` : id;
  }

  /** Whether the relay posted it. */
  #isOwn(message: DiscordMessage['referenced_message']): boolean {
    return this.#webhookId !== undefined && message?.webhook_id === this.#webhookId;
  }

  #answersNotice({ referenced_message: answered }: DiscordMessage): boolean {
    return this.#isOwn(answered) && answered?.author?.username === RELAY;
  }
}
