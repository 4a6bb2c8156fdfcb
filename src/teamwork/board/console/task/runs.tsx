// A run's card: its status, its model and cost, its notes, and the evidence of its checks.

import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Banner, UserText } from '../../../../console/components.tsx';
import { formatDuration, Time } from '../../../../console/time.tsx';
import type { Evidence, InvocationView, RunStatus, RunView } from '../../run-results.ts';
import {
  CommandOutput,
  FactList,
  formatUsd,
  joinWithDots,
  StateBadge,
  type StateLabels,
} from '../components.tsx';

const ENDINGS: StateLabels<NonNullable<RunView['ended_as']>> = {
  completed: ['Handed in', 'calm'],
  released: ['Released', 'calm'],
  failed: ['Failed', 'bad'],
  lapsed: ['Lease lapsed', 'warn'],
  paused: ['Paused', 'warn'],
  withdrawn: ['Withdrawn', 'calm'],
  taken_up: ['Taken up again', 'calm'],
  over_budget: ['Stopped at its budget', 'bad'],
};

const RESULTS: StateLabels<Evidence['result']> = {
  passed: ['Passed', 'good'],
  failed: ['Failed', 'bad'],
  unknown: ['Unknown: it could not run', 'warn'],
};

export function RunCard({ run }: { run: RunView }): JSX.Element {
  const { run_id, generation, agent, started_at, ended_at, ended_as, invocation, notes, failure } = run;
  return (
    <article id={`${run_id}-${generation}`} class="card task-card">
      <header>
        <b>{agent}</b>
        <StateBadge is={ended_as ? ENDINGS[ended_as] : ['Holds it', 'good']} />
        <small>
          {joinWithDots(
            <Time at={started_at} exact />,
            ended_at && `for ${formatDuration(Date.parse(ended_at) - Date.parse(started_at), 'en')}`,
            generation > 1 && `generation ${generation}`,
          )}
        </small>
      </header>
      <RunStatusGrid status={run} figures={Boolean(invocation)} />
      {invocation && <InvocationFacts {...invocation} />}
      {notes.length > 0 && (
        <ol class="notes" aria-label="Notes">
          {notes.toReversed().map(({ at, note }) => (
            <li>
              <Time at={at} exact /> <UserText text={note} />
            </li>
          ))}
        </ol>
      )}
      {failure && (
        <Banner tone="warn">
          <UserText text={failure.reason} />
          <CommandOutput text={failure.output} />
        </Banner>
      )}
      {run.evidence?.map((each) => (
        <EvidenceSection {...each} />
      ))}
    </article>
  );
}

function InvocationFacts(invocation: InvocationView): JSX.Element {
  const { worker, vendor, model, reason, cost, input_tokens, cached_input_tokens, output_tokens } =
    invocation;
  const tokens = (count?: number) => count?.toLocaleString('en') ?? 'unknown';
  return (
    <FactList
      of={{
        Vendor: vendor ? <UserText text={vendor} /> : <i>unknown</i>,
        Model: model ?? <i>unknown</i>,
        Reason: reason,
        Cost: cost.usd === undefined ? <i>unknown</i> : `${formatUsd(cost.usd)}, ${cost.state}`,
        Tokens:
          (input_tokens ?? output_tokens) !== undefined &&
          `${tokens(input_tokens)} in, ${tokens(output_tokens)} out`,
        'Cached input': cached_input_tokens !== undefined && tokens(cached_input_tokens),
        Worker: worker && <code>{worker}</code>,
      }}
    />
  );
}

function EvidenceSection(evidence: Evidence): JSX.Element {
  const { kind, result, checker, vendor, project, commit, checked_at, command, exit_code, output, seal } =
    evidence;
  return (
    <section class="evidence">
      <header>
        <b>{{ verify: 'Verification', review: 'Review', land: 'Landing' }[kind]}</b>
        <StateBadge is={RESULTS[result]} />
        <small>
          {joinWithDots(
            `by ${checker}`,
            vendor && <UserText text={vendor} />,
            <Time at={checked_at} exact />,
          )}
        </small>
      </header>
      <FactList
        of={{
          Project: project,
          Commit: <code>{commit}</code>,
          'Landed as': evidence.landed_commit && <code>{evidence.landed_commit}</code>,
          Command: command && <code>{command}</code>,
          'Exit code': kind === 'verify' && (exit_code ?? <i>unknown</i>),
        }}
      />
      <CommandOutput text={output} />
      <details>
        <summary>The relay's seal on this</summary>
        <CommandOutput text={seal} />
      </details>
    </section>
  );
}

const STATES: StateLabels<RunStatus[keyof RunStatus]['state']> = {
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

/**
 * The four parts of a run's status, side by side and never combined. What nobody reported is shown as unknown.
 * With `figures`, for a worker's run, every figure is listed, known or not.
 */
export function RunStatusGrid({ status, figures }: { status: RunStatus; figures?: boolean }): JSX.Element {
  const { process, activity, transport, gate } = status;
  const { children, cpu_seconds, files_changed, head_moved, last_active_at } = activity;
  const exit = process.signal ? { signal: process.signal.toUpperCase() } : { 'exit code': process.exit_code };
  const activityFigures = {
    children,
    CPU: cpu_seconds === undefined ? undefined : `${cpu_seconds.toLocaleString('en')} s`,
    'files changed': files_changed,
    'HEAD moved': head_moved === undefined ? undefined : head_moved ? 'yes' : 'no',
    ...(last_active_at && { active: <Time at={last_active_at} /> }),
  };
  const lastContact = { heard: transport.last_contact_at && <Time at={transport.last_contact_at} /> };
  return (
    <dl class="run-status">
      <StatusCell name="Process" state={process.state} figures={process.state === 'exited' ? exit : {}} />
      <StatusCell name="Activity" state={activity.state} figures={figures ? activityFigures : {}} />
      <StatusCell name="Transport" state={transport.state} figures={lastContact} />
      <StatusCell name="Gate" state={gate.state} figures={{}} />
    </dl>
  );
}

interface StatusCellProps {
  name: string;
  state: keyof typeof STATES;
  figures: Record<string, Child>;
}

function StatusCell({ name, state, figures }: StatusCellProps): JSX.Element {
  return (
    <div class={state === 'unknown' ? 'unknown' : undefined}>
      <dt>{name}</dt>
      <dd>
        <StateBadge is={STATES[state]} />
        {Object.entries(figures).map(([figure, value]) => (
          <small>
            {figure}: {value ?? <i>unknown</i>}
          </small>
        ))}
      </dd>
    </div>
  );
}
