// Counts a council's votes. The relay closes a decision by this count, and `verify` repeats it.

import type { Decision, Dissent, Vote } from './decision.ts';

export type TallyInput = Pick<
  Decision,
  'options' | 'voting_model' | 'participants' | 'weights' | 'quorum' | 'votes'
>;

/** Why no option wins as the votes stand. */
export type NoWinnerReason = 'no_quorum' | 'only_abstentions' | 'tie' | 'split' | 'not_all_voted';

export interface Tally {
  /** Each participant's last vote, in the order of the participants. */
  finalVotes: Vote[];
  /** Those who have neither voted nor abstained. */
  silent: string[];
  /** The votes for each option, or under `weighted` their weight. */
  totals: Map<string, number>;
  /** Exactly one of these two is set. */
  winner?: string;
  obstacle?: NoWinnerReason;
  /** There is a winner, and the missing votes could not change it. */
  certain: boolean;
}

export type Conclusion = Pick<Decision, 'status' | 'outcome' | 'dissent'>;

export function countVotes(poll: TallyInput): Tally {
  const { options, voting_model, participants, weights, quorum, votes } = poll;
  const last = new Map(votes.map((vote) => [vote.participant, vote]));
  const finalVotes = participants.flatMap((name) => last.get(name) ?? []);
  const silent = participants.filter((name) => !last.has(name));
  const weightOf = (name: string) => (voting_model === 'weighted' ? (weights[name] ?? 1) : 1);

  const totals = new Map(options.map((option) => [option, 0]));
  for (const { participant, option } of finalVotes)
    if (option !== undefined) totals.set(option, (totals.get(option) ?? 0) + weightOf(participant));
  const [[leader, most] = [undefined, 0], [, next] = [undefined, 0]] = [...totals].sort(
    (a, b) => b[1] - a[1],
  );

  const unanimous = voting_model === 'consensus' || voting_model === 'sangha';
  const noWinner = (obstacle: NoWinnerReason): Tally => ({
    finalVotes: finalVotes,
    silent,
    totals,
    obstacle,
    certain: false,
  });
  if (finalVotes.length < quorum) return noWinner('no_quorum');
  if (most === 0) return noWinner('only_abstentions');
  if (unanimous && next > 0) return noWinner('split');
  if (most === next) return noWinner('tie');
  if (voting_model === 'sangha' && silent.length > 0) return noWinner('not_all_voted');

  // The worst case for the leader is that every missing vote goes to the runner-up.
  const outstanding = silent.reduce((sum, name) => sum + weightOf(name), 0);
  const certain = unanimous ? outstanding === 0 : most > next + outstanding;
  return { finalVotes: finalVotes, silent, totals, winner: leader, certain };
}

/** How a decision closes at an instant, or nothing if it cannot close yet. */
export function concludeDecision(
  poll: TallyInput & Pick<Decision, 'deadline'>,
  at: number,
): Conclusion | undefined {
  const { finalVotes, winner, certain } = countVotes(poll);
  if (!certain && at < Date.parse(poll.deadline)) return undefined;
  if (winner === undefined) return { status: 'abandoned', dissent: [] };

  const dissent = finalVotes.flatMap(({ participant, option, rationale }): Dissent[] =>
    option === undefined || option === winner ? [] : [{ participant, option, rationale }],
  );
  return { status: 'resolved', outcome: winner, dissent };
}
