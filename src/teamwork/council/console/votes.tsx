// The votes: how they stand for each option, and how they came to.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { Badge, formatCount, Panel, UserText } from '../../../console/components.tsx';
import { Time } from '../../../console/time.tsx';
import type { Decision } from '../../../seal/decision.ts';
import { countVotes } from '../../../seal/tally.ts';
import { Prose } from './parts.tsx';

export function Standing({ decision }: { decision: Decision }): JSX.Element {
  const { participants, weights, voting_model, outcome, closed_at } = decision;
  const { finals, silent, totals } = countVotes(decision);
  const weighted = voting_model === 'weighted';
  const whole = participants.reduce((sum, name) => sum + (weighted ? (weights[name] ?? 1) : 1), 0);
  const backers = (option?: string) =>
    finals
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
              <rect width={`${(100 * total) / whole}%`} height="100%" />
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

/** Each vote with the count that it left, so that a change of mind shows as the turn that it was. */
export function VotesOverTime({ decision }: { decision: Decision }): JSX.Element {
  const { votes } = decision;
  const { finals } = countVotes(decision);
  if (votes.length === 0) return <Panel title="Votes over time" aside="Nobody has voted." />;
  return (
    <Panel title="Votes over time" aside="Counts are in the order of the options.">
      <ol class="card entries council-votes">
        {votes.map((vote, index) => {
          const { totals } = countVotes({ ...decision, votes: votes.slice(0, index + 1) });
          const counts = finals.includes(vote);
          return (
            <li class={counts ? undefined : 'changed'}>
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
                  {!counts && <Badge>Changed later</Badge>}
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
