// Polling is told of no edit, so messages that have been read are read again. An answer that has changed and
// settled becomes a further letter, in one transaction with its new digests, so each version arrives once.

import { withAbort } from '../../platform/abort.ts';
import type { Relay } from '../../platform/context.ts';
import { withLease } from '../../platform/store/leases.ts';
import type { Answers } from './answers.ts';
import { type Channel, PAGE } from './channel.ts';
import type { Step } from './faults.ts';
import { compareIds, isBlank, type Message } from './message.ts';
import { digestOf, dueForCheck, partsOf, postponeChecks, replaceDigest, type Seen } from './seen.ts';
import { ID, type Room } from './settings.ts';
import { isSettled, type Parts } from './streaming.ts';

export class Edits {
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

  /** Looks at the oldest answer that is due, and at the others on its page. */
  async check(stopping: AbortSignal): Promise<Step> {
    const { store, clock } = this.#office;
    const due = await dueForCheck(store.db, this.#channel.bot.channelId, clock.now());
    if (!due) return 'done';
    // Discord is asked under the lease, or an older text could follow the newer one that another replica passed on.
    const held = await withLease(this.#office, this.#room.name, (lost) =>
      withAbort({ signals: [stopping, lost] }, (signal) => this.#checkFrom(due, signal)),
    );
    return held ? 'done' : 'busy';
  }

  async #checkFrom(due: Seen, signal: AbortSignal): Promise<void> {
    const { store, clock } = this.#office;
    const now = clock.now();
    const { messages, covers } = await this.#fetch(due, signal);
    const checked: string[] = [];
    const rows = await partsOf(store.db, [due.first_id, ...messages.map(({ id }) => id)]);
    for (const firstId of new Set([due.first_id, ...rows.map(({ first_id }) => first_id)])) {
      const seen = rows.filter(({ first_id }) => first_id === firstId);
      if (signal.aborted) return;
      if (!seen.every(({ message_id }) => covers(message_id))) continue;
      await this.#passOnIfChanged(seen, messages, now, signal);
      checked.push(firstId);
    }
    await store.write((tx) => postponeChecks(tx, [due.first_id, ...checked], now));
  }

  /** Whole pages, from an answer's first part to its last. A part that they cover and lack has been deleted. */
  async #fetch({ channel_id, first_id }: Seen, signal: AbortSignal) {
    const messages: Message[] = [];
    const lastId = (await partsOf(this.#office.store.db, [first_id])).at(-1)?.message_id;
    if (!lastId || !ID.test(first_id)) return { messages, covers: () => false };
    for (let after = String(BigInt(first_id) - 1n); ; ) {
      const page = await this.#channel.messagesIn(channel_id, after, signal);
      messages.push(...page);
      const end = page[PAGE - 1]?.id;
      if (!end || compareIds(lastId, end) <= 0)
        return { messages, covers: (id: string) => !end || compareIds(id, end) <= 0 };
      after = end;
    }
  }

  async #passOnIfChanged(seen: Seen[], messages: Message[], now: number, signal: AbortSignal): Promise<void> {
    const found = seen.flatMap((row) => {
      const part = messages.find(({ id }) => id === row.message_id);
      return part && this.#answers.heeds(part) ? [{ row, part, digest: digestOf(this.#office, part) }] : [];
    });
    const changed = found.filter(({ row, digest }) => row.digest !== digest);
    const [first, ...rest] = found.map(({ part }) => part);
    // Without the Message Content intent every message looks as if it had been emptied.
    if (!first || changed.every(({ part }) => isBlank(part)) || !isSettled([first, ...rest], now)) return;

    const parts: Parts = [first, ...rest.filter(({ author }) => author.id === first.author.id)];
    const verdict = await this.#answers.judge(parts, signal);
    await this.#office.store.write(async (tx) => {
      for (const { row, digest } of changed) if (!(await replaceDigest(tx, row, digest))) return;
      if (verdict) await this.#answers.carryOut(tx, parts, verdict);
    });
  }
}
