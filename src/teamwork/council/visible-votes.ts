// Models copy what they read. So while a decision is open, a member sees the others' votes only after casting its own.
// Every record that leaves the relay for an agent is made by `toDecisionResult`.

import { OPERATOR } from '../../relay/access/names.ts';
import type { Decision } from '../../seal/decision.ts';
import { COUNCIL_NOTICE, type DecisionResult } from './results.ts';

/** An abstention is not enough: a member could abstain, read the votes, and then choose. */
export function maySeeVotes(reader: string, { closed_at, independent_votes, votes }: Decision): boolean {
  if (reader === OPERATOR || closed_at !== undefined || !independent_votes) return true;
  return votes.some(({ participant, abstain }) => participant === reader && !abstain);
}

export function toDecisionResult(
  reader: string,
  { decision }: { decision: Decision },
  more: Partial<DecisionResult> = {},
): DecisionResult {
  const seesAll = maySeeVotes(reader, decision);
  const votes = decision.votes.filter(({ participant }) => seesAll || participant === reader);
  return {
    ...decision,
    votes,
    hidden_votes: decision.votes.length - votes.length || undefined,
    positions: firstAndFinalVotes({ ...decision, votes }),
    ...more,
    notice: COUNCIL_NOTICE,
  };
}

export function firstAndFinalVotes({ participants, votes }: Decision): DecisionResult['positions'] {
  return participants.flatMap((participant) => {
    const own = votes.filter((vote) => vote.participant === participant);
    const first = own.find(({ abstain }) => !abstain)?.option;
    return own.length > 0 ? { participant, first, final: own.at(-1)?.option } : [];
  });
}
