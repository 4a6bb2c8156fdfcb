// What is wrong with each room, asked of Discord itself. Nothing is posted.

import type { Clock } from '../../platform/clock.ts';
import {
  type DoctorCheck,
  type DoctorProblem,
  doctorError,
  doctorWarning,
} from '../../platform/doctor-check.ts';
import { Channel } from './channel.ts';
import { type Hindrance, inWords, lastingFaults } from './faults.ts';
import { otherChannel, type Setback, setbackOnly } from './setbacks.ts';
import { type Room, roomsIn } from './settings.ts';
import { Webhook } from './webhook.ts';

export const checks: DoctorCheck[] = [
  {
    name: 'rooms',
    async *withoutStore({ settings, clock }) {
      yield* (await Promise.all(roomsIn(settings).map((room) => problemsOf(room, clock)))).flat();
    },
    // Some faults show only in a real post, such as a thread that has been deleted.
    async *withStore({ settings, store }) {
      const names = roomsIn(settings).map(({ name }) => name);
      for (const met of await lastingFaults(store.db)) if (names.includes(met.room)) yield problemOf(met);
    },
  },
];

async function problemsOf({ name: room, url, bot }: Room, clock: Clock): Promise<DoctorProblem[]> {
  const [postsIn, reading] = await Promise.all([
    new Webhook(url, clock).channelId().catch(setbackOnly),
    bot && new Channel(bot, clock).examine().then(() => undefined, setbackOnly),
  ]);
  const astray = bot && typeof postsIn === 'string' && postsIn !== bot.channelId ? otherChannel() : undefined;

  const report = (work: Hindrance['work'], setback: Setback | undefined): DoctorProblem[] => {
    if (!setback) return [];
    if (setback.kind !== 'pause')
      return [problemOf({ room, work, reason: setback.message, remedy: setback.remedy })];
    const detail = `A rate limit kept the ${work} of ${room} from being checked.`;
    return [doctorWarning('room_unchecked', detail, 'Wait a minute, then run: waxbell doctor')];
  };
  return [
    ...report('posting', typeof postsIn === 'string' ? undefined : postsIn),
    ...report('reading', reading ?? astray),
  ];
}

function problemOf(hindrance: Hindrance): DoctorProblem {
  return hindrance.work === 'posting'
    ? doctorError('room_cannot_post', inWords(hindrance), hindrance.remedy)
    : doctorError('room_cannot_read', inWords(hindrance), hindrance.remedy);
}
