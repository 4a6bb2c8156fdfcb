// Every team's decisions, newest first, and the teams themselves.

import type { Context } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Badge, EmptyState, Heading, Panel, Table, Tabs, UserText } from '../../../console/components.tsx';
import { useLanguage, useMessages } from '../../../console/language.ts';
import { Time } from '../../../console/time.tsx';
import type { Relay } from '../../../platform/context.ts';
import { translate } from '../../../platform/messages.ts';
import { createArgumentParser } from '../../../platform/tools/arguments.ts';
import { OPERATOR } from '../../../relay/access/names.ts';
import type { DecisionListResult, DecisionSummary } from '../results.ts';
import { listDecisions } from '../tools.ts';
import { handleListDecisions } from '../views.ts';
import { DecisionStatusBadge, decisionPath } from './components.tsx';
import { MODEL_LABELS, messages } from './messages.ts';

const TABS = [undefined, 'open', 'resolved', 'abandoned'] as const;

const parseFilters = createArgumentParser(listDecisions.input);

export async function decisionListPage(relay: Relay, c: Context): Promise<Response> {
  const t = translate(messages, c.var.language);
  const filters = parseFilters(c.req.query());
  const { team, status } = filters;
  const { decisions, next_cursor, teams } = await handleListDecisions(relay, OPERATOR, filters);
  return c.render(
    <>
      <Heading
        title={team ? t.ofTeam(team) : t.council}
        up={team ? ['/council', t.allTeams] : undefined}
        lead={t.lead}
      />
      <Tabs
        label={t.status}
        current={pathOf({ team, status })}
        tabs={TABS.map((each) => [pathOf({ team, status: each }), t[each ?? 'all']])}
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
        <EmptyState title={status ? t.noneWith(status) : t.none}>
          <p>{teams.length > 0 ? t.askAssistant : t.makeTeam}</p>
        </EmptyState>
      )}
      {next_cursor && (
        <a class="button more" href={pathOf({ team, status, cursor: next_cursor })}>
          {t.older}
        </a>
      )}
      {teams.length > 0 && <Teams teams={teams} />}
    </>,
    { title: t.council },
  );
}

function pathOf(filters: Record<string, string | undefined>): string {
  const given = Object.entries(filters).filter((pair): pair is [string, string] => pair[1] !== undefined);
  return given.length > 0 ? `/council?${new URLSearchParams(given)}` : '/council';
}

function Entry(summary: DecisionSummary): JSX.Element {
  const t = useMessages(messages);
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
          {dissenters.length > 0 && `· ${t.dissentFrom(dissenters.join(', '))}`}
          {waiting_for.length > 0 && t.yetToVote(waiting_for.join(', '))}
        </span>
        <small>
          {team} · {MODEL_LABELS[voting_model][useLanguage()]} · {binding ? t.binding : t.advisory} ·{' '}
          {closed_at ? t.closedAt : t.closesAt} <Time at={closed_at ?? deadline} />
        </small>
      </p>
    </>
  );
}

function Withheld({ id }: { id: string }): JSX.Element {
  const t = useMessages(messages);
  return (
    <>
      <b>{id}</b>
      <Badge tone="bad">{t.tampered}</Badge>
      <p class="faint">{t.withheld}</p>
    </>
  );
}

function Teams({ teams }: Pick<DecisionListResult, 'teams'>): JSX.Element {
  const t = useMessages(messages);
  const rows = teams.map(({ name, members, weights, quorum, min_minutes }) => ({
    cells: [
      <a href={pathOf({ team: name })}>{name}</a>,
      members.map((each) => (weights[each] === 1 ? each : t.weighted(each, weights[each]))).join(', '),
      t.outOf(quorum, members.length),
      t.atLeast(min_minutes),
    ],
  }));
  return (
    <Panel title={t.teams}>
      <Table columns={[t.team, t.members, t.quorum, t.deadline]} rows={rows} />
    </Panel>
  );
}
