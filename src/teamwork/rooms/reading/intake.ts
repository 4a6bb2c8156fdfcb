// Processes a page of new messages. An answer's letter commits together with a compare-and-set of the
// channel's cursor, so each answer arrives once however many replicas read.

import { MINUTE } from '../../../platform/clock.ts';
import { withDeliveryLease } from '../../../platform/retry.ts';
import type { Store, Tables, Tx } from '../../../platform/store/store.ts';
import { MESSAGES_PER_PAGE } from '../discord/channel.ts';
import { missingIntent } from '../discord/errors.ts';
import { type DiscordMessage, isBlank, isLoading, snowflakeTime } from '../discord/message.ts';
import type { RoomStep } from '../faults.ts';
import {
  isFromListedAuthor,
  namesAgent,
  prepareAnswer,
  type ReadingContext,
  storeAnswer,
} from './answers.ts';
import { isSeen, latestAnswer, markSeen } from './seen.ts';
import { type AnswerParts, type AnswerSoFar, answerAsOf, continuesAnswer, isSettled } from './streaming.ts';

/** How long an unfinished answer holds back later ones. After that, edits.ts delivers it when it is finished. */
export const HOLD_MS = MINUTE;

/** The messages of a channel or thread that follow its cursor, oldest first. */
export interface MessagePage {
  channelId: string;
  after: string;
  messages: DiscordMessage[];
  /** When the page was requested. */
  at: number;
}

export async function processPage(
  reading: ReadingContext,
  page: MessagePage,
  stopping: AbortSignal,
): Promise<RoomStep> {
  if (page.messages.length === 0) return 'done';
  // Takes the poster's lease, so that a post is linked to its letter before a quick reply to it is processed.
  const options = { lease: reading.room.name, stopping };
  const held = await withDeliveryLease(reading.relay, options, async ({ signal }) => {
    const { store } = reading.relay;
    let cursor = page.after;
    for (const message of page.messages) {
      if (signal.aborted) return;
      const isNew = isFromListedAuthor(reading, message) && !(await isSeen(store.db, message));
      if (!isNew && message !== page.messages.at(-1)) continue;
      const write = isNew ? await prepareWrite(reading, page, message, signal) : undefined;
      if (write === 'wait') return;

      const moved = await store.write(async (tx) => {
        if (!(await moveCursor(tx, page.channelId, cursor, message.id))) return false;
        await write?.(tx);
        return true;
      });
      if (!moved) return;
      cursor = message.id;
    }
  });
  if (!held) return 'busy';
  return page.messages.length < MESSAGES_PER_PAGE ? 'done' : 'more';
}

/** What to store as the cursor passes a new message. */
async function prepareWrite(
  reading: ReadingContext,
  page: MessagePage,
  message: DiscordMessage,
  signal: AbortSignal,
): Promise<'wait' | ((tx: Tx) => Promise<void>)> {
  const { relay, channel } = reading;
  // Throwing leaves the cursor before this message, so it is delivered once the intent is turned on.
  if (isBlank(message) && !isLoading(message) && !(await channel.hasIntent(signal))) throw missingIntent();

  const earlier = message.author.bot ? await latestAnswer(relay.store.db, message) : undefined;
  const firstId = earlier && (await isNextPart(reading, earlier, page, message, signal)) && earlier.ids[0];
  if (firstId) return (tx) => markSeen(relay, tx, firstId, [message], false);

  const parts = await collectParts(reading, page, message, signal);
  // More messages may follow a full page, so the answer is judged as of the page's last message.
  const pageEnd = page.messages[MESSAGES_PER_PAGE - 1];
  if (!isSettled(parts, pageEnd ? snowflakeTime(pageEnd.id) : page.at)) {
    if (!pageEnd && page.at < snowflakeTime(message.id) + HOLD_MS) return 'wait';
    return (tx) => markSeen(relay, tx, message.id, parts, false);
  }
  const answer = await prepareAnswer(reading, parts, signal);
  return async (tx) => {
    await markSeen(relay, tx, message.id, parts, true);
    if (answer) await storeAnswer(reading, tx, parts, answer);
  };
}

async function collectParts(
  reading: ReadingContext,
  page: MessagePage,
  first: DiscordMessage,
  signal: AbortSignal,
): Promise<AnswerParts> {
  const parts: AnswerParts = [first];
  for (const next of page.messages.slice(page.messages.indexOf(first) + 1)) {
    if (next.author.id !== first.author.id || !isFromListedAuthor(reading, next)) continue;
    if (!(await isNextPart(reading, answerAsOf(next, parts), page, next, signal))) break;
    parts.push(next);
  }
  return parts;
}

async function isNextPart(
  reading: ReadingContext,
  answer: AnswerSoFar,
  { messages, after }: MessagePage,
  message: DiscordMessage,
  signal: AbortSignal,
) {
  const previousId = messages[messages.indexOf(message) - 1]?.id ?? after;
  return continuesAnswer(answer, message, previousId) && !(await namesAgent(reading, message, signal));
}

/** How far a channel, or a thread in it, has been read. */
export type ChannelCursor = Tables['room_channels'];

/** Reads a cursor, and creates it if there is none. Messages from before `since` are never delivered. */
export async function ensureCursor(
  store: Store,
  channel_id: string,
  since: number,
  thread?: Pick<ChannelCursor, 'parent_id' | 'last_message_id'>,
): Promise<ChannelCursor> {
  const stored = store.db.selectFrom('room_channels').selectAll().where('channel_id', '=', channel_id);
  const known = await stored.executeTakeFirst();
  if (known && known.threads_since !== null) return known;
  await store.write(({ db }) =>
    db
      .insertInto('room_channels')
      .values({ channel_id, since, threads_since: since, ...thread })
      .onConflict((conflict) =>
        conflict
          .column('channel_id')
          .doUpdateSet({ threads_since: since })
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
