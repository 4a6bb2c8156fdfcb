// Doctor checks that query Discord about each room. They post nothing.

import type { Clock } from '../../platform/clock.ts';
import {
  type DoctorCheck,
  type DoctorCodes,
  type DoctorProblem,
  problemFactory,
} from '../../platform/doctor-check.ts';
import { DiscordChannel } from './discord/channel.ts';
import { asRoomError, channelMismatch, type RoomError } from './discord/errors.ts';
import { DiscordWebhook } from './discord/webhook.ts';
import { describeFault, type FaultDescription, reportedFaults } from './faults.ts';
import { type Room, roomsIn } from './settings.ts';

export const codes = {
  room_cannot_post: ['rooms', 'error', "a room's webhook is dead or out of reach, or its last post failed"],
  room_cannot_read: [
    'rooms',
    'error',
    'its bot has a wrong token or channel, lacks a permission or the intent, or is out of reach',
  ],
  room_unchecked: ['rooms', 'warning', 'Discord answered with a rate limit'],
} satisfies DoctorCodes;

const doctorProblem = problemFactory(codes);

export const checks: DoctorCheck[] = [
  {
    name: 'rooms',
    async *withoutStore({ settings, clock }) {
      yield* (await Promise.all(roomsIn(settings).map((room) => problemsOf(room, clock)))).flat();
    },
    // Some faults show only in a real post, such as a thread that has been deleted.
    async *withStore({ settings, store }) {
      const names = roomsIn(settings).map(({ name }) => name);
      for (const fault of await reportedFaults(store.db))
        if (names.includes(fault.room)) yield problemOf(fault);
    },
  },
];

async function problemsOf({ name: room, url, bot }: Room, clock: Clock): Promise<DoctorProblem[]> {
  const [postsIn, reading] = await Promise.all([
    new DiscordWebhook(url, clock).channelId().catch(asRoomError),
    bot && new DiscordChannel(bot, clock).checkAccess().then(() => undefined, asRoomError),
  ]);
  const mismatch =
    bot && typeof postsIn === 'string' && postsIn !== bot.channelId ? channelMismatch() : undefined;

  const report = (work: FaultDescription['work'], error: RoomError | undefined): DoctorProblem[] => {
    if (!error) return [];
    if (error.kind !== 'rate_limit')
      return [problemOf({ room, work, reason: error.message, remedy: error.remedy.en })];
    const detail = `A rate limit kept the ${work} of ${room} from being checked.`;
    return [doctorProblem('room_unchecked', detail, 'Wait a minute, then run: waxbell doctor')];
  };
  return [
    ...report('posting', typeof postsIn === 'string' ? undefined : postsIn),
    ...report('reading', reading ?? mismatch),
  ];
}

function problemOf(fault: FaultDescription): DoctorProblem {
  return fault.work === 'posting'
    ? doctorProblem('room_cannot_post', describeFault(fault), fault.remedy)
    : doctorProblem('room_cannot_read', describeFault(fault), fault.remedy);
}
