// What workers have cost. An invocation of unknown cost is counted beside the sum, and never as zero in it.

import { sql } from 'kysely';
import { utcDate } from '../../platform/clock.ts';
import { inDollars } from './cost.ts';
import type { Reading } from './reading.ts';
import type { Cost } from './runs.ts';

export const GROUPINGS = { day: 'day', model: 'model', task: 'task_id' } as const;

export interface Total {
  /** The UTC date, the model or the task. Left out for invocations that named no model. */
  of?: string;
  invocations: number;
  /** The sum of the next three. Left out, like each of them, where no invocation adds to it. */
  usd?: number;
  measured_usd?: number;
  estimated_usd?: number;
  reserved_usd?: number;
  /** How many invocations are not in the sum. */
  unknown: number;
}

/** Days come newest first, and the others dearest first. */
export async function totalsOf(
  { db }: Reading,
  by: keyof typeof GROUPINGS,
  { since = 0, limit = 100 }: { since?: number; limit?: number } = {},
): Promise<Total[]> {
  const sumOf = (state: Cost['state']) =>
    sql<number | null>`cast(sum(case when cost_state = ${state} then micros end) as bigint)`.as(state);
  const rows = await db
    .selectFrom('task_runs')
    .select(({ fn }) => [
      sql<string | null>`${sql.ref(GROUPINGS[by])}`.as('name'),
      fn.countAll<number>().as('invocations'),
      fn.count<number>('micros').as('known'),
      sql<number | null>`cast(sum(micros) as bigint)`.as('micros'),
    ])
    .select([sumOf('measured'), sumOf('estimated'), sumOf('reserved')])
    .where('day', '>=', utcDate(since))
    .groupBy(GROUPINGS[by])
    .orderBy(by === 'day' ? sql`day` : sql`coalesce(sum(micros), 0)`, 'desc')
    .orderBy('name')
    .limit(limit)
    .execute();
  return rows.map((row) => ({
    of: row.name ?? undefined,
    invocations: row.invocations,
    usd: inDollars(row.micros),
    measured_usd: inDollars(row.measured),
    estimated_usd: inDollars(row.estimated),
    reserved_usd: inDollars(row.reserved),
    unknown: row.invocations - row.known,
  }));
}

/** All that is reserved or charged to the UTC day of an instant. */
export async function spentOnDayOf({ db }: Reading, instant: number): Promise<number> {
  const { micros } = await db
    .selectFrom('task_runs')
    .select(sql<number>`cast(coalesce(sum(micros), 0) as bigint)`.as('micros'))
    .where('day', '=', utcDate(instant))
    .executeTakeFirstOrThrow();
  return micros;
}
