// The panels of a decision's page: the totals, each vote, and the discussion.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { Badge, Banner, Panel, Table, Tabs, UserText } from '../../../console/components.tsx';
import { useMessages } from '../../../console/language.ts';
import { Time } from '../../../console/time.tsx';
import type { Relay } from '../../../platform/context.ts';
import { type Language, translate } from '../../../platform/messages.ts';
import { loadDeliveredLetters } from '../../../relay/mail/console/conversation.ts';
import { LetterCard } from '../../../relay/mail/console/letter-card.tsx';
import type { Decision, DiscussionRound } from '../../../seal/decision.ts';
import { countVotes } from '../../../seal/tally.ts';
import { Prose } from '../../board/console/components.tsx';
import { loadRoundLetters } from '../views.ts';
import { firstAndFinalVotes } from '../visible-votes.ts';
import { decisionPath, EvidenceLinks } from './components.tsx';
import { messages } from './messages.ts';

export function VoteTotals({ decision }: { decision: Decision }): JSX.Element {
  const t = useMessages(messages);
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
              <UserText text={option} /> {option === outcome && <Badge tone="good">{t.won}</Badge>}
            </p>
            <span class="faint">{weighted ? t.weight(total) : t.votes(total)}</span>
            <svg aria-hidden="true">
              <rect width={`${(100 * total) / maxTotal}%`} height="100%" />
            </svg>
            <small>{backers(option)}</small>
          </li>
        ))}
      </ol>
      {backers() && <small>{t.abstainers(backers())}</small>}
      {silent.length > 0 && <small>{(closed_at ? t.didNotVote : t.yetToVote)(silent.join(', '))}</small>}
    </>
  );
}

export function FirstAndFinalVotes({ decision }: { decision: Decision }): JSX.Element | null {
  const t = useMessages(messages);
  const choice = (option?: string) => (option === undefined ? t.abstained : <UserText text={option} />);
  const rows = firstAndFinalVotes(decision).map(({ participant, first, final }) => ({
    cells: [
      participant,
      choice(first),
      <>
        {choice(final)} {first !== final && <Badge tone="warn">{t.changed}</Badge>}
      </>,
    ],
  }));
  if (rows.length === 0) return null;
  return (
    <Panel title={t.firstAndFinal} aside={decision.independent_votes && t.independent}>
      <Table columns={[t.member, t.first, t.final]} rows={rows} />
    </Panel>
  );
}

/** Each vote with the totals after it, so that the effect of a changed vote can be seen. */
export function VotesOverTime({ decision }: { decision: Decision }): JSX.Element {
  const t = useMessages(messages);
  const { votes } = decision;
  const { finalVotes } = countVotes(decision);
  if (votes.length === 0) return <Panel title={t.overTime} aside={t.nobodyVoted} />;
  return (
    <Panel title={t.overTime} aside={t.countsInOrder}>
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
                    t.abstained
                  ) : (
                    <>
                      {t.votedFor} <UserText text={vote.option} />
                    </>
                  )}{' '}
                  {!isFinal && <Badge>{t.changedLater}</Badge>}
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
export async function discussionPanel(
  relay: Relay,
  decision: Decision,
  language: Language,
  page = '1',
): Promise<JSX.Element> {
  const t = translate(messages, language);
  const { decision_id, rounds, participants } = decision;
  if (rounds.length === 0) return <Panel title={t.discussion} aside={t.nobodySpoke} />;

  const size = Math.floor(PAGE_LETTERS / (participants.length - 1));
  const pages = Array.from({ length: Math.ceil(rounds.length / size) }, (_, index) => String(index + 1));
  const shown = Math.max(0, pages.indexOf(page));
  const pathOf = (each?: string) => `${decisionPath(decision_id)}?page=${each}#discussion`;
  const turns = [];
  for (const round of rounds.slice(shown * size, (shown + 1) * size))
    turns.push(await turnCard(relay, round, language));
  return (
    <Panel title={<span id="discussion">{t.discussion}</span>} aside={t.turns(rounds.length)}>
      {pages.length > 1 && (
        <Tabs
          label={t.pages}
          current={pathOf(pages[shown])}
          tabs={pages.map((each) => [pathOf(each), t.page(each)])}
        />
      )}
      <div class="conversation">{turns}</div>
    </Panel>
  );
}

async function turnCard(relay: Relay, round: DiscussionRound, language: Language): Promise<JSX.Element> {
  const { speaker, copies, evidence_links } = round;
  const letters = await loadDeliveredLetters(relay, await loadRoundLetters(relay.store.db, round));
  // Copies are pruned one by one, as they are read, and any that is left has the text.
  const [first, ...others] = letters.toSorted(
    (a, b) => Number(b.state === 'valid') - Number(a.state === 'valid'),
  );
  return (
    <>
      {letters.length < copies.length && <Banner tone="bad">{messages.deleted(speaker)[language]}</Banner>}
      {first && (
        <LetterCard send={[first, ...others]} under={first.content?.subject}>
          {evidence_links && <EvidenceLinks links={evidence_links} />}
        </LetterCard>
      )}
    </>
  );
}
