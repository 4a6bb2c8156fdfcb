// From a room's box to its channel. Each part is noted after Discord has taken it, so a crash between
// the two can repeat one part, and nothing can lose one.

import { withAbort } from '../../platform/abort.ts';
import { SECOND } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { withLease } from '../../platform/store/leases.ts';
import type { Tx } from '../../platform/store/store.ts';
import { recordActivity } from '../../relay/access/activity.ts';
import { RELAY } from '../../relay/access/names.ts';
import { raise } from '../../relay/alerts/raise.ts';
import { markLettersRead, openLetter, type StoredLetter } from '../../relay/boxes/letters.ts';
import { reportTampering } from '../../relay/mail/inbox/read.ts';
import type { Content, Seal } from '../../seal/format.ts';
import { roomDown, type Step } from './faults.ts';
import { type Notice, owed, settle, wordsOf } from './notices.ts';
import { contentOf, type Part, partsOf } from './parts.ts';
import { advance, nextLetter } from './progress.ts';
import { remember } from './references.ts';
import { otherChannel, setbackOnly } from './setbacks.ts';
import type { Room } from './settings.ts';
import { giveUp } from './unposted.ts';
import type { Posted, Webhook } from './webhook.ts';

/** How long a post in flight may go on once the relay is told to stop. */
const GRACE_MS = 3 * SECOND;

/** `signal` cuts a request off. None is begun once `over` says so. */
interface Turn {
  signal: AbortSignal;
  over(): boolean;
}

export class Poster {
  readonly #office: Relay;
  readonly #room: Room;
  readonly #webhook: Webhook;
  /** Discord has no full list of the names that it refuses, so they are learnt from its answers. */
  readonly #refusedNames = new Set<string>();

  constructor(relay: Relay, room: Room, webhook: Webhook) {
    this.#office = relay;
    this.#room = room;
    this.#webhook = webhook;
  }

  /** Posts the notices that are owed and one letter. */
  async post(stopping: AbortSignal): Promise<Step> {
    const [{ db }, room] = [this.#office.store, this.#room];
    if (!(await nextLetter(db, room.name)) && (await owed(db, room)).length === 0) return 'done';

    const held = await withLease(this.#office, room.name, (lost) =>
      withAbort({ signals: [lost], lingering: { signal: stopping, ms: GRACE_MS } }, async (signal) => {
        const turn = { signal, over: () => stopping.aborted || lost.aborted };
        // Another replica may have posted between the first look and the lease.
        for (const notice of await owed(db, room)) if (!turn.over()) await this.#notice(notice, turn);
        const next = await nextLetter(db, room.name);
        if (next) await this.#letter(next.stored, next.posted, turn);
      }),
    );
    return held ? 'more' : 'busy';
  }

  async #notice(notice: Notice, { signal }: Turn): Promise<void> {
    await this.#webhook.post({ username: RELAY, content: wordsOf(notice) }, signal).catch((error) => {
      // A notice that the server blocks must not hold up the letters.
      if (setbackOnly(error).kind !== 'content') throw error;
    });
    await this.#office.store.write((tx) => settle(tx, notice));
  }

  async #letter(stored: StoredLetter, posted: number, turn: Turn): Promise<void> {
    const relay = this.#office;
    const opened = openLetter(relay, stored);
    if (opened.state === 'tampered') {
      await reportTampering(relay, stored);
      return relay.store.write((tx) => advance(tx, stored));
    }
    if (opened.state === 'pruned')
      return giveUp(relay, stored, opened.seal, 'its text was pruned while it waited');
    await this.#parts(stored, opened, posted, turn).catch((error) => {
      const { kind, message } = setbackOnly(error);
      if (kind !== 'content') throw error;
      return giveUp(relay, stored, opened.seal, message);
    });
  }

  async #parts(
    stored: StoredLetter,
    letter: { seal: Seal; content: Content },
    posted: number,
    turn: Turn,
  ): Promise<void> {
    const parts = partsOf(letter.content);
    // The last part always remains, whatever the database says: its post is what marks the letter read.
    for (const part of parts.filter((each) => each.end > posted || each === parts.at(-1))) {
      if (turn.over()) return;
      const silent = stored.quiet === 1 || part !== parts[0];
      const message = await this.#under(letter.seal.from, part, silent, turn);
      await this.#office.store.write(async (tx) => {
        await this.#note(tx, message, stored);
        await (part === parts.at(-1) ? this.#finish(tx, stored) : advance(tx, stored, part.end));
      });
    }
  }

  async #under(name: string, part: Part, silent: boolean, turn: Turn): Promise<Posted> {
    if (this.#refusedNames.has(name))
      return this.#webhook.post({ content: contentOf(part, name), silent }, turn.signal);
    return this.#webhook
      .post({ content: contentOf(part), username: name, silent }, turn.signal)
      .catch((error) => {
        if (setbackOnly(error).kind !== 'username') throw error;
        this.#refusedNames.add(name);
        return this.#under(name, part, silent, turn);
      });
  }

  async #note(tx: Tx, { id, channel_id }: Posted, stored: StoredLetter): Promise<void> {
    const { name: room, bot } = this.#room;
    if (id) await remember(this.#office, tx, id, stored);
    if (!bot || !channel_id || channel_id === bot.channelId) return;
    const [{ message: reason, remedy }, now] = [otherChannel(), this.#office.clock.now()];
    await raise(tx, now, roomDown({ room, work: 'reading', reason, remedy }, now));
  }

  async #finish(tx: Tx, stored: StoredLetter): Promise<void> {
    const now = this.#office.clock.now();
    await markLettersRead(tx, stored.box, [stored.id], now);
    await recordActivity(tx, now, { event: 'mark', agent: stored.box, letter_ids: [stored.id] });
    await advance(tx, stored);
  }
}
