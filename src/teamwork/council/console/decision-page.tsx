// One decision: what was decided and who disagreed, then the votes and the discussion that led there.

import type { Context } from 'hono';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { AgentLabel, Banner, Heading, Panel, ShellCommand, UserText } from '../../../console/components.tsx';
import { Time } from '../../../console/time.tsx';
import type { Relay } from '../../../platform/context.ts';
import { OPERATOR } from '../../../relay/access/names.ts';
import { firstChars } from '../../../relay/mail/console/excerpts.tsx';
import type { Decision } from '../../../seal/decision.ts';
import { FactList, Prose, taskPath } from '../../board/console/components.tsx';
import { findDecision } from '../records.ts';
import { findSuccessors } from '../views.ts';
import { DecisionStatusBadge, decisionPath, EvidenceLinks } from './components.tsx';
import { discussionPanel, VotesOverTime, VoteTotals } from './panels.tsx';

const TITLE_CHARS = 120;

export async function decisionPage(relay: Relay, c: Context, id: string): Promise<Response> {
  const { decision } = await findDecision(relay, OPERATOR, id);
  const { decision_id, question, status, team, proposer, binding, dissent, evidence_links, closed_at } =
    decision;
  const [line = ''] = question.trim().split('\n', 1);
  const start = firstChars(line, TITLE_CHARS);
  const title = start === line ? line : `${start}…`;
  const successors = await findSuccessors(relay, decision_id);

  return c.render(
    <div class="reading council-page">
      <Heading
        up={['/council', 'Council']}
        title={<UserText text={title} />}
        lead={
          <>
            <DecisionStatusBadge status={status} /> {binding ? 'Binding' : 'Advisory'}, proposed by {proposer}{' '}
            to {team}
          </>
        }
      />
      {title !== question.trim() && <Prose text={question} />}
      {successors.map((successor) => (
        <Banner tone="warn">
          {successor.status === 'resolved' ? 'Superseded by' : 'There is a proposal to supersede it:'}{' '}
          <a href={decisionPath(successor.decision_id)}>{successor.decision_id}</a>
        </Banner>
      ))}
      {decision.restored && (
        <Banner tone="warn">
          The database was restored while this was open, so votes may have been lost.
        </Banner>
      )}
      <Panel title={closed_at ? 'Outcome' : 'As the votes stand'}>
        <div class="card padded">
          <VoteTotals decision={decision} />
          <Effect decision={decision} />
        </div>
      </Panel>
      {dissent.length > 0 && <Dissenters dissent={dissent} />}
      <VotesOverTime decision={decision} />
      {await discussionPanel(relay, decision, c.req.query('page'))}
      {evidence_links.length > 0 && (
        <Panel title="Evidence" aside="As given. The relay has opened none of it.">
          <div class="card padded">
            <EvidenceLinks links={evidence_links} />
          </div>
        </Panel>
      )}
      <Terms decision={decision} />
    </div>,
    { title },
  );
}

function Effect({ decision: { status, task_id, binding, deadline } }: { decision: Decision }): JSX.Element {
  return (
    <p class="council-effect">
      {task_id && (
        <>
          It became the task <a href={taskPath(task_id)}>{task_id}</a>, whose plan is yours to approve.
        </>
      )}
      {status === 'resolved' && !binding && 'It is advice, and changed nothing.'}
      {status === 'abandoned' && 'No option had won at the deadline, so nothing was decided.'}
      {status !== 'resolved' && status !== 'abandoned' && (
        <>
          Votes may still change. The deadline is <Time at={deadline} />.
        </>
      )}
    </p>
  );
}

function Dissenters({ dissent }: Pick<Decision, 'dissent'>): JSX.Element {
  return (
    <Panel title="Dissent">
      <ul class="card entries council-dissent">
        {dissent.map(({ participant, option, rationale }) => (
          <li>
            <AgentLabel name={participant}>
              for <UserText text={option} />
            </AgentLabel>
            {rationale ? <Prose text={rationale} /> : <p class="faint">It gave no reason.</p>}
          </li>
        ))}
      </ul>
    </Panel>
  );
}

function Terms({ decision }: { decision: Decision }): JSX.Element {
  const { decision_id, voting_model, participants, weights, quorum, supersedes, closed_at } = decision;
  const member = (name: string) => (voting_model === 'weighted' ? `${name} (weight ${weights[name]})` : name);
  const terms: Record<string, Child> = {
    Model: `${voting_model}, with a quorum of ${quorum}`,
    Participants: participants.map(member).join(', '),
    Supersedes: supersedes && <a href={decisionPath(supersedes)}>{supersedes}</a>,
    Proposed: <Time at={decision.opened_at} exact />,
    Deadline: <Time at={decision.deadline} exact />,
    Closed: closed_at && <Time at={closed_at} exact />,
    Id: <code>{decision_id}</code>,
    Recount: closed_at && (
      <ShellCommand>
        waxbell council export {decision_id} | waxbell verify - --keys keys/public-keys.json
      </ShellCommand>
    ),
  };
  return (
    <Panel title="The record" aside={closed_at && 'Signed by the relay'}>
      <div class="card padded">
        <FactList of={terms} />
      </div>
    </Panel>
  );
}
