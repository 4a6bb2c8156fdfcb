// The panels of a decision's page: the totals, each vote, and the discussion.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { Badge, Banner, Panel, Tabs, UserText } from '../../../console/components.tsx';
import { Time } from '../../../console/time.tsx';
import type { Relay } from '../../../platform/context.ts';
import { formatCount } from '../../../platform/messages.ts';
import { loadDeliveredLetters } from '../../../relay/mail/console/conversation.ts';
import { LetterCard } from '../../../relay/mail/console/letter-card.tsx';
import type { Decision, DiscussionRound } from '../../../seal/decision.ts';
import { countVotes } from '../../../seal/tally.ts';
import { Prose } from '../../board/console/components.tsx';
import { loadRoundLetters } from '../views.ts';
import { decisionPath, EvidenceLinks } from './components.tsx';

export function VoteTotals({ decision }: { decision: Decision }): JSX.Element {
  const { participants, weights, voting_model, outcome, closed_at } = decision;
  const { finalVotes, silent, totals } = countVotes(decision);
  const weighted = voting_model === 'weighted';
  const maxTotal = participants.reduce((sum, name) => sum + (weighted ? (weights[name] ?? 1) : 1), 0);
  const backers = (option?: string) =>
    finalVotes
      .filter((vote) => vote.option === option)
      .map(({ participant }) => participant)
      .join(', ');
  return (
    <>
      <ol class="council-tally">
        {Array.from(totals, ([option, total]) => (
          <li class={option === outcome ? 'won' : undefined}>
            <p>
              <UserText text={option} /> {option === outcome && <Badge tone="good">Won</Badge>}
            </p>
            <span class="faint">{weighted ? `weight ${total}` : formatCount(total, 'vote')}</span>
            <svg aria-hidden="true">
              <rect width={`${(100 * total) / maxTotal}%`} height="100%" />
            </svg>
            <small>{backers(option)}</small>
          </li>
        ))}
      </ol>
      {backers() && <small>Abstained: {backers()}</small>}
      {silent.length > 0 && (
        <small>
          {closed_at ? 'Did not vote' : 'Yet to vote'}: {silent.join(', ')}
        </small>
      )}
    </>
  );
}

/** Each vote with the totals after it, so that the effect of a changed vote can be seen. */
export function VotesOverTime({ decision }: { decision: Decision }): JSX.Element {
  const { votes } = decision;
  const { finalVotes } = countVotes(decision);
  if (votes.length === 0) return <Panel title="Votes over time" aside="Nobody has voted." />;
  return (
    <Panel title="Votes over time" aside="Counts are in the order of the options.">
      <ol class="card entries council-votes">
        {votes.map((vote, index) => {
          const { totals } = countVotes({ ...decision, votes: votes.slice(0, index + 1) });
          const isFinal = finalVotes.includes(vote);
          return (
            <li class={isFinal ? undefined : 'changed'}>
              <header>
                <p>
                  <b>{vote.participant}</b>{' '}
                  {vote.option === undefined ? (
                    'abstained'
                  ) : (
                    <>
                      for <UserText text={vote.option} />
                    </>
                  )}{' '}
                  {!isFinal && <Badge>Changed later</Badge>}
                </p>
                <code>{[...totals.values()].join('–')}</code>
                <Time at={vote.at} exact />
              </header>
              {vote.rationale && <Prose text={vote.rationale} />}
            </li>
          );
        })}
      </ol>
    </Panel>
  );
}

/** Letters per page of the discussion. Limited because each seal is checked here and again in the browser. */
export const PAGE_LETTERS = 60;

/** Shows each turn as its letter, with the seal and who has read it. */
export async function discussionPanel(relay: Relay, decision: Decision, page = '1'): Promise<JSX.Element> {
  const { decision_id, rounds, participants } = decision;
  if (rounds.length === 0) return <Panel title="Discussion" aside="Nobody has spoken." />;

  const size = Math.floor(PAGE_LETTERS / (participants.length - 1));
  const pages = Array.from({ length: Math.ceil(rounds.length / size) }, (_, index) => String(index + 1));
  const shown = Math.max(0, pages.indexOf(page));
  const pathOf = (each?: string) => `${decisionPath(decision_id)}?page=${each}#discussion`;
  const turns = [];
  for (const round of rounds.slice(shown * size, (shown + 1) * size))
    turns.push(await turnCard(relay, round));
  return (
    <Panel title={<span id="discussion">Discussion</span>} aside={formatCount(rounds.length, 'turn')}>
      {pages.length > 1 && (
        <Tabs
          label="Pages of the discussion"
          current={pathOf(pages[shown])}
          tabs={pages.map((each) => [pathOf(each), `Page ${each}`])}
        />
      )}
      <div class="conversation">{turns}</div>
    </Panel>
  );
}

async function turnCard(relay: Relay, round: DiscussionRound): Promise<JSX.Element> {
  const { speaker, copies, evidence_links } = round;
  const letters = await loadDeliveredLetters(relay, await loadRoundLetters(relay.store.db, round));
  // Copies are pruned one by one, as they are read, and any that is left has the text.
  const [first, ...others] = letters.toSorted(
    (a, b) => Number(b.state === 'valid') - Number(a.state === 'valid'),
  );
  return (
    <>
      {letters.length < copies.length && (
        <Banner tone="bad">A letter of this turn by {speaker} was deleted outside waxbell.</Banner>
      )}
      {first && (
        <LetterCard send={[first, ...others]} under={first.content?.subject}>
          {evidence_links && <EvidenceLinks links={evidence_links} />}
        </LetterCard>
      )}
    </>
  );
}
