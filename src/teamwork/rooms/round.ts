// One round of a room's work: post what waits, and read what has come. The two fail apart.

import type { Relay } from '../../platform/context.ts';
import { Answers } from './answers.ts';
import { Channel } from './channel.ts';
import { patiently } from './faults.ts';
import { Poster } from './poster.ts';
import { Reader } from './reader.ts';
import { POLL_MS, type Room } from './settings.ts';
import { Webhook } from './webhook.ts';

const NEVER = Number.POSITIVE_INFINITY;

/** Returns the instant at which the next is due. */
export type Round = (stopping: AbortSignal) => Promise<number>;

export function roundOf(relay: Relay, room: Room): Round {
  const { clock } = relay;
  const webhook = new Webhook(room.url, clock);
  const poster = new Poster(relay, room, webhook);
  const channel = room.bot && new Channel(room.bot, clock);
  const reader = channel && new Reader(relay, room, channel, new Answers(relay, room, channel, webhook.id));

  const post = patiently(relay, { room: room.name, work: 'posting' }, (stopping) => poster.post(stopping));
  const read = patiently(relay, { room: room.name, work: 'reading' }, async (stopping) =>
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
