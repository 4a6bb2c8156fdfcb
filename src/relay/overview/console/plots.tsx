// The last day as three small bar charts, drawn on the server.

import { useContext } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import type { Tone } from '../../../console/parts.tsx';
import { duration, Now } from '../../../console/time.tsx';
import { HOUR } from '../../../platform/clock.ts';
import type { Day } from './series.ts';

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
        figure={usual === undefined ? '–' : duration(usual)}
        from={from}
        values={delays.map(median)}
        say={duration}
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
  const { zone } = useContext(Now);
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
