// How far a room's box has been posted. A letter that cannot be is passed over, and stays unread.

import type { Db, Tx } from '../../platform/store/store.ts';
import type { StoredLetter } from '../../relay/boxes/letters.ts';

/** The letter whose turn it is, and how much of its text is in the channel already. */
export async function nextLetter(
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
export async function advance({ db }: Tx, { box: room, seq }: StoredLetter, posted?: number): Promise<void> {
  const place = posted === undefined ? { seq: seq + 1, posted: 0 } : { seq, posted };
  await db
    .insertInto('room_progress')
    .values({ room, ...place })
    .onConflict((conflict) => conflict.column('room').doUpdateSet(place))
    .execute();
}
