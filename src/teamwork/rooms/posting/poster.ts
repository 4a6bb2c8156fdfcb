import type { Relay } from '../../../platform/context.ts';
import { type DeliverySignals, withDeliveryLease } from '../../../platform/retry.ts';
import type { Db, Tx } from '../../../platform/store/store.ts';
import { recordActivity } from '../../../relay/access/activity.ts';
import { RELAY } from '../../../relay/access/names.ts';
import { raiseAlert } from '../../../relay/alerts/raise.ts';
import { markLettersRead, openLetter, type StoredLetter } from '../../../relay/boxes/letters.ts';
import { reportTampering } from '../../../relay/mail/inbox/read.ts';
import { sendNotices } from '../../../relay/mail/send/notices.ts';
import type { Content, Seal } from '../../../seal/format.ts';
import { asRoomError, channelMismatch } from '../discord/errors.ts';
import type { DiscordWebhook, PostedMessage } from '../discord/webhook.ts';
import { type RoomStep, roomDownAlert } from '../faults.ts';
import { linkMessage } from '../message-links.ts';
import { formatNotice, queuedNotices, type RoomNotice, removeNotice } from '../notices.ts';
import type { Room } from '../settings.ts';
import { formatPart, type LetterPart, splitLetter } from './parts.ts';

export class Poster {
  readonly #office: Relay;
  readonly #room: Room;
  readonly #webhook: DiscordWebhook;
  /** Discord has no full list of the names that it refuses, so they are learnt from its answers. */
  readonly #refusedNames = new Set<string>();

  constructor(relay: Relay, room: Room, webhook: DiscordWebhook) {
    this.#office = relay;
    this.#room = room;
    this.#webhook = webhook;
  }

  /** Posts the notices that are owed and one letter. */
  async post(stopping: AbortSignal): Promise<RoomStep> {
    const [{ db }, room] = [this.#office.store, this.#room];
    if (!(await nextLetterToPost(db, room.name)) && (await queuedNotices(db, room)).length === 0)
      return 'done';

    const options = { lease: room.name, stopping, finishInFlight: true };
    const held = await withDeliveryLease(this.#office, options, async (signals) => {
      // Another replica may have posted before this one got the lease.
      for (const notice of await queuedNotices(db, room))
        if (signals.mayContinue()) await this.#notice(notice, signals);
      const next = await nextLetterToPost(db, room.name);
      if (next) await this.#letter(next.stored, next.posted, signals);
    });
    return held ? 'more' : 'busy';
  }

  async #notice(notice: RoomNotice, { signal }: DeliverySignals): Promise<void> {
    await this.#webhook.post({ username: RELAY, content: formatNotice(notice) }, signal).catch((error) => {
      // A notice that the server blocks must not hold up the letters.
      if (asRoomError(error).kind !== 'content') throw error;
    });
    await this.#office.store.write((tx) => removeNotice(tx, notice));
  }

  async #letter(stored: StoredLetter, posted: number, signals: DeliverySignals): Promise<void> {
    const relay = this.#office;
    const opened = openLetter(relay, stored);
    if (opened.state === 'tampered') {
      await reportTampering(relay, stored);
      return relay.store.write((tx) => saveProgress(tx, stored));
    }
    if (opened.state === 'pruned')
      return skipLetter(relay, stored, opened.seal, 'its text was pruned while it waited');
    await this.#parts(stored, opened, posted, signals).catch((error) => {
      const { kind, message } = asRoomError(error);
      if (kind !== 'content') throw error;
      return skipLetter(relay, stored, opened.seal, message);
    });
  }

  async #parts(
    stored: StoredLetter,
    letter: { seal: Seal; content: Content },
    posted: number,
    signals: DeliverySignals,
  ): Promise<void> {
    const parts = splitLetter(letter.content);
    // The last part always remains, whatever the database says: its post is what marks the letter read.
    for (const part of parts.filter((each) => each.end > posted || each === parts.at(-1))) {
      if (!signals.mayContinue()) return;
      const silent = stored.quiet === 1 || part !== parts[0];
      const message = await this.#under(letter.seal.from, part, silent, signals);
      await this.#office.store.write(async (tx) => {
        await this.#note(tx, message, stored);
        await (part === parts.at(-1) ? this.#finish(tx, stored) : saveProgress(tx, stored, part.end));
      });
    }
  }

  async #under(
    name: string,
    part: LetterPart,
    silent: boolean,
    signals: DeliverySignals,
  ): Promise<PostedMessage> {
    if (this.#refusedNames.has(name))
      return this.#webhook.post({ content: formatPart(part, name), silent }, signals.signal);
    return this.#webhook
      .post({ content: formatPart(part), username: name, silent }, signals.signal)
      .catch((error) => {
        if (asRoomError(error).kind !== 'username') throw error;
        this.#refusedNames.add(name);
        return this.#under(name, part, silent, signals);
      });
  }

  async #note(tx: Tx, { id, channel_id }: PostedMessage, stored: StoredLetter): Promise<void> {
    const { name: room, bot } = this.#room;
    if (id) await linkMessage(this.#office, tx, id, stored);
    if (!bot || !channel_id || channel_id === bot.channelId) return;
    const [{ message: reason, remedy }, now] = [channelMismatch(), this.#office.clock.now()];
    await raiseAlert(tx, now, roomDownAlert({ room, work: 'reading', reason, remedy }, now));
  }

  async #finish(tx: Tx, stored: StoredLetter): Promise<void> {
    const now = this.#office.clock.now();
    await markLettersRead(tx, stored.box, [stored.id], now);
    await recordActivity(tx, now, { event: 'mark', agent: stored.box, letter_ids: [stored.id] });
    await saveProgress(tx, stored);
  }
}

// How far a room's box has been posted. A letter that cannot be is passed over, and stays unread.

/** The letter to post next, and how much of its text is in the channel already. */
export async function nextLetterToPost(
  db: Db,
  room: string,
): Promise<{ stored: StoredLetter; posted: number } | undefined> {
  const progress = await db
    .selectFrom('room_progress')
    .selectAll()
    .where('room', '=', room)
    .executeTakeFirst();
  const stored = await db
    .selectFrom('letters')
    .selectAll()
    .where('box', '=', room)
    .where('read_at', 'is', null)
    .where('seq', '>=', progress?.seq ?? 0)
    // A row that was renumbered behind the relay's back must not carry the progress past letters yet to come.
    .where('seq', '<=', db.selectFrom('boxes').select('seq').where('name', '=', room))
    .orderBy('seq')
    .limit(1)
    .executeTakeFirst();
  return stored && { stored, posted: stored.seq === progress?.seq ? progress.posted : 0 };
}

/** To a place in the letter's text, or else past the letter. */
export async function saveProgress(
  { db }: Tx,
  { box: room, seq }: StoredLetter,
  posted?: number,
): Promise<void> {
  const place = posted === undefined ? { seq: seq + 1, posted: 0 } : { seq, posted };
  await db
    .insertInto('room_progress')
    .values({ room, ...place })
    .onConflict((conflict) => conflict.column('room').doUpdateSet(place))
    .execute();
}

// A letter that can never be posted must not hold up the rest. Its sender would wait for an answer, and so is told.

export function skipLetter(
  relay: Relay,
  stored: StoredLetter,
  { id, from, box }: Seal,
  reason: string,
): Promise<void> {
  const fact = `The letter ${id} from ${from} was not wholly posted in ${box}: ${reason}.`;
  const notice = {
    to: from,
    thread: stored.thread,
    in_reply_to: id,
    subject: 'Not posted',
    body: `${fact} It will not be tried again.`,
  };
  return relay.store.write(async (tx) => {
    await sendNotices(relay, tx, [notice]);
    await raiseAlert(tx, relay.clock.now(), {
      type: 'room.unposted',
      text: `${fact} Later letters go on.\nTo read it, run: waxbell export ${box}`,
      data: { room: box, letter_id: id, reason },
      once: id,
    });
    await saveProgress(tx, stored);
  });
}
