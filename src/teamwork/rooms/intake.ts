// From a page of new messages to the gate. An answer's letter and the cursor that passes it commit together,
// and only from where the cursor stood, so each arrives once however many replicas read.

import { withAbort } from '../../platform/abort.ts';
import { MINUTE } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { withLease } from '../../platform/store/leases.ts';
import type { Tx } from '../../platform/store/store.ts';
import type { Answers } from './answers.ts';
import { type Channel, PAGE } from './channel.ts';
import { moveCursor } from './cursors.ts';
import type { Step } from './faults.ts';
import { isBlank, isLoading, type Message, madeAt } from './message.ts';
import { isSeen, latestAnswer, markSeen } from './seen.ts';
import { missingIntent } from './setbacks.ts';
import type { Room } from './settings.ts';
import { type Answer, asFoundBy, continues, isSettled, type Parts } from './streaming.ts';

/** How long an unfinished answer keeps its place in the order. Then later ones pass it, and edits.ts takes it. */
export const HOLD_MS = MINUTE;

/** The messages of a channel or thread that follow its cursor, oldest first. */
export interface Page {
  channelId: string;
  after: string;
  messages: Message[];
  /** When they were asked for. */
  at: number;
}

export class Intake {
  readonly #office: Relay;
  readonly #room: Room;
  readonly #channel: Channel;
  readonly #answers: Answers;

  constructor(relay: Relay, room: Room, channel: Channel, answers: Answers) {
    this.#office = relay;
    this.#room = room;
    this.#channel = channel;
    this.#answers = answers;
  }

  async take(page: Page, stopping: AbortSignal): Promise<Step> {
    if (page.messages.length === 0) return 'done';
    // Under the poster's lease, so that a post which was answered at once has been noted by now.
    const held = await withLease(this.#office, this.#room.name, (lost) =>
      withAbort({ signals: [stopping, lost] }, (signal) => this.#take(page, signal)),
    );
    if (!held) return 'busy';
    return page.messages.length < PAGE ? 'done' : 'more';
  }

  async #take(page: Page, signal: AbortSignal): Promise<void> {
    const { store } = this.#office;
    let cursor = page.after;
    for (const message of page.messages) {
      if (signal.aborted) return;
      const isNew = this.#answers.heeds(message) && !(await isSeen(store.db, message));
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
    page: Page,
    message: Message,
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
    const pageEnd = page.messages[PAGE - 1];
    if (!isSettled(parts, pageEnd ? madeAt(pageEnd.id) : page.at)) {
      if (!pageEnd && page.at < madeAt(message.id) + HOLD_MS) return 'wait';
      return (tx) => markSeen(relay, tx, message.id, parts, false);
    }
    const verdict = await this.#answers.judge(parts, signal);
    return async (tx) => {
      await markSeen(relay, tx, message.id, parts, true);
      if (verdict) await this.#answers.carryOut(tx, parts, verdict);
    };
  }

  async #partsFrom(page: Page, first: Message, signal: AbortSignal): Promise<Parts> {
    const parts: Parts = [first];
    for (const next of page.messages.slice(page.messages.indexOf(first) + 1)) {
      if (next.author.id !== first.author.id || !this.#answers.heeds(next)) continue;
      if (!(await this.#continues(asFoundBy(next, parts), page, next, signal))) break;
      parts.push(next);
    }
    return parts;
  }

  async #continues(answer: Answer, { messages, after }: Page, message: Message, signal: AbortSignal) {
    const previousId = messages[messages.indexOf(message) - 1]?.id ?? after;
    return continues(answer, message, previousId) && !(await this.#answers.namesAgent(message, signal));
  }
}
