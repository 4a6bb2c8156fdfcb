// cast_vote: adds a vote to the record. Earlier votes stay in it. No letter is sent, and the decision stays open.

import type { z } from 'zod';
import { iso } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Caller } from '../../platform/tools/tool.ts';
import type { Decision, Vote } from '../../seal/decision.ts';
import { screenTexts } from '../board/screen.ts';
import { loadCurrentDecision } from './close.ts';
import { logCouncilActivity } from './notifications.ts';
import { lockDecision, requireOpen, updateDecision } from './records.ts';
import type { DecisionResult } from './results.ts';
import { type castVote, MAX_VOTE_CHANGES } from './tools.ts';
import { toDecisionResult } from './visible-votes.ts';

type Ballot = z.output<typeof castVote.input>;

export async function handleCastVote(relay: Relay, caller: Caller, ballot: Ballot): Promise<DecisionResult> {
  const { agent: participant } = caller;
  const { decision } = await loadCurrentDecision(relay, participant, ballot.decision_id);
  requireOpen(decision, relay.clock.now());
  const choice = parseChoice(decision, ballot);
  const texts = { rationale: ballot.rationale ?? '' };
  const { rationale, redactions } = await screenTexts(relay, caller, texts, ballot.redact);

  const updated = await relay.store.write(async (tx) => {
    const stored = await lockDecision(relay, tx, decision.decision_id);
    const { votes } = stored.decision;
    const now = relay.clock.now();
    requireOpen(stored.decision, now);
    if (votes.filter((earlier) => earlier.participant === participant).length > MAX_VOTE_CHANGES) {
      const message = `You have changed your vote ${MAX_VOTE_CHANGES} times, which is the limit. Your last one stands.`;
      throw new Refusal('invalid_argument', message, { limit: MAX_VOTE_CHANGES });
    }
    const cast: Vote = { participant, ...choice, rationale: rationale || undefined, at: iso(now) };
    await logCouncilActivity(tx, now, 'vote', decision, caller);
    return updateDecision(relay, tx, stored, { status: 'voting', votes: [...votes, cast] });
  });
  return toDecisionResult(caller.agent, updated, { redactions });
}

function parseChoice(
  { options }: Decision,
  { option, abstain = false }: Ballot,
): Pick<Vote, 'option' | 'abstain'> {
  if (abstain === (option !== undefined))
    throw new Refusal(
      'invalid_argument',
      'Give either option, as one of options, or abstain: true, and not both.',
      { options },
    );
  return { option: option && requireOption(options, option), abstain };
}

/** Trims a proposal's options, and refuses two that a vote could not tell apart. */
export function distinctOptions(given: string[]): string[] {
  const spellings = given.map(normalizeOption);
  for (const [index, spelling] of spellings.entries()) {
    const first = spellings.indexOf(spelling);
    if (first === index) continue;
    throw new Refusal(
      'invalid_argument',
      `options.${index} is a duplicate of options.${first}. Options must differ in more than letter case, surrounding spaces or what is redacted.`,
    );
  }
  return given.map((option) => option.trim());
}

/** The option as the proposer spelled it. */
function requireOption(options: string[], given: string): string {
  const option = options.find((each) => normalizeOption(each) === normalizeOption(given));
  if (option !== undefined) return option;
  const listed = options.map((each) => JSON.stringify(each)).join(', ');
  throw new Refusal(
    'invalid_argument',
    `option is not one of this decision's. Use one of: ${listed}. To vote for none, give abstain: true.`,
    { options },
  );
}

/** Folds case through upper case, so that ß equals ss, and ς equals σ. */
function normalizeOption(option: string): string {
  return option.trim().toLowerCase().toUpperCase().normalize();
}
