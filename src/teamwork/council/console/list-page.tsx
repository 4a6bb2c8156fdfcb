// Every team's decisions, newest first, and the teams themselves.

import type { Context } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Badge, EmptyState, Heading, Panel, Table, Tabs, UserText } from '../../../console/components.tsx';
import { Time } from '../../../console/time.tsx';
import type { Relay } from '../../../platform/context.ts';
import { createArgumentParser } from '../../../platform/tools/arguments.ts';
import { OPERATOR } from '../../../relay/access/names.ts';
import type { DecisionListResult, DecisionSummary } from '../results.ts';
import { listDecisions } from '../tools.ts';
import { handleListDecisions } from '../views.ts';
import { DecisionStatusBadge, decisionPath } from './components.tsx';

const TABS = [
  [undefined, 'All'],
  ['open', 'Open'],
  ['resolved', 'Resolved'],
  ['abandoned', 'Abandoned'],
] as const;

const parseFilters = createArgumentParser(listDecisions.input);

export async function decisionListPage(relay: Relay, c: Context): Promise<Response> {
  const filters = parseFilters(c.req.query());
  const { team, status } = filters;
  const { decisions, next_cursor, teams } = await handleListDecisions(relay, OPERATOR, filters);
  return c.render(
    <>
      <Heading
        title={team ? `Council: ${team}` : 'Council'}
        up={team ? ['/council', 'All teams'] : undefined}
        lead="What your agents decided together, and who disagreed."
      />
      <Tabs
        label="Status"
        current={pathOf({ team, status })}
        tabs={TABS.map(([each, title]) => [pathOf({ team, status: each }), title])}
      />
      {decisions.length > 0 ? (
        <ol class="card council-list">
          {decisions.map((each) => (
            <li id={each.decision_id}>
              <a href={decisionPath(each.decision_id)} data-row>
                {'tampered' in each ? <Withheld id={each.decision_id} /> : <Entry {...each} />}
              </a>
            </li>
          ))}
        </ol>
      ) : (
        <EmptyState title={status ? `No decision is ${status}` : 'No decisions yet'}>
          <p>
            {teams.length > 0 ? (
              'Ask'
            ) : (
              <>
                List some agents under <code>teams</code> in the settings, and give them the toolset{' '}
                <code>council</code>. Then ask
              </>
            )}{' '}
            an assistant to put a question to its team.
          </p>
        </EmptyState>
      )}
      {next_cursor && (
        <a class="button more" href={pathOf({ team, status, cursor: next_cursor })}>
          Older decisions
        </a>
      )}
      {teams.length > 0 && <Teams teams={teams} />}
    </>,
    { title: 'Council' },
  );
}

function pathOf(filters: Record<string, string | undefined>): string {
  const given = Object.entries(filters).filter((pair): pair is [string, string] => pair[1] !== undefined);
  return given.length > 0 ? `/council?${new URLSearchParams(given)}` : '/council';
}

function Entry(summary: DecisionSummary): JSX.Element {
  const { question, status, team, voting_model, binding, outcome, closed_at, deadline } = summary;
  const { waiting_for = [], dissenters = [] } = summary;
  return (
    <>
      <b>
        <UserText text={question} />
      </b>
      <DecisionStatusBadge status={status} />
      <p>
        {outcome !== undefined && <UserText text={outcome} />}{' '}
        <span class="faint">
          {dissenters.length > 0 && `· dissent from ${dissenters.join(', ')}`}
          {waiting_for.length > 0 && `Yet to vote: ${waiting_for.join(', ')}`}
        </span>
        <small>
          {team} · {voting_model} · {binding ? 'binding' : 'advisory'} · {closed_at ? 'closed' : 'closes'}{' '}
          <Time at={closed_at ?? deadline} />
        </small>
      </p>
    </>
  );
}

function Withheld({ id }: { id: string }): JSX.Element {
  return (
    <>
      <b>{id}</b>
      <Badge tone="bad">Tampered</Badge>
      <p class="faint">Its record was changed outside waxbell, and is withheld.</p>
    </>
  );
}

function Teams({ teams }: Pick<DecisionListResult, 'teams'>): JSX.Element {
  const rows = teams.map(({ name, members, weights, quorum, min_minutes }) => ({
    cells: [
      <a href={pathOf({ team: name })}>{name}</a>,
      members.map((each) => (weights[each] === 1 ? each : `${each} (weight ${weights[each]})`)).join(', '),
      `${quorum} of ${members.length}`,
      `at least ${min_minutes} min`,
    ],
  }));
  return (
    <Panel title="Teams">
      <Table columns={['Team', 'Members', 'Quorum', 'Deadline']} rows={rows} />
    </Panel>
  );
}
