// What the relay tells an author whose message did not arrive as it was written: a fixed sentence, and ids.
// Notices that are still waiting merge, so a hundred refused messages do not get a hundred answers.

import { SECOND } from '../../platform/clock.ts';
import type { Db, Tables, Tx } from '../../platform/store/store.ts';
import { compareSnowflakes, type DiscordMessage, snowflakeTime } from './discord/message.ts';
import { type Room, SNOWFLAKE } from './settings.ts';

export type RoomNotice = Tables['room_notices'];

const SENTENCES = {
  leak_detected:
    'Not delivered: the message holds a secret or an internal address. Send it again without that, and delete it here.',
  quota_exceeded: 'Not delivered: this room has used its letters for the hour. Send it again later.',
  unknown_recipient: 'Not delivered: no agent of that name takes letters here.',
  box_full: "Not delivered: the recipient's box is full of unread mail. Send it again later.",
  too_large: 'Not delivered: the message is too long, or names too many agents.',
  unknown_post:
    "Not delivered: the relay cannot tell which letter this answers. Start the message with @ and the agent's name.",
  no_recipient: "Not delivered: the message names no agent. Start it with @ and the agent's name.",
  no_text: 'Not delivered: only text is passed on, and the message has none.',
  files_left: 'Delivered without its files: only text is passed on.',
  refused: 'Not delivered: the relay refused the message.',
};

export type NoticeReason = keyof typeof SENTENCES;

export function noticeReasonFor(code: string): NoticeReason {
  return Object.hasOwn(SENTENCES, code) ? (code as NoticeReason) : 'refused';
}

export async function queueNotice(
  { db }: Tx,
  room: Room,
  { id, author }: DiscordMessage,
  reason: NoticeReason,
): Promise<void> {
  await db
    .insertInto('room_notices')
    .values({ room: room.name, author_id: author.id, reason, message_id: id, messages: 1 })
    .onConflict((conflict) =>
      conflict
        .columns(['room', 'author_id', 'reason'])
        .doUpdateSet((eb) => ({ messages: eb('room_notices.messages', '+', 1) })),
    )
    .execute();
}

/** Oldest first. Rows with malformed ids were not written by the relay, and are skipped. */
export async function queuedNotices(db: Db, room: Room): Promise<RoomNotice[]> {
  const notices = await db.selectFrom('room_notices').selectAll().where('room', '=', room.name).execute();
  return notices
    .filter(({ author_id, message_id }) => SNOWFLAKE.test(author_id) && SNOWFLAKE.test(message_id))
    .sort((a, b) => compareSnowflakes(a.message_id, b.message_id));
}

export async function removeNotice({ db }: Tx, { room, author_id, reason }: RoomNotice): Promise<void> {
  await db
    .deleteFrom('room_notices')
    .where((eb) => eb.and({ room, author_id, reason }))
    .execute();
}

/** Discord shows the author's name and the reader's local time. The mention pings nobody. */
export function formatNotice({ reason, author_id, message_id, messages }: RoomNotice): string {
  const time = `<t:${Math.floor(snowflakeTime(message_id) / SECOND)}:f>`;
  const more = messages > 1 ? `, and ${Number(messages) - 1} after it` : '';
  return `${SENTENCES[noticeReasonFor(reason)]}\n-# The message of <@${author_id}> at ${time}${more}`;
}
