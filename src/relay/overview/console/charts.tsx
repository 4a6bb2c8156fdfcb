// The last day, hour by hour, as three bar charts drawn on the server: sends, refusals, and how long rings took.

import { useContext } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { sql } from 'kysely';
import type { Tone } from '../../../console/components.tsx';
import { useLanguage, useMessages } from '../../../console/language.ts';
import { formatDuration, RenderTimeContext } from '../../../console/time.tsx';
import { HOUR } from '../../../platform/clock.ts';
import { firstIdAt } from '../../../platform/ids.ts';
import type { Db } from '../../../platform/store/store.ts';
import { RELAY } from '../../access/names.ts';
import { refusalsSince } from '../../access/refusal-queries.ts';
import { messages } from './messages.ts';

export function Charts({ from, sends, refusals, delays }: HourlySeries): JSX.Element {
  const [t, language] = [useMessages(messages), useLanguage()];
  const formatDelay = (ms: number) => formatDuration(ms, language);
  const formatNumber = (count: number) => count.toLocaleString('en');
  const total = (counts: number[]) => formatNumber(counts.reduce((sum, count) => sum + count, 0));
  const medianDelay = median(delays.flat());
  return (
    <div class="thirds">
      <Chart
        title={t.sends}
        figure={total(sends)}
        from={from}
        values={sends}
        format={formatNumber}
        tone="good"
      />
      <Chart
        title={t.refusals}
        figure={total(refusals)}
        from={from}
        values={refusals}
        format={formatNumber}
        tone="bad"
      />
      <Chart
        title={t.ringDelay}
        figure={medianDelay === undefined ? '–' : formatDelay(medianDelay)}
        from={from}
        values={delays.map(median)}
        format={formatDelay}
        tone="warn"
      />
    </div>
  );
}

interface ChartProps {
  title: string;
  figure: string;
  from: number;
  /** One value for each hour. */
  values: (number | undefined)[];
  format(value: number): string;
  tone: Tone;
}

const [BAR_SPACING, BAR_WIDTH, HEIGHT, MIN_HEIGHT] = [10, 7.5, 60, 1.5];

function Chart({ title, figure, from, values, format, tone }: ChartProps): JSX.Element {
  const { zone } = useContext(RenderTimeContext);
  const t = useMessages(messages);
  const clockAt = (index: number) => zone.timeFormat.format(from + index * HOUR);
  const peak = Math.max(...values.map((value) => value ?? 0));
  const summary = peak > 0 ? t.peak(format(peak), clockAt(values.indexOf(peak))) : '';
  return (
    <figure class={`card padded chart ${tone}`}>
      <figcaption>
        <h3>{title}</h3>
        <b>{figure}</b>
        <small>{summary}</small>
      </figcaption>
      <svg
        viewBox={`0 0 ${values.length * BAR_SPACING - (BAR_SPACING - BAR_WIDTH)} ${HEIGHT}`}
        preserveAspectRatio="none"
        role="img"
      >
        <title>{t.byTheHour(title)}</title>
        {values.map((value, index) => {
          const height = value ? Math.max(2 * MIN_HEIGHT, (HEIGHT * value) / peak) : MIN_HEIGHT;
          return (
            <rect
              class={value ? undefined : 'zero'}
              x={index * BAR_SPACING}
              y={HEIGHT - height}
              width={BAR_WIDTH}
              height={height}
            >
              <title>{`${clockAt(index)}: ${value === undefined ? t.noValue : format(value)}`}</title>
            </rect>
          );
        })}
      </svg>
      <small>
        <span>{clockAt(0)}</span>
        <span>{clockAt(values.length / 2)}</span>
        <span>{t.now}</span>
      </small>
    </figure>
  );
}

function median(values: number[]): number | undefined {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

interface HourlySeries {
  /** The start of the first hour. Each array has one entry an hour, ending with the current hour. */
  from: number;
  sends: number[];
  refusals: number[];
  /** For each ring in each hour, the milliseconds from storing the newest letter that it announced to its acceptance. */
  delays: number[][];
}

const HOURS = 24;

/** The divisor is inlined: SQLite would treat a bound parameter as a float, and not do integer division. */
const hour = sql<number>`at / ${sql.lit(HOUR)}`;
const perHour = [hour.as('hour'), sql<number>`count(*)`.as('count')];

export async function readLastDay(db: Db, now: number): Promise<HourlySeries> {
  const first = Math.floor(now / HOUR) - HOURS + 1;
  const from = first * HOUR;
  const hours = Array.from({ length: HOURS }, (_, index) => first + index);
  const byHour = (counts: { hour: number; count: number }[]) =>
    hours.map((each) => counts.find(({ hour }) => hour === each)?.count ?? 0);

  // The relay's own notices are left out: one event makes one for each recipient.
  const sends = db
    .selectFrom('sends')
    .where('sender', 'in', db.selectFrom('boxes').select('name').where('name', '!=', RELAY))
    .where('at', '>=', from);
  const rings = await firstRingsSince(db, from);
  return {
    from,
    sends: byHour(await sends.select(perHour).groupBy(hour).execute()),
    refusals: byHour(await refusalsSince(db, from).select(perHour).groupBy(hour).execute()),
    delays: hours.map((each) =>
      rings.filter(({ at }) => Math.floor(at / HOUR) === each).map(({ at, sent_at }) => at - (sent_at ?? at)),
    ),
  };
}

/** Leaves out reminders, which would otherwise count as very slow rings. */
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
