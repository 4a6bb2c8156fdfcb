// discuss_decision: a turn is a letter to the other participants, posted in the transaction that lists it.

import type { z } from 'zod';
import { iso } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Caller } from '../../platform/tools/tool.ts';
import { raiseAlertAlone } from '../../relay/alerts/raise.ts';
import { checkQuotaEarly, prepareLetter, storeLetters } from '../../relay/mail/send/gate.ts';
import { findEarlierSends, hashDraft, receiptOfRepeat } from '../../relay/mail/send/ledger.ts';
import { BoxFullRefusal } from '../../relay/mail/send/limits.ts';
import type { Decision, DiscussionRound } from '../../seal/decision.ts';
import { scanTexts } from '../board/scanning.ts';
import { loadCurrentDecision } from './close.ts';
import { lockDecision, requireOpen, toDecisionResult, updateDecision } from './records.ts';
import type { DecisionResult } from './results.ts';
import { membersWithMail } from './teams.ts';
import { type discussDecision, MAX_LINKS, MAX_TURNS } from './tools.ts';
import { newLinks } from './vote.ts';

export async function handleDiscussDecision(
  relay: Relay,
  caller: Caller,
  {
    decision_id,
    message,
    evidence_links = [],
    redact,
    idempotency_key,
  }: z.output<typeof discussDecision.input>,
): Promise<DecisionResult> {
  const { store, clock, identity } = relay;
  const { decision } = await loadCurrentDecision(relay, caller.agent, decision_id);
  const id = decision.decision_id;
  const subject = `A turn in the discussion of ${id}`;
  // A turn is the same whomever it can reach by now, and another if its links are.
  const marks = hashDraft(identity, caller.agent, {
    subject,
    body: JSON.stringify([message, evidence_links]),
    idempotency_key,
  });
  if (marks && receiptOfRepeat(await findEarlierSends(store.db, [marks], clock.now()), marks))
    return toDecisionResult(await loadCurrentDecision(relay, caller.agent, id), { duplicate: true });

  requireOpen(decision, clock.now());
  const [to, ...cc] = await turnRecipients(relay, decision, caller.agent);
  await checkQuotaEarly(relay, caller, marks);
  const words = await scanTexts(relay, caller, { evidence_links }, redact);
  const letter = await prepareLetter(relay, caller, { to, cc, subject, body: message, redact });
  const redactions = [...(letter.redactions ?? []), ...(words.redactions ?? [])];

  const posting = store.write(async (tx) => {
    const kept = await lockDecision(relay, tx, id);
    const { status, rounds, evidence_links: known } = kept.decision;
    const now = clock.now();
    requireOpen(kept.decision, now);
    // A thread has the id of its first letter.
    const [outcome] = await storeLetters(relay, tx, [{ ...letter, thread: rounds[0]?.copies[0]?.id, marks }]);
    if (!outcome || outcome instanceof Refusal) throw outcome;
    if (outcome.duplicate) return toDecisionResult(kept, { duplicate: true });

    const { receipt } = outcome;
    const links = newLinks(words.evidence_links, known);
    const round: DiscussionRound = {
      speaker: caller.agent,
      copies: [receipt, ...(receipt.copies ?? [])].map((copy) => ({ to: copy.to, id: copy.id })),
      evidence_links: links.length > 0 ? links : undefined,
      at: iso(now),
    };
    requireWithinLimits(kept.decision, round);
    const amended = await updateDecision(relay, tx, kept, {
      status: status === 'proposed' ? 'discussing' : status,
      rounds: [...rounds, round],
      evidence_links: [...known, ...links],
    });
    return toDecisionResult(amended, { redactions: redactions.length > 0 ? redactions : undefined });
  });
  return posting.catch(async (error) => {
    if (error instanceof BoxFullRefusal) await raiseAlertAlone(relay, error.alert);
    throw error;
  });
}

async function turnRecipients(
  { store }: Relay,
  { participants }: Decision,
  speaker: string,
): Promise<string[]> {
  const others = (await membersWithMail(store.db, participants)).filter((name) => name !== speaker);
  if (others.length > 0) return others;
  throw new Refusal(
    'unknown_recipient',
    'Every other participant is disabled, has no mail tools, or is not an agent yet. Nothing was sent. You can still vote, and give your reasons there.',
    { recipients: [] },
  );
}

/** Every answer holds the whole record, so it cannot grow without end. A refusal takes the letter back too. */
function requireWithinLimits(
  { rounds, evidence_links }: Decision,
  { speaker, evidence_links: links = [] }: DiscussionRound,
): void {
  if (rounds.filter((round) => round.speaker === speaker).length >= MAX_TURNS) {
    const message = `You have had your ${MAX_TURNS} turns in this decision. Nothing was sent. You can still vote.`;
    throw new Refusal('too_large', message, { limit: MAX_TURNS });
  }
  if (evidence_links.length + links.length > MAX_LINKS) {
    const message = `A decision holds at most ${MAX_LINKS} evidence_links, and has ${evidence_links.length}. Nothing was sent. Put further links in the message.`;
    throw new Refusal('too_large', message, { limit: MAX_LINKS });
  }
}
