// One poll of a room: its channel, then the threads that were opened on its letters, then edits.

import { MINUTE, SECOND } from '../../../platform/clock.ts';
import type { DiscordThread } from '../discord/channel.ts';
import { compareSnowflakes, snowflakeAt } from '../discord/message.ts';
import type { RoomJob, RoomStep } from '../faults.ts';
import { isMessageLinked } from '../message-links.ts';
import { roomsIn } from '../settings.ts';
import type { ReadingContext } from './answers.ts';
import { checkForEdits } from './edits.ts';
import { type ChannelCursor, ensureCursor, moveCursor, processPage } from './intake.ts';

/** How often the bot's access is checked while nothing arrives: without a permission, a channel looks empty. */
const CHECK_ACCESS_MS = MINUTE;
export const THREAD_POLL_MS = 15 * SECOND;

export function createReader(reading: ReadingContext): RoomJob {
  const { store, settings, clock } = reading.relay;
  const { channel } = reading;
  const { channelId } = channel.bot;
  const startedAt = clock.now();
  let checkAccessAt = 0;
  let threadsReadAt = 0;

  /** Reads one page. */
  async function readChannel(cursor: ChannelCursor, stopping: AbortSignal): Promise<RoomStep> {
    const after = cursor.last_message_id ?? (await skipHistory(cursor, stopping));
    const at = clock.now();
    const messages = after ? await channel.messages({ after }, stopping) : [];
    if (after && messages.length > 0)
      return processPage(reading, { channelId, after, messages, at }, stopping);
    if (at >= checkAccessAt) {
      await channel.checkAccess(stopping);
      checkAccessAt = at + CHECK_ACCESS_MS;
    }
    return 'done';
  }

  /** Sets no cursor until the channel has shown a message: one that looks empty may be hiding its history. */
  async function skipHistory({ since }: ChannelCursor, stopping: AbortSignal) {
    const lastOld = await channel.lastBefore(since, stopping);
    if (lastOld) await store.write((tx) => moveCursor(tx, channelId, null, lastOld));
    return lastOld;
  }

  async function readThreads(parent: ChannelCursor, stopping: AbortSignal): Promise<RoomStep> {
    const now = clock.now();
    if (now < threadsReadAt + THREAD_POLL_MS) return 'done';
    // After a start or an outage, a thread may have been answered and archived since the last poll.
    const archived = now > threadsReadAt + 10 * MINUTE;
    for (const thread of await channel.threads({ archived }, stopping)) {
      const step = await readThread(thread, parent, stopping);
      if (step !== 'done') return step;
    }
    threadsReadAt = now;
    return 'done';
  }

  /** A thread has the id of the message on which it was opened. */
  async function readThread(thread: DiscordThread, parent: ChannelCursor, stopping: AbortSignal) {
    const { id, last_message_id } = thread;
    const isRoom = roomsIn(settings).some(({ bot }) => bot?.channelId === id);
    if (isRoom || !last_message_id || !(await isMessageLinked(store.db, id))) return 'done';

    const at = clock.now();
    const start = snowflakeAt(parent.threads_since ?? at);
    const cursor = await ensureCursor(store, id, at, { parent_id: channelId, last_message_id: start });
    const after = cursor.last_message_id ?? start;
    if (compareSnowflakes(last_message_id, after) <= 0) return 'done';
    const messages = await channel.messagesIn(id, after, stopping);
    return processPage(reading, { channelId: id, after, messages, at }, stopping);
  }

  return async (stopping) => {
    const cursor = await ensureCursor(store, channelId, startedAt);
    let step = await readChannel(cursor, stopping);
    if (step === 'done') step = await readThreads(cursor, stopping);
    return step === 'done' ? checkForEdits(reading, stopping) : step;
  };
}
