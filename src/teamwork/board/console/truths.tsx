// A run's four truths, side by side and never added up. What nobody reported is called unknown.

import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Time } from '../../../console/time.tsx';
import type { RunStatus } from '../run-results.ts';
import { type Names, State } from './parts.tsx';

const STATES: Names<RunStatus[keyof RunStatus]['state']> = {
  alive: ['Alive', 'good'],
  exited: ['Exited', 'calm'],
  active: ['Active', 'good'],
  quiet: ['Quiet', 'calm'],
  stalled: ['Stalled', 'bad'],
  in_contact: ['In contact', 'good'],
  silent: ['Silent', 'warn'],
  closed: ['Closed', 'calm'],
  verified: ['Verified', 'good'],
  failed: ['Failed', 'bad'],
  unknown: ['Unknown', 'calm'],
};

/** With `figures`, for a worker's run, each figure is named whether or not it is known. */
export function FourTruths({ truths, figures }: { truths: RunStatus; figures?: boolean }): JSX.Element {
  const { process, activity, transport, gate } = truths;
  const { children, cpu_seconds, files_changed, head_moved, last_active_at } = activity;
  const ending = process.signal
    ? { signal: process.signal.toUpperCase() }
    : { 'exit code': process.exit_code };
  const doings = {
    children,
    CPU: cpu_seconds === undefined ? undefined : `${cpu_seconds.toLocaleString('en')} s`,
    'files changed': files_changed,
    'HEAD moved': head_moved === undefined ? undefined : head_moved ? 'yes' : 'no',
    ...(last_active_at && { active: <Time at={last_active_at} /> }),
  };
  const heard = { heard: transport.last_contact_at && <Time at={transport.last_contact_at} /> };
  return (
    <dl class="truths">
      <Truth name="Process" state={process.state} figures={process.state === 'exited' ? ending : {}} />
      <Truth name="Activity" state={activity.state} figures={figures ? doings : {}} />
      <Truth name="Transport" state={transport.state} figures={heard} />
      <Truth name="Gate" state={gate.state} figures={{}} />
    </dl>
  );
}

interface Truth {
  name: string;
  state: keyof typeof STATES;
  figures: Record<string, Child>;
}

function Truth({ name, state, figures }: Truth): JSX.Element {
  return (
    <div class={state === 'unknown' ? 'unknown' : undefined}>
      <dt>{name}</dt>
      <dd>
        <State is={STATES[state]} />
        {Object.entries(figures).map(([figure, value]) => (
          <small>
            {figure}: {value ?? <i>unknown</i>}
          </small>
        ))}
      </dd>
    </div>
  );
}
