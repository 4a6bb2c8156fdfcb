// The last day as three small bar charts, drawn on the server.

import { useContext } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { sql } from 'kysely';
import type { Tone } from '../../../console/components.tsx';
import { formatDuration, RenderTimeContext } from '../../../console/time.tsx';
import { HOUR } from '../../../platform/clock.ts';
import { firstIdAt } from '../../../platform/ids.ts';
import type { Db } from '../../../platform/store/store.ts';
import { refusalsSince } from '../../access/console/refusals.tsx';

export function Plots({ from, sends, refusals, delays }: Day): JSX.Element {
  const inFigures = (count: number) => count.toLocaleString('en');
  const total = (counts: number[]) => inFigures(counts.reduce((sum, count) => sum + count, 0));
  const usual = median(delays.flat());
  return (
    <div class="thirds">
      <Plot title="Sends" figure={total(sends)} from={from} values={sends} say={inFigures} tone="good" />
      <Plot
        title="Refusals"
        figure={total(refusals)}
        from={from}
        values={refusals}
        say={inFigures}
        tone="bad"
      />
      <Plot
        title="Ring delay, median"
        figure={usual === undefined ? '–' : formatDuration(usual)}
        from={from}
        values={delays.map(median)}
        say={formatDuration}
        tone="warn"
      />
    </div>
  );
}

interface Plot {
  title: string;
  figure: string;
  from: number;
  /** One an hour. */
  values: (number | undefined)[];
  say(value: number): string;
  tone: Tone;
}

const [STEP, BAR, HEIGHT, STUB] = [10, 7.5, 60, 1.5];

function Plot({ title, figure, from, values, say, tone }: Plot): JSX.Element {
  const { zone } = useContext(RenderTimeContext);
  const clockAt = (index: number) => zone.clock.format(from + index * HOUR);
  const peak = Math.max(...values.map((value) => value ?? 0));
  const summary = peak > 0 ? `peak ${say(peak)} at ${clockAt(values.indexOf(peak))}` : '';
  return (
    <figure class={`card padded plot ${tone}`}>
      <figcaption>
        <h3>{title}</h3>
        <b>{figure}</b>
        <small>{summary}</small>
      </figcaption>
      <svg
        viewBox={`0 0 ${values.length * STEP - (STEP - BAR)} ${HEIGHT}`}
        preserveAspectRatio="none"
        role="img"
      >
        <title>{`${title}, by the hour`}</title>
        {values.map((value, index) => {
          const height = value ? Math.max(2 * STUB, (HEIGHT * value) / peak) : STUB;
          return (
            <rect
              class={value ? undefined : 'nil'}
              x={index * STEP}
              y={HEIGHT - height}
              width={BAR}
              height={height}
            >
              <title>{`${clockAt(index)}: ${value === undefined ? 'none' : say(value)}`}</title>
            </rect>
          );
        })}
      </svg>
      <small>
        <span>{clockAt(0)}</span>
        <span>{clockAt(values.length / 2)}</span>
        <span>now</span>
      </small>
    </figure>
  );
}

function median(values: number[]): number | undefined {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

// The last day, hour by hour: sends, refusals, and how long rings took.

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
