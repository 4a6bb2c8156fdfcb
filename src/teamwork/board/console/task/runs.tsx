// A run's card: its status, its model and cost, its notes, and the evidence of its checks.

import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Banner, UserText } from '../../../../console/components.tsx';
import { useLanguage, useMessages } from '../../../../console/language.ts';
import { formatDuration, Time } from '../../../../console/time.tsx';
import type { Evidence, InvocationView, RunStatus, RunView } from '../../run-results.ts';
import { CommandOutput, FactList, formatUsd, joinWithDots, StateBadge } from '../components.tsx';
import { COST_LABELS } from '../messages.ts';
import { ENDINGS, messages, RESULTS, STATES } from './record-messages.ts';

export function RunCard({ run }: { run: RunView }): JSX.Element {
  const t = useMessages(messages);
  const { run_id, generation, agent, started_at, ended_at, ended_as, invocation, notes, failure } = run;
  return (
    <article id={`${run_id}-${generation}`} class="card task-card">
      <header>
        <b>{agent}</b>
        <StateBadge is={ended_as ? ENDINGS[ended_as] : [messages.holdsIt, 'good']} />
        <small>
          {joinWithDots(
            <Time at={started_at} exact />,
            ended_at &&
              t.lasted(formatDuration(Date.parse(ended_at) - Date.parse(started_at), useLanguage())),
            generation > 1 && t.generation(generation),
          )}
        </small>
      </header>
      {failure && (
        <Banner tone="warn">
          <b>{t.whyFailed}</b> <UserText text={failure.reason} />
          <CommandOutput text={failure.output} />
        </Banner>
      )}
      <RunStatusGrid status={run} figures={Boolean(invocation)} />
      {invocation && <InvocationFacts {...invocation} />}
      {notes.length > 0 && (
        <ol class="notes" aria-label={t.notes}>
          {notes.toReversed().map(({ at, note }) => (
            <li>
              <Time at={at} exact /> <UserText text={note} />
            </li>
          ))}
        </ol>
      )}

      {run.evidence?.map((each) => (
        <EvidenceSection {...each} />
      ))}
    </article>
  );
}

function InvocationFacts(invocation: InvocationView): JSX.Element {
  const t = useMessages(messages);
  const { worker, vendor, model, reason, cost, input_tokens, cached_input_tokens, output_tokens } =
    invocation;
  const tokens = (count?: number) => count?.toLocaleString('en') ?? t.unknown;
  return (
    <FactList
      of={{
        [t.vendor]: vendor ? <UserText text={vendor} /> : <i>{t.unknown}</i>,
        [t.model]: model ?? <i>{t.unknown}</i>,
        [t.chosenBecause]: reason,
        [t.cost]:
          cost.usd === undefined ? (
            <i>{t.unknown}</i>
          ) : (
            `${formatUsd(cost.usd)}, ${COST_LABELS[cost.state][useLanguage()]}`
          ),
        Tokens:
          (input_tokens ?? output_tokens) !== undefined &&
          t.inAndOut(tokens(input_tokens), tokens(output_tokens)),
        [t.cachedInput]: cached_input_tokens !== undefined && tokens(cached_input_tokens),
        [t.worker]: worker && <code>{worker}</code>,
      }}
    />
  );
}

function EvidenceSection(evidence: Evidence): JSX.Element {
  const t = useMessages(messages);
  const { kind, result, checker, vendor, project, commit, checked_at, command, exit_code, output, seal } =
    evidence;
  return (
    <section class="evidence">
      <header>
        <b>{{ verify: t.verification, review: t.review, land: t.landing }[kind]}</b>
        <StateBadge is={RESULTS[result]} />
        <small>
          {joinWithDots(t.by(checker), vendor && <UserText text={vendor} />, <Time at={checked_at} exact />)}
        </small>
      </header>
      <FactList
        of={{
          [t.project]: project,
          [t.commit]: <code>{commit}</code>,
          [t.landedAs]: evidence.landed_commit && <code>{evidence.landed_commit}</code>,
          [t.command]: command && <code>{command}</code>,
          [t.exitCode]: kind === 'verify' && (exit_code ?? <i>{t.unknown}</i>),
        }}
      />
      <CommandOutput text={output} />
      <details>
        <summary>{t.seal}</summary>
        <CommandOutput text={seal} />
      </details>
    </section>
  );
}

/**
 * The four parts of a run's status, side by side and never combined. What nobody reported is shown as unknown.
 * With `figures`, for a worker's run, every figure is listed, known or not.
 */
export function RunStatusGrid({ status, figures }: { status: RunStatus; figures?: boolean }): JSX.Element {
  const t = useMessages(messages);
  const { process, activity, transport, gate } = status;
  const { children, cpu_seconds, files_changed, head_moved, last_active_at } = activity;
  const exit = process.signal
    ? { [t.signal]: process.signal.toUpperCase() }
    : { [t.exitFigure]: process.exit_code };
  const activityFigures = {
    [t.children]: children,
    CPU: cpu_seconds === undefined ? undefined : t.seconds(cpu_seconds.toLocaleString('en')),
    [t.filesChanged]: files_changed,
    [t.headMoved]: head_moved === undefined ? undefined : head_moved ? t.yes : t.no,
    ...(last_active_at && { [t.active]: <Time at={last_active_at} /> }),
  };
  const lastContact = { [t.heard]: transport.last_contact_at && <Time at={transport.last_contact_at} /> };
  return (
    <dl class="run-status">
      <StatusCell name={t.process} state={process.state} figures={process.state === 'exited' ? exit : {}} />
      <StatusCell name={t.activity} state={activity.state} figures={figures ? activityFigures : {}} />
      <StatusCell name={t.transport} state={transport.state} figures={lastContact} />
      <StatusCell name={t.gate} state={gate.state} figures={{}} />
    </dl>
  );
}

interface StatusCellProps {
  name: string;
  state: keyof typeof STATES;
  figures: Record<string, Child>;
}

function StatusCell({ name, state, figures }: StatusCellProps): JSX.Element {
  const t = useMessages(messages);
  return (
    <div class={state === 'unknown' ? 'unknown' : undefined}>
      <dt>{name}</dt>
      <dd>
        <StateBadge is={STATES[state]} />
        {Object.entries(figures).map(([figure, value]) => (
          <small>
            {figure}: {value ?? <i>{t.unknown}</i>}
          </small>
        ))}
      </dd>
    </div>
  );
}
