// cast_vote: adds a vote to the record. It replaces nothing, sends nothing and closes nothing.

import type { z } from 'zod';
import { iso } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Caller } from '../../platform/tools/tool.ts';
import type { Decision, Vote } from '../../seal/decision.ts';
import { scanTexts } from '../board/scanning.ts';
import { logDeed } from './announce.ts';
import { current } from './close.ts';
import { amendDecision, lockDecision, requireOpen, resultOf } from './records.ts';
import type { DecisionResult } from './results.ts';
import { type castVote, MAX_CHANGES } from './tools.ts';
import { optionAmong } from './words.ts';

type Ballot = z.output<typeof castVote.input>;

export async function vote(relay: Relay, caller: Caller, ballot: Ballot): Promise<DecisionResult> {
  const { agent: participant } = caller;
  const { decision } = await current(relay, participant, ballot.decision_id);
  requireOpen(decision, relay.clock.now());
  const choice = choiceOf(decision, ballot);
  const { rationale, redactions } = await scanTexts(
    relay,
    caller,
    { rationale: ballot.rationale ?? '' },
    ballot.redact,
  );

  const amended = await relay.store.write(async (tx) => {
    const kept = await lockDecision(relay, tx, decision.decision_id);
    const { votes } = kept.decision;
    const now = relay.clock.now();
    requireOpen(kept.decision, now);
    if (votes.filter((earlier) => earlier.participant === participant).length > MAX_CHANGES) {
      const message = `You have changed your vote ${MAX_CHANGES} times, which is the limit. Your last one stands.`;
      throw new Refusal('invalid_argument', message, { limit: MAX_CHANGES });
    }
    const cast: Vote = { participant, ...choice, rationale: rationale || undefined, at: iso(now) };
    await logDeed(tx, now, 'vote', decision, caller);
    return amendDecision(relay, tx, kept, { status: 'voting', votes: [...votes, cast] });
  });
  return resultOf(amended, { redactions });
}

function choiceOf(
  { options }: Decision,
  { option, abstain = false }: Ballot,
): Pick<Vote, 'option' | 'abstain'> {
  if (abstain === (option !== undefined))
    throw new Refusal(
      'invalid_argument',
      'Give either option, as one of options, or abstain: true, and not both.',
      { options },
    );
  return { option: option && optionAmong(options, option), abstain };
}
