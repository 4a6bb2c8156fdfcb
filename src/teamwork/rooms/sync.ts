// One round of a room's work: post what waits, and read what has come. The two fail apart.

import type { Relay } from '../../platform/context.ts';
import { DiscordChannel } from './discord/channel.ts';
import { DiscordWebhook } from './discord/webhook.ts';
import { withBackoff } from './faults.ts';
import { Poster } from './posting/poster.ts';
import { Answers } from './reading/answers.ts';
import { RoomReader } from './reading/reader.ts';
import { POLL_MS, type Room } from './settings.ts';

const NEVER = Number.POSITIVE_INFINITY;

/** Returns the instant at which the next is due. */
export type RoomSync = (stopping: AbortSignal) => Promise<number>;

export function createRoomSync(relay: Relay, room: Room): RoomSync {
  const { clock } = relay;
  const webhook = new DiscordWebhook(room.url, clock);
  const poster = new Poster(relay, room, webhook);
  const channel = room.bot && new DiscordChannel(room.bot, clock);
  const reader =
    channel && new RoomReader(relay, room, channel, new Answers(relay, room, channel, webhook.id));

  const post = withBackoff(relay, { room: room.name, work: 'posting' }, (stopping) => poster.post(stopping));
  const read = withBackoff(relay, { room: room.name, work: 'reading' }, async (stopping) =>
    reader ? reader.read(stopping) : 'done',
  );

  let readAt = 0;
  return async (stopping) => {
    const postAt = (await post(stopping)) ?? NEVER;
    // Mail anywhere nudges this chore, and must not become a call to Discord.
    if (clock.now() < readAt) return Math.min(postAt, readAt);
    readAt = clock.now() + POLL_MS;
    readAt = Math.min(readAt, (await read(stopping)) ?? NEVER);
    // At once, for the notices that reading may have left.
    return clock.now();
  };
}
