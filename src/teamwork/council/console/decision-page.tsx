// One decision: what was decided and who disagreed, then the votes and the discussion that led there.

import type { Context } from 'hono';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { AgentLabel, Banner, Heading, Panel, ShellCommand, UserText } from '../../../console/components.tsx';
import { useMessages } from '../../../console/language.ts';
import { Time } from '../../../console/time.tsx';
import type { Relay } from '../../../platform/context.ts';
import { translate } from '../../../platform/messages.ts';
import { OPERATOR } from '../../../relay/access/names.ts';
import { firstChars } from '../../../relay/mail/console/excerpts.tsx';
import type { Decision } from '../../../seal/decision.ts';
import { FactList, Prose } from '../../board/console/components.tsx';
import { findDecision } from '../records.ts';
import { findSuccessors } from '../views.ts';
import { DecisionStatusBadge, decisionPath, EvidenceLinks } from './components.tsx';
import { MODEL_LABELS, messages } from './messages.ts';
import { discussionPanel, FirstAndFinalVotes, VotesOverTime, VoteTotals } from './panels.tsx';
import { taskPanel } from './task-panel.tsx';

const TITLE_CHARS = 120;

export async function decisionPage(relay: Relay, c: Context, id: string): Promise<Response> {
  const t = translate(messages, c.var.language);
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
        up={['/council', t.council]}
        title={<UserText text={title} />}
        lead={
          <>
            <DecisionStatusBadge status={status} /> {t.proposedBy(binding, proposer, team)}
          </>
        }
      />
      {title !== question.trim() && <Prose text={question} />}
      {successors.map((successor) => (
        <Banner tone="warn">
          {successor.status === 'resolved' ? t.supersededBy : t.mayBeSuperseded}{' '}
          <a href={decisionPath(successor.decision_id)}>{successor.decision_id}</a>
        </Banner>
      ))}
      {decision.restored && <Banner tone="warn">{t.restored}</Banner>}
      <Panel title={closed_at ? t.outcome : t.standing}>
        <div class="card padded">
          <VoteTotals decision={decision} />
          {!decision.task_id && <Effect decision={decision} />}
        </div>
      </Panel>
      {decision.task_id && (await taskPanel(relay, decision.task_id, c.var.language))}
      {dissent.length > 0 && <Dissenters dissent={dissent} />}
      <FirstAndFinalVotes decision={decision} />
      <VotesOverTime decision={decision} />
      {await discussionPanel(relay, decision, c.var.language, c.req.query('page'))}
      {evidence_links.length > 0 && (
        <Panel title={t.evidence} aside={t.evidenceNote}>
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

function Effect({ decision: { status, deadline } }: { decision: Decision }): JSX.Element {
  const t = useMessages(messages);
  return (
    <p class="council-effect">
      {status === 'resolved' && t.onlyAdvice}
      {status === 'abandoned' && t.nothingDecided}
      {status !== 'resolved' && status !== 'abandoned' && (
        <>
          {t.mayChange} <Time at={deadline} />
        </>
      )}
    </p>
  );
}

function Dissenters({ dissent }: Pick<Decision, 'dissent'>): JSX.Element {
  const t = useMessages(messages);
  return (
    <Panel title={t.dissent}>
      <ul class="card entries council-dissent">
        {dissent.map(({ participant, option, rationale }) => (
          <li>
            <AgentLabel name={participant}>
              {t.votedFor} <UserText text={option} />
            </AgentLabel>
            {rationale ? <Prose text={rationale} /> : <p class="faint">{t.noReason}</p>}
          </li>
        ))}
      </ul>
    </Panel>
  );
}

function Terms({ decision }: { decision: Decision }): JSX.Element {
  const t = useMessages(messages);
  const { decision_id, voting_model, participants, weights, quorum, supersedes, closed_at } = decision;
  const member = (name: string) => (voting_model === 'weighted' ? t.weighted(name, weights[name]) : name);
  const terms: Record<string, Child> = {
    [t.model]: t.withQuorum(MODEL_LABELS[voting_model], quorum),
    [t.participants]: participants.map(member).join(', '),
    [t.supersedes]: supersedes && <a href={decisionPath(supersedes)}>{supersedes}</a>,
    [t.proposed]: <Time at={decision.opened_at} exact />,
    [t.deadline]: <Time at={decision.deadline} exact />,
    [t.closed]: closed_at && <Time at={closed_at} exact />,
    [t.id]: <code>{decision_id}</code>,
    [t.recount]: closed_at && (
      <ShellCommand>
        waxbell council export {decision_id} | waxbell verify - --keys keys/public-keys.json
      </ShellCommand>
    ),
  };
  return (
    <Panel title={t.record} aside={closed_at && t.signed}>
      <div class="card padded">
        <FactList of={terms} />
      </div>
    </Panel>
  );
}
