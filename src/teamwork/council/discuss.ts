// discuss_decision: a turn is a letter to the other participants, stored in the transaction that records the turn.

import type { z } from 'zod';
import { iso } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Caller } from '../../platform/tools/tool.ts';
import { raiseAlertInOwnTransaction } from '../../relay/alerts/raise.ts';
import { checkQuotaEarly } from '../../relay/mail/send/early-checks.ts';
import { prepareLetter, storeLetters } from '../../relay/mail/send/gate.ts';
import { findRepeat, hashDraft } from '../../relay/mail/send/ledger.ts';
import { BoxFullRefusal } from '../../relay/mail/send/limits.ts';
import { findReachable } from '../../relay/mail/send/recipients.ts';
import type { Decision, DiscussionRound } from '../../seal/decision.ts';
import { screenTexts } from '../board/screen.ts';
import { loadCurrentDecision } from './close.ts';
import { lockDecision, requireOpen, updateDecision } from './records.ts';
import type { DecisionResult } from './results.ts';
import { membersWithMail } from './teams.ts';
import { type discussDecision, MAX_LINKS, MAX_TURNS } from './tools.ts';
import { toDecisionResult } from './visible-votes.ts';

export async function handleDiscussDecision(
  relay: Relay,
  caller: Caller,
  args: z.output<typeof discussDecision.input>,
): Promise<DecisionResult> {
  const { decision_id, message, evidence_links = [], redact, idempotency_key } = args;
  const { store, clock, identity } = relay;
  const { decision } = await loadCurrentDecision(relay, caller.agent, decision_id);
  const id = decision.decision_id;
  const subject = `A turn in the discussion of ${id}`;
  // The hash covers the links and not the recipients, who can change between a call and its retry.
  const hashes = hashDraft(identity, caller.agent, {
    subject,
    body: JSON.stringify([message, evidence_links]),
    idempotency_key,
  });
  if (await findRepeat(store.db, hashes, clock.now()))
    return toDecisionResult(caller.agent, await loadCurrentDecision(relay, caller.agent, id), {
      duplicate: true,
    });

  requireOpen(decision, clock.now());
  const [to, ...cc] = await turnRecipients(relay, decision, caller);
  await checkQuotaEarly(relay, caller, hashes);
  const scanned = await screenTexts(relay, caller, { evidence_links }, redact);
  const letter = await prepareLetter(relay, caller, { to, cc, subject, body: message, redact });
  const redactions = [...(letter.redactions ?? []), ...(scanned.redactions ?? [])];

  const posting = store.write(async (tx) => {
    const stored = await lockDecision(relay, tx, id);
    const { status, rounds, evidence_links: known } = stored.decision;
    const now = clock.now();
    requireOpen(stored.decision, now);
    // A thread has the id of its first letter.
    const [outcome] = await storeLetters(relay, tx, [
      { ...letter, thread: rounds[0]?.copies[0]?.id, hashes },
    ]);
    if (!outcome || outcome instanceof Refusal) throw outcome;
    if (outcome.duplicate) return toDecisionResult(caller.agent, stored, { duplicate: true });

    const { receipt } = outcome;
    const links = newLinks(scanned.evidence_links, known);
    const round: DiscussionRound = {
      speaker: caller.agent,
      copies: [receipt, ...(receipt.copies ?? [])].map((copy) => ({ to: copy.to, id: copy.id })),
      evidence_links: links.length > 0 ? links : undefined,
      at: iso(now),
    };
    requireWithinLimits(stored.decision, round);
    const updated = await updateDecision(relay, tx, stored, {
      status: status === 'proposed' ? 'discussing' : status,
      rounds: [...rounds, round],
      evidence_links: [...known, ...links],
    });
    return toDecisionResult(caller.agent, updated, {
      redactions: redactions.length > 0 ? redactions : undefined,
    });
  });
  return posting.catch(async (error) => {
    if (error instanceof BoxFullRefusal) await raiseAlertInOwnTransaction(relay, error.alert);
    throw error;
  });
}

async function turnRecipients(relay: Relay, { participants }: Decision, speaker: Caller): Promise<string[]> {
  const reachable = await findReachable(relay, speaker, await membersWithMail(relay.store.db, participants));
  // A guest has no council tools, and a turn would show it the other participants.
  const others = reachable.flatMap(({ agent, guest }) => (guest || agent === speaker.agent ? [] : agent));
  if (others.length > 0) return others;
  throw new Refusal(
    'unknown_recipient',
    'Every other participant is disabled, has no mail tools, or is not an agent that you talk to. Nothing was sent. You can still vote, and give your reasons there.',
    { recipients: [] },
  );
}

/** Every result holds the whole record, so its size is bounded. A refusal rolls the letter back too. */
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

/** The links that are not among `known`, each once. */
export function newLinks(links: string[], known: string[] = []): string[] {
  return [...new Set(links.map((link) => link.trim()))].filter((link) => !known.includes(link));
}
