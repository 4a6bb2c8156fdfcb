// Posts the letters in a room's box to its channel. Progress is stored after Discord has accepted each part,
// so a crash can repeat one part, and cannot lose one.

import type { Relay } from '../../../platform/context.ts';
import type { Message } from '../../../platform/messages.ts';
import { type DeliverySignals, withDeliveryLease } from '../../../platform/retry.ts';
import type { Db, Tx } from '../../../platform/store/store.ts';
import { recordActivity } from '../../../relay/access/activity.ts';
import { RELAY } from '../../../relay/access/names.ts';
import { raiseAlert } from '../../../relay/alerts/raise.ts';
import {
  markLettersFetched,
  markLettersRead,
  openLetter,
  type StoredLetter,
} from '../../../relay/boxes/letters.ts';
import { reportTampering } from '../../../relay/mail/inbox/read.ts';
import { sendNotices } from '../../../relay/mail/send/notices.ts';
import type { Seal } from '../../../seal/format.ts';
import { nativeCrypto } from '../../../seal/native.ts';
import { asRoomError, channelMismatch } from '../discord/errors.ts';
import type { DiscordWebhook, PostedMessage } from '../discord/webhook.ts';
import { type RoomJob, roomDownAlert } from '../faults.ts';
import { linkMessage } from '../message-links.ts';
import { messages } from '../messages.ts';
import { formatNotice, queuedNotices, type RoomNotice, removeNotice } from '../notices.ts';
import type { Room } from '../settings.ts';
import { formatPart, type LetterPart, splitLetter } from './parts.ts';

/** A letter whose subject is erased is cut in other places. Its progress counts from here, so it is posted from its start. */
const SUBJECTLESS_PROGRESS = 1e9;

/** Each run of the job posts the queued notices and one letter. */
export function createPoster(relay: Relay, room: Room, webhook: DiscordWebhook): RoomJob {
  const { store, clock } = relay;
  /** Discord publishes no full list of the user names that it refuses, so they are learnt from its errors. */
  const refusedNames = new Set<string>();

  async function postNotice(notice: RoomNotice, signal: AbortSignal): Promise<void> {
    await webhook.post({ username: RELAY, content: formatNotice(notice) }, signal).catch((error) => {
      // A notice that the server blocks must not hold up the letters.
      if (asRoomError(error).kind !== 'content') throw error;
    });
    await store.write((tx) => removeNotice(tx, notice));
  }

  async function postLetter({ stored, posted }: NextLetter, { signal, mayContinue }: DeliverySignals) {
    const opened = openLetter(relay, stored);
    if (opened.state === 'tampered') {
      await reportTampering(relay, stored);
      return store.write((tx) => saveProgress(tx, stored));
    }
    if (opened.state === 'pruned') return skipLetter(relay, stored, opened.seal, messages.pruned);

    const parts = splitLetter(opened.content);
    const isAsSent = nativeCrypto.sha256(stored.content ?? '') === opened.seal.content_sha256;
    const progressAfter = ({ end }: LetterPart) => (isAsSent ? end : SUBJECTLESS_PROGRESS + end);
    try {
      // The last part is posted whatever the stored progress says, since that is what marks the letter read.
      for (const part of parts.filter((each) => progressAfter(each) > posted || each === parts.at(-1))) {
        if (!mayContinue()) return;
        const silent = stored.quiet === 1 || part !== parts[0];
        const message = await postAs(opened.seal.from, part, silent, signal);
        await store.write(async (tx) => {
          if (part === parts[0]) await markLettersFetched(tx, stored.box, [stored.id], clock.now());
          await recordPost(tx, message, stored);
          await (part === parts.at(-1)
            ? markPosted(tx, stored)
            : saveProgress(tx, stored, progressAfter(part)));
        });
      }
    } catch (error) {
      const { kind, reason } = asRoomError(error);
      if (kind !== 'content') throw error;
      await skipLetter(relay, stored, opened.seal, reason);
    }
  }

  /** If Discord refuses the name, it goes in a caption instead. */
  async function postAs(username: string, part: LetterPart, silent: boolean, signal: AbortSignal) {
    if (!refusedNames.has(username)) {
      try {
        return await webhook.post({ content: formatPart(part), username, silent }, signal);
      } catch (error) {
        if (asRoomError(error).kind !== 'username') throw error;
        refusedNames.add(username);
      }
    }
    return webhook.post({ content: formatPart(part, username), silent }, signal);
  }

  async function recordPost(tx: Tx, { id, channel_id }: PostedMessage, stored: StoredLetter): Promise<void> {
    if (id) await linkMessage(relay, tx, id, stored);
    if (!room.bot || !channel_id || channel_id === room.bot.channelId) return;
    const now = clock.now();
    await raiseAlert(tx, now, roomDownAlert({ room: room.name, work: 'reading' }, channelMismatch(), now));
  }

  async function markPosted(tx: Tx, stored: StoredLetter): Promise<void> {
    const now = clock.now();
    await markLettersRead(tx, stored.box, [stored.id], now);
    await recordActivity(tx, now, { event: 'mark', agent: stored.box, letter_ids: [stored.id] });
    await saveProgress(tx, stored);
  }

  return async (stopping) => {
    const { db } = store;
    if (!(await nextLetter(db, room.name)) && (await queuedNotices(db, room)).length === 0) return 'done';

    const options = { lease: room.name, stopping, finishInFlight: true };
    const held = await withDeliveryLease(relay, options, async (signals) => {
      // Read again: another replica may have posted before this one got the lease.
      for (const notice of await queuedNotices(db, room))
        if (signals.mayContinue()) await postNotice(notice, signals.signal);
      const next = await nextLetter(db, room.name);
      if (next) await postLetter(next, signals);
    });
    return held ? 'more' : 'busy';
  };
}

interface NextLetter {
  stored: StoredLetter;
  /** How much of its text is in the channel already. */
  posted: number;
}

async function nextLetter(db: Db, room: string): Promise<NextLetter | undefined> {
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
    // A row whose `seq` was edited must not move the progress past letters that have yet to arrive.
    .where('seq', '<=', db.selectFrom('boxes').select('seq').where('name', '=', room))
    .orderBy('seq')
    .limit(1)
    .executeTakeFirst();
  return stored && { stored, posted: stored.seq === progress?.seq ? progress.posted : 0 };
}

/** Stores a position in the letter's text or, with no `posted`, moves on to the next letter. */
async function saveProgress({ db }: Tx, { box: room, seq }: StoredLetter, posted?: number): Promise<void> {
  const place = posted === undefined ? { seq: seq + 1, posted: 0 } : { seq, posted };
  await db
    .insertInto('room_progress')
    .values({ room, ...place })
    .onConflict((conflict) => conflict.column('room').doUpdateSet(place))
    .execute();
}

/** For a letter that can never be posted. It stays unread, and its sender and the owner are told. */
function skipLetter(
  relay: Relay,
  stored: StoredLetter,
  { id, from, box }: Seal,
  reason: Message,
): Promise<void> {
  const fact = messages.notWhollyPosted(id, from, box, reason);
  const notice = {
    to: from,
    thread: stored.thread,
    in_reply_to: id,
    subject: 'Not posted',
    body: `${fact.en} It will not be tried again.`,
  };
  return relay.store.write(async (tx) => {
    await sendNotices(relay, tx, [notice]);
    await raiseAlert(tx, relay.clock.now(), {
      type: 'room.unposted',
      title: messages.unpostedTitle(box),
      text: messages.unposted(fact, box),
      page: '/mail',
      data: { room: box, letter_id: id, reason: reason.en },
      once: id,
    });
    await saveProgress(tx, stored);
  });
}
