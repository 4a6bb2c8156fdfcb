// One round of reading a room: its channel, the threads that were opened on its letters, and then edits.

import { MINUTE, SECOND } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import type { DiscordChannel, DiscordThread } from '../discord/channel.ts';
import { compareSnowflakes, snowflakeAt } from '../discord/message.ts';
import type { RoomStep } from '../faults.ts';
import { isMessageLinked } from '../message-links.ts';
import { type Room, roomsIn } from '../settings.ts';
import type { Answers } from './answers.ts';
import { EditChecker } from './edits.ts';
import { type ChannelCursor, ensureCursor, Intake, moveCursor } from './intake.ts';

/** How often a silent channel is examined, in case it only looks silent. */
const CHECK_ACCESS_MS = MINUTE;
export const THREADS_MS = 15 * SECOND;

export class RoomReader {
  readonly #office: Relay;
  readonly #channel: DiscordChannel;
  readonly #intake: Intake;
  readonly #edits: EditChecker;
  readonly #startedAt: number;
  #examineAt = 0;
  #threadsReadAt = 0;

  constructor(relay: Relay, room: Room, channel: DiscordChannel, answers: Answers) {
    this.#office = relay;
    this.#channel = channel;
    this.#intake = new Intake(relay, room, channel, answers);
    this.#edits = new EditChecker(relay, room, channel, answers);
    this.#startedAt = relay.clock.now();
  }

  async read(stopping: AbortSignal): Promise<RoomStep> {
    const cursor = await ensureCursor(this.#office.store, {
      channel_id: this.#channel.bot.channelId,
      parent_id: null,
      since: this.#startedAt,
      threads_since: this.#startedAt,
      last_message_id: null,
    });
    let step = await this.#readChannel(cursor, stopping);
    if (step === 'done') step = await this.#readThreads(cursor, stopping);
    return step === 'done' ? this.#edits.check(stopping) : step;
  }

  /** Reads one page. */
  async #readChannel(cursor: ChannelCursor, stopping: AbortSignal): Promise<RoomStep> {
    const after = cursor.last_message_id ?? (await this.#skipHistory(cursor, stopping));
    const at = this.#office.clock.now();
    const messages = after ? await this.#channel.messages({ after }, stopping) : [];
    if (after && messages.length > 0)
      return this.#intake.take({ channelId: cursor.channel_id, after, messages, at }, stopping);
    await this.#examine(stopping);
    return 'done';
  }

  /** Nothing until the channel has shown a message: one that looks empty may be hiding its history. */
  async #skipHistory(
    { channel_id, since }: ChannelCursor,
    stopping: AbortSignal,
  ): Promise<string | undefined> {
    const first = await this.#channel.lastBefore(since, stopping);
    if (first) await this.#office.store.write((tx) => moveCursor(tx, channel_id, null, first));
    return first;
  }

  async #readThreads(parent: ChannelCursor, stopping: AbortSignal): Promise<RoomStep> {
    const now = this.#office.clock.now();
    if (now < this.#threadsReadAt + THREADS_MS) return 'done';
    // After a start or an outage, a thread may have been answered and archived since the last look.
    const archived = now > this.#threadsReadAt + 10 * MINUTE;
    for (const thread of await this.#channel.threads({ archived }, stopping)) {
      const step = await this.#readThread(thread, parent, stopping);
      if (step !== 'done') return step;
    }
    this.#threadsReadAt = now;
    return 'done';
  }

  /** A thread has the id of the message on which it was opened. */
  async #readThread(
    { id, last_message_id }: DiscordThread,
    parent: ChannelCursor,
    stopping: AbortSignal,
  ): Promise<RoomStep> {
    const { store, settings, clock } = this.#office;
    const isRoom = roomsIn(settings).some(({ bot }) => bot?.channelId === id);
    if (isRoom || !last_message_id || !(await isMessageLinked(store.db, id))) return 'done';

    const at = clock.now();
    const start = snowflakeAt(parent.threads_since ?? at);
    const initial = { channel_id: id, parent_id: parent.channel_id, since: at, threads_since: at };
    const after =
      (await ensureCursor(store, { ...initial, last_message_id: start })).last_message_id ?? start;
    if (compareSnowflakes(last_message_id, after) <= 0) return 'done';
    const messages = await this.#channel.messagesIn(id, after, stopping);
    return this.#intake.take({ channelId: id, after, messages, at }, stopping);
  }

  async #examine(stopping: AbortSignal): Promise<void> {
    const now = this.#office.clock.now();
    if (now < this.#examineAt) return;
    await this.#channel.checkAccess(stopping);
    this.#examineAt = now + CHECK_ACCESS_MS;
  }
}
