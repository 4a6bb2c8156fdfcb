// One agent's hold on a task: its truths, what was invoked and at what cost, its notes, and the evidence.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { Banner, UserText } from '../../../console/components.tsx';
import { formatDuration, Time } from '../../../console/time.tsx';
import type { Evidence, InvocationView, RunView } from '../run-results.ts';
import { dollars, dotted, Facts, type Names, Output, State } from './parts.tsx';
import { FourTruths } from './truths.tsx';

const ENDINGS: Names<NonNullable<RunView['ended_as']>> = {
  completed: ['Handed in', 'calm'],
  released: ['Released', 'calm'],
  failed: ['Failed', 'bad'],
  lapsed: ['Lease lapsed', 'warn'],
  paused: ['Paused', 'warn'],
  withdrawn: ['Withdrawn', 'calm'],
  over_budget: ['Stopped at its budget', 'bad'],
};

const RESULTS: Names<Evidence['result']> = {
  passed: ['Passed', 'good'],
  failed: ['Failed', 'bad'],
  unknown: ['Unknown: it could not run', 'warn'],
};

export function RunCard({ run }: { run: RunView }): JSX.Element {
  const {
    run_id,
    generation,
    agent,
    started_at,
    ended_at,
    ended_as,
    invocation,
    notes,
    failure,
    evidence = [],
  } = run;
  return (
    <article id={`${run_id}-${generation}`} class="card matter">
      <header>
        <b>{agent}</b>
        <State is={ended_as ? ENDINGS[ended_as] : ['Holds it', 'good']} />
        <small>
          {dotted(
            <Time at={started_at} exact />,
            ended_at && `for ${formatDuration(Date.parse(ended_at) - Date.parse(started_at))}`,
            generation > 1 && `generation ${generation}`,
          )}
        </small>
      </header>
      <FourTruths truths={run} figures={Boolean(invocation)} />
      {invocation && <Invoked {...invocation} />}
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
          <Output text={failure.output} />
        </Banner>
      )}
      {evidence.map((each) => (
        <Checked {...each} />
      ))}
    </article>
  );
}

function Invoked({
  worker,
  vendor,
  model,
  reason,
  cost,
  input_tokens,
  cached_input_tokens,
  output_tokens,
}: InvocationView): JSX.Element {
  const tokens = (count?: number) => count?.toLocaleString('en') ?? 'unknown';
  return (
    <Facts
      of={{
        Vendor: vendor ? <UserText text={vendor} /> : <i>unknown</i>,
        Model: model ?? <i>unknown</i>,
        Reason: reason,
        Cost: cost.usd === undefined ? <i>unknown</i> : `${dollars(cost.usd)}, ${cost.state}`,
        Tokens:
          (input_tokens ?? output_tokens) !== undefined &&
          `${tokens(input_tokens)} in, ${tokens(output_tokens)} out`,
        'Cached input': cached_input_tokens !== undefined && tokens(cached_input_tokens),
        Worker: worker && <code>{worker}</code>,
      }}
    />
  );
}

function Checked(evidence: Evidence): JSX.Element {
  const { kind, result, checker, vendor, project, commit, checked_at, command, exit_code, output, seal } =
    evidence;
  return (
    <section class="evidence">
      <header>
        <b>{kind === 'verify' ? 'Verification' : 'Review'}</b>
        <State is={RESULTS[result]} />
        <small>
          {dotted(`by ${checker}`, vendor && <UserText text={vendor} />, <Time at={checked_at} exact />)}
        </small>
      </header>
      <Facts
        of={{
          Project: project,
          Commit: <code>{commit}</code>,
          Command: command && <code>{command}</code>,
          'Exit code': kind === 'verify' && (exit_code ?? <i>unknown</i>),
        }}
      />
      <Output text={output} />
      <details>
        <summary>The relay's seal on this</summary>
        <Output text={seal} />
      </details>
    </section>
  );
}
