// One round of a room's work: post what waits, and read what has arrived. Each of the two has its own backoff.

import type { Relay } from '../../platform/context.ts';
import { DiscordChannel } from './discord/channel.ts';
import { DiscordWebhook } from './discord/webhook.ts';
import { type RoomJob, withBackoff } from './faults.ts';
import { createPoster } from './posting/poster.ts';
import { createReader } from './reading/reader.ts';
import { POLL_MS, type Room } from './settings.ts';

const NEVER = Number.POSITIVE_INFINITY;

/** Returns when the next round is due. */
export type RoomSync = (stopping: AbortSignal) => Promise<number>;

export function createRoomSync(relay: Relay, room: Room): RoomSync {
  const { clock } = relay;
  const webhook = new DiscordWebhook(room.url, clock);
  // With no bot the job does nothing, which clears a fault that was stored while there was one.
  const reader: RoomJob = room.bot
    ? createReader({ relay, room, channel: new DiscordChannel(room.bot, clock), webhookId: webhook.id })
    : async () => 'done';
  const post = withBackoff(relay, { room: room.name, work: 'posting' }, createPoster(relay, room, webhook));
  const read = withBackoff(relay, { room: room.name, work: 'reading' }, reader);

  let readAt = 0;
  return async (stopping) => {
    const postAt = (await post(stopping)) ?? NEVER;
    // Mail to any box wakes this chore, and must not cause a request to Discord.
    if (clock.now() < readAt) return Math.min(postAt, readAt);
    readAt = clock.now() + POLL_MS;
    readAt = Math.min(readAt, (await read(stopping)) ?? NEVER);
    // The next round is due at once, to post any notices that reading queued.
    return clock.now();
  };
}
