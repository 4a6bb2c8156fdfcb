// The last day, hour by hour: sends, refusals, and how long rings took.

import { sql } from 'kysely';
import { HOUR } from '../../../platform/clock.ts';
import { firstIdAt } from '../../../platform/ids.ts';
import type { Db } from '../../../platform/store/store.ts';
import { refusalsSince } from '../../access/console/refusals.tsx';

export interface Day {
  /** When the first hour began. The last is the present one. */
  from: number;
  sends: number[];
  refusals: number[];
  /** In each hour, the time from the newest letter that a ring stood for until the ring was accepted. */
  delays: number[][];
}

const HOURS = 24;

/** The divisor is written out: SQLite would take a parameter for a real number. */
const hour = sql<number>`at / ${sql.lit(HOUR)}`;
const perHour = [hour.as('hour'), sql<number>`count(*)`.as('count')];

export async function lastDay(db: Db, now: number): Promise<Day> {
  const first = Math.floor(now / HOUR) - HOURS + 1;
  const from = first * HOUR;
  const hours = Array.from({ length: HOURS }, (_, index) => first + index);
  const filled = (counts: { hour: number; count: number }[]) =>
    hours.map((each) => counts.find(({ hour }) => hour === each)?.count ?? 0);

  const sends = db
    .selectFrom('sends')
    .where('sender', 'in', db.selectFrom('boxes').select('name'))
    .where('at', '>=', from);
  const rings = await firstRingsSince(db, from);
  return {
    from,
    sends: filled(await sends.select(perHour).groupBy(hour).execute()),
    refusals: filled(await refusalsSince(db, from).select(perHour).groupBy(hour).execute()),
    delays: hours.map((each) =>
      rings.filter(({ at }) => Math.floor(at / HOUR) === each).map(({ at, sent_at }) => at - (sent_at ?? at)),
    ),
  };
}

/** A reminder is not a late ring, so it is left out. */
async function firstRingsSince(db: Db, from: number): Promise<{ at: number; sent_at: number | null }[]> {
  const rings = await db
    .selectFrom('rings')
    .innerJoin('boxes', (join) => join.on('rings.bell', 'like', sql<string>`boxes.name || '/%'`))
    .select('rings.at')
    .select((eb) =>
      eb
        .selectFrom('letters')
        .select('stored_at')
        .whereRef('letters.box', '=', 'boxes.name')
        .whereRef('letters.seq', '=', 'rings.seq')
        .as('sent_at'),
    )
    .where('rings.id', '>', firstIdAt(from))
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom('rings as earlier')
            .select('earlier.id')
            .whereRef('earlier.bell', '=', 'rings.bell')
            .whereRef('earlier.seq', '=', 'rings.seq')
            .whereRef('earlier.id', '<', 'rings.id'),
        ),
      ),
    )
    .execute();
  return rings.filter(({ sent_at }) => sent_at !== null);
}
