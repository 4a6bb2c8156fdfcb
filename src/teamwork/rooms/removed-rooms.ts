// Deletes the state of rooms that have been removed from the settings.

import type { Chore } from '../../platform/chores/chore.ts';
import { DAY } from '../../platform/clock.ts';
import type { Context } from '../../platform/context.ts';
import type { Tx } from '../../platform/store/store.ts';
import { ROOM_PREFIX } from '../../relay/access/names.ts';
import { raiseAlert } from '../../relay/alerts/raise.ts';
import { messages } from './messages.ts';
import type { Room } from './settings.ts';

export function removedRoomsChore({ store, clock }: Context, rooms: Room[]): Chore {
  let started = false;
  return {
    name: 'tidy rooms',
    pauseMs: DAY,
    async run() {
      // Only when the rooms have just been read: later, another replica may have newer settings than this one.
      if (!started) await store.write((tx) => forgetRemovedRooms(tx, rooms, clock.now()));
      started = true;
    },
  };
}

/** A room that is added again starts reading as a new one does. Its box stays, with whatever was not posted. */
async function forgetRemovedRooms(tx: Tx, rooms: Room[], now: number): Promise<void> {
  // The '' keeps the list non-empty, since SQL does not allow `not in ()`.
  const names = ['', ...rooms.map(({ name }) => name)];
  const channels = rooms.map(({ bot }) => bot?.channelId ?? '');
  await tx.db
    .deleteFrom('room_channels')
    .where('channel_id', 'not in', ['', ...channels])
    // A thread is read for as long as the message on which it was opened is linked to a letter.
    .where((eb) =>
      eb.or([
        eb('parent_id', 'is', null),
        eb('parent_id', 'not in', ['', ...channels]),
        eb('channel_id', 'not in', eb.selectFrom('room_messages').select('message_id')),
      ]),
    )
    .execute();
  await tx.db
    .deleteFrom('room_seen')
    .where('channel_id', 'not in', tx.db.selectFrom('room_channels').select('channel_id'))
    .execute();
  await tx.db.deleteFrom('room_faults').where('room', 'not in', names).execute();
  await tx.db.deleteFrom('room_notices').where('room', 'not in', names).execute();

  const withUnposted = await tx.db
    .selectFrom('boxes')
    .select(['name', 'seq', 'unread'])
    .where('name', 'like', `${ROOM_PREFIX}%`)
    .where('name', 'not in', names)
    .where('unread', '>', 0)
    .execute();
  for (const { name: room, seq, unread } of withUnposted) {
    await raiseAlert(tx, now, {
      type: 'room.removed',
      title: messages.removedTitle(room),
      text: messages.removed(room, unread),
      page: '/mail',
      data: { room, unposted: unread },
      once: `${room}:${seq}`,
    });
  }
}
