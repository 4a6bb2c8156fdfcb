// From a page of new messages to the gate. An answer's letter and the cursor that passes it commit together,
// and only from where the cursor stood, so each arrives once however many replicas read.

import { MINUTE } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import { withDeliveryLease } from '../../../platform/retry.ts';
import type { Store, Tables, Tx } from '../../../platform/store/store.ts';
import { type DiscordChannel, MESSAGES_PER_PAGE } from '../discord/channel.ts';
import { missingIntent } from '../discord/errors.ts';
import { type DiscordMessage, isBlank, isLoading, snowflakeTime } from '../discord/message.ts';
import type { RoomStep } from '../faults.ts';
import type { Room } from '../settings.ts';
import type { Answers } from './answers.ts';
import { isSeen, latestAnswer, markSeen } from './seen.ts';
import { type AnswerParts, type AnswerSoFar, answerAsOf, continuesAnswer, isSettled } from './streaming.ts';

/** How long an unfinished answer keeps its place in the order. Then later ones pass it, and edits.ts takes it. */
export const HOLD_MS = MINUTE;

/** The messages of a channel or thread that follow its cursor, oldest first. */
export interface MessagePage {
  channelId: string;
  after: string;
  messages: DiscordMessage[];
  /** When they were asked for. */
  at: number;
}

export class Intake {
  readonly #office: Relay;
  readonly #room: Room;
  readonly #channel: DiscordChannel;
  readonly #answers: Answers;

  constructor(relay: Relay, room: Room, channel: DiscordChannel, answers: Answers) {
    this.#office = relay;
    this.#room = room;
    this.#channel = channel;
    this.#answers = answers;
  }

  async take(page: MessagePage, stopping: AbortSignal): Promise<RoomStep> {
    if (page.messages.length === 0) return 'done';
    // Under the poster's lease, so that a post which was answered at once has been noted by now.
    const held = await withDeliveryLease(this.#office, { lease: this.#room.name, stopping }, ({ signal }) =>
      this.#take(page, signal),
    );
    if (!held) return 'busy';
    return page.messages.length < MESSAGES_PER_PAGE ? 'done' : 'more';
  }

  async #take(page: MessagePage, signal: AbortSignal): Promise<void> {
    const { store } = this.#office;
    let cursor = page.after;
    for (const message of page.messages) {
      if (signal.aborted) return;
      const isNew = this.#answers.isFromListedAuthor(message) && !(await isSeen(store.db, message));
      if (!isNew && message !== page.messages.at(-1)) continue;
      const write = isNew ? await this.#prepare(page, message, signal) : undefined;
      if (write === 'wait') return;

      const moved = await store.write(async (tx) => {
        if (!(await moveCursor(tx, page.channelId, cursor, message.id))) return false;
        await write?.(tx);
        return true;
      });
      if (!moved) return;
      cursor = message.id;
    }
  }

  /** What to store as the cursor passes a new message. */
  async #prepare(
    page: MessagePage,
    message: DiscordMessage,
    signal: AbortSignal,
  ): Promise<'wait' | ((tx: Tx) => Promise<void>)> {
    const relay = this.#office;
    // The cursor stays before it, so that it arrives once the intent is turned on.
    if (isBlank(message) && !isLoading(message) && !(await this.#channel.hasIntent(signal)))
      throw missingIntent();

    const earlier = message.author.bot ? await latestAnswer(relay.store.db, message) : undefined;
    const firstId = earlier && (await this.#continues(earlier, page, message, signal)) && earlier.ids[0];
    if (firstId) return (tx) => markSeen(relay, tx, firstId, [message], false);

    const parts = await this.#partsFrom(page, message, signal);
    // A full page says nothing of the time after its last message.
    const pageEnd = page.messages[MESSAGES_PER_PAGE - 1];
    if (!isSettled(parts, pageEnd ? snowflakeTime(pageEnd.id) : page.at)) {
      if (!pageEnd && page.at < snowflakeTime(message.id) + HOLD_MS) return 'wait';
      return (tx) => markSeen(relay, tx, message.id, parts, false);
    }
    const verdict = await this.#answers.prepare(parts, signal);
    return async (tx) => {
      await markSeen(relay, tx, message.id, parts, true);
      if (verdict) await this.#answers.store(tx, parts, verdict);
    };
  }

  async #partsFrom(page: MessagePage, first: DiscordMessage, signal: AbortSignal): Promise<AnswerParts> {
    const parts: AnswerParts = [first];
    for (const next of page.messages.slice(page.messages.indexOf(first) + 1)) {
      if (next.author.id !== first.author.id || !this.#answers.isFromListedAuthor(next)) continue;
      if (!(await this.#continues(answerAsOf(next, parts), page, next, signal))) break;
      parts.push(next);
    }
    return parts;
  }

  async #continues(
    answer: AnswerSoFar,
    { messages, after }: MessagePage,
    message: DiscordMessage,
    signal: AbortSignal,
  ) {
    const previousId = messages[messages.indexOf(message) - 1]?.id ?? after;
    return continuesAnswer(answer, message, previousId) && !(await this.#answers.namesAgent(message, signal));
  }
}

// How far a channel, and each thread that was opened in it, has been read.

export type ChannelCursor = Tables['room_channels'];

/** The stored cursor, which `initial` becomes if there is none. */
export async function ensureCursor(store: Store, initial: ChannelCursor): Promise<ChannelCursor> {
  const stored = store.db
    .selectFrom('room_channels')
    .selectAll()
    .where('channel_id', '=', initial.channel_id);
  const known = await stored.executeTakeFirst();
  if (known && known.threads_since !== null) return known;
  await store.write(({ db }) =>
    db
      .insertInto('room_channels')
      .values(initial)
      .onConflict((conflict) =>
        conflict
          .column('channel_id')
          .doUpdateSet({ threads_since: initial.threads_since })
          .where('room_channels.threads_since', 'is', null),
      )
      .execute(),
  );
  return stored.executeTakeFirstOrThrow();
}

/** False if another replica has moved it since. */
export async function moveCursor(
  { db }: Tx,
  channelId: string,
  from: string | null,
  to: string,
): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('room_channels')
    .set({ last_message_id: to })
    .where('channel_id', '=', channelId)
    .where('last_message_id', from === null ? 'is' : '=', from)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}
