// How far a channel, and each thread that was opened in it, has been read.

import type { Store, Tables, Tx } from '../../platform/store/store.ts';

export type Cursor = Tables['room_channels'];

/** The stored cursor, which `initial` becomes if there is none. */
export async function cursorOf(store: Store, initial: Cursor): Promise<Cursor> {
  const stored = store.db
    .selectFrom('room_channels')
    .selectAll()
    .where('channel_id', '=', initial.channel_id);
  const known = await stored.executeTakeFirst();
  if (known && known.threads_since !== null) return known;
  await store.write(({ db }) =>
    db
      .insertInto('room_channels')
      .values(initial)
      .onConflict((conflict) =>
        conflict
          .column('channel_id')
          .doUpdateSet({ threads_since: initial.threads_since })
          .where('room_channels.threads_since', 'is', null),
      )
      .execute(),
  );
  return stored.executeTakeFirstOrThrow();
}

/** False if another replica has moved it since. */
export async function moveCursor(
  { db }: Tx,
  channelId: string,
  from: string | null,
  to: string,
): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('room_channels')
    .set({ last_message_id: to })
    .where('channel_id', '=', channelId)
    .where('last_message_id', from === null ? 'is' : '=', from)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}
