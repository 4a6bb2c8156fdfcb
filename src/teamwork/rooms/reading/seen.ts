// Records which messages of listed authors have been read, with a MAC of each one's text. The text is never stored.

import { sql } from 'kysely';
import { SECOND } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import type { Db, Tables, Tx } from '../../../platform/store/store.ts';
import { compareSnowflakes, type DiscordMessage, extraLinesOf, snowflakeTime } from '../discord/message.ts';
import { SNOWFLAKE } from '../settings.ts';
import type { AnswerSoFar } from './streaming.ts';

export type SeenMessage = Tables['room_seen'];

/** The digest of a part that has not been delivered yet. */
const PENDING = '';

/** A message is checked for edits after this long plus a sixtieth of its age. */
const RECHECK_MS = 5 * SECOND;

/** Covers only what would be delivered, so that a link's preview or a removed button is no edit. */
export function messageDigest({ identity }: Relay, message: DiscordMessage): string {
  return identity.mac('room text', message.id, message.content, ...extraLinesOf(message));
}

export async function isSeen(db: Db, { id }: DiscordMessage): Promise<boolean> {
  return Boolean(
    await db.selectFrom('room_seen').select('at').where('message_id', '=', id).executeTakeFirst(),
  );
}

/** Records parts of the answer that begins with `first_id`. If they are not `delivered`, edits.ts delivers them. */
export async function markSeen(
  relay: Relay,
  { db }: Tx,
  first_id: string,
  parts: DiscordMessage[],
  delivered: boolean,
): Promise<void> {
  const rows = parts.map((part) => ({
    message_id: part.id,
    channel_id: part.channel_id,
    author_id: part.author.id,
    first_id,
    digest: delivered ? messageDigest(relay, part) : PENDING,
    at: snowflakeTime(part.id),
    check_at: relay.clock.now() + (delivered ? RECHECK_MS : 0),
  }));
  await db
    .insertInto('room_seen')
    .values(rows)
    .onConflict((conflict) => conflict.column('message_id').doNothing())
    .execute();
}

/** Compare-and-set: false if another replica has replaced the digest since the row was read. */
export async function replaceDigest(
  { db }: Tx,
  { message_id, digest }: SeenMessage,
  next: string,
): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('room_seen')
    .set({ digest: next })
    .where((eb) => eb.and({ message_id, digest }))
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}

/** The latest answer of this message's author in its channel. */
export async function latestAnswer(
  db: Db,
  { author, channel_id }: DiscordMessage,
): Promise<AnswerSoFar | undefined> {
  const latest = await db
    .selectFrom('room_seen')
    .select('first_id')
    .where((eb) => eb.and({ channel_id, author_id: author.id }))
    .orderBy('at', 'desc')
    .orderBy('message_id', 'desc')
    .limit(1)
    .executeTakeFirst();
  const parts = latest ? await seenPartsOf(db, [latest.first_id]) : [];
  if (parts.length === 0) return undefined;
  return {
    ids: parts.map(({ message_id }) => message_id),
    inProgress: parts.some(({ digest }) => digest === PENDING),
  };
}

/** The parts of the answers that begin with these messages, oldest first. */
export async function seenPartsOf(db: Db, firstIds: string[]): Promise<SeenMessage[]> {
  const rows = await db.selectFrom('room_seen').selectAll().where('first_id', 'in', firstIds).execute();
  return rows
    .filter(({ message_id }) => SNOWFLAKE.test(message_id))
    .sort((a, b) => compareSnowflakes(a.message_id, b.message_id));
}

/** The oldest message of a channel, or of its threads, that is due to be checked for edits. */
export function nextDueForEditCheck(
  db: Db,
  channelId: string,
  now: number,
): Promise<SeenMessage | undefined> {
  const threads = db.selectFrom('room_channels').select('channel_id').where('parent_id', '=', channelId);
  return db
    .selectFrom('room_seen')
    .selectAll()
    .where('check_at', '<=', now)
    .where((eb) => eb('channel_id', '=', channelId).or('channel_id', 'in', threads))
    .orderBy('at')
    .orderBy('message_id')
    .limit(1)
    .executeTakeFirst();
}

export async function postponeChecks({ db }: Tx, firstIds: string[], now: number): Promise<void> {
  await db
    .updateTable('room_seen')
    .set({ check_at: sql<number>`cast(${now + RECHECK_MS} + (${now} - at) / 60 as bigint)` })
    .where('first_id', 'in', firstIds)
    .execute();
}
