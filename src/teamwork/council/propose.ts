// propose_decision: fixes the participants, options and rules, counts as one send, and tells the team.

import type { z } from 'zod';
import { DAY, iso, MINUTE } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import { hashRequest, type IdempotencyScheme } from '../../platform/idempotency.ts';
import type { Caller } from '../../platform/tools/tool.ts';
import type { RelayIdentity } from '../../relay/access/identity.ts';
import { normalizeName, RELAY } from '../../relay/access/names.ts';
import { lockBoxes } from '../../relay/boxes/counters.ts';
import { checkQuotaEarly } from '../../relay/mail/send/early-checks.ts';
import { findRepeat, SendLedger } from '../../relay/mail/send/ledger.ts';
import type { Decision } from '../../seal/decision.ts';
import { screenTexts } from '../board/screen.ts';
import { loadCurrentDecision } from './close.ts';
import { newLinks } from './discuss.ts';
import { logCouncilActivity, notifyOpened } from './notifications.ts';
import { insertDecision, newDecisionId } from './records.ts';
import type { DecisionResult } from './results.ts';
import type { Team } from './settings.ts';
import { membersWithMail, requireOwnTeam } from './teams.ts';
import type { proposeDecision } from './tools.ts';
import { toDecisionResult } from './visible-votes.ts';
import { distinctOptions } from './vote.ts';

type Proposal = z.output<typeof proposeDecision.input>;

/** A proposal's hashes are stored in the send ledger, beside those of letters. */
const IDEMPOTENCY: IdempotencyScheme = {
  keyLabel: 'proposal key',
  fingerprintLabel: 'proposal',
  conflictMessage:
    'You have already made a different proposal with this idempotency_key. Nothing was proposed now. Use a new key for a new proposal.',
};

export async function handleProposeDecision(
  relay: Relay,
  caller: Caller,
  proposal: Proposal,
): Promise<DecisionResult> {
  const { store, clock, identity } = relay;
  const repeated = async (id: string) =>
    toDecisionResult(caller.agent, await loadCurrentDecision(relay, caller.agent, id), { duplicate: true });
  // A repeat is looked for first, so that it succeeds even where a new proposal would not.
  const hashes = proposalHashes(identity, caller.agent, proposal);
  const earlier = await findRepeat(store.db, hashes, clock.now(), IDEMPOTENCY);
  if (earlier) return repeated(earlier.id);

  const team = requireOwnTeam(relay, caller.agent, proposal.team);
  const minutes = deadlineMinutes(team, proposal);
  const supersedes = await checkSupersedes(relay, caller.agent, team, proposal);
  const { question, options, evidence_links = [], voting_model, binding = false, redact } = proposal;
  await checkQuotaEarly(relay, caller, hashes);
  const scanned = await screenTexts(relay, caller, { question, options, evidence_links }, redact);
  const terms = {
    team: team.name,
    proposer: caller.agent,
    question: scanned.question,
    options: distinctOptions(scanned.options),
    voting_model,
    binding,
    participants: team.members,
    weights: team.weights,
    quorum: team.quorum,
    independent_votes: team.open_votes ? undefined : (true as const),
    supersedes,
  };

  const created = await store.write(async (tx) => {
    const recipients = await membersWithMail(tx.db, team.members);
    // Boxes must be locked in one call: the proposer's for the ledger, and the others for the notices.
    await lockBoxes(tx, [caller.agent, RELAY, ...recipients]);
    const now = clock.now();
    // A concurrent call with the same key may have committed since the first lookup.
    const concurrent = await findRepeat(tx.db, hashes, now, IDEMPOTENCY);
    if (concurrent) return concurrent.id;

    const id = newDecisionId();
    const ledger = await SendLedger.open(tx, [{ sender: caller }], now);
    await ledger.checkQuota(caller);
    await ledger.addSend(caller, { id, to: team.name, thread: id, sent_at: iso(now) }, hashes);
    await ledger.save();

    const decision: Decision = {
      decision_id: id,
      status: 'proposed',
      ...terms,
      rounds: [],
      votes: [],
      dissent: [],
      evidence_links: newLinks(scanned.evidence_links),
      opened_at: iso(now),
      deadline: iso(now + minutes * MINUTE),
    };
    await notifyOpened(relay, tx, decision, recipients);
    await logCouncilActivity(tx, now, 'propose', decision, caller);
    return insertDecision(relay, tx, decision);
  });
  return typeof created === 'string'
    ? repeated(created)
    : toDecisionResult(caller.agent, created, { redactions: scanned.redactions });
}

function deadlineMinutes({ min_minutes }: Team, { deadline_minutes }: Proposal): number {
  if (deadline_minutes === undefined) return Math.max(DAY / MINUTE, min_minutes);
  if (deadline_minutes >= min_minutes) return deadline_minutes;
  throw new Refusal(
    'invalid_argument',
    `deadline_minutes must be at least ${min_minutes} for this team. resolve_decision can close it sooner, once the result is certain.`,
    { min_minutes },
  );
}

/** A closed record never changes, so this needs no lock. */
async function checkSupersedes(
  relay: Relay,
  agent: string,
  team: Team,
  proposal: Proposal,
): Promise<string | undefined> {
  if (proposal.supersedes === undefined) return undefined;
  const { decision } = await loadCurrentDecision(relay, agent, proposal.supersedes);
  const refuse = (why: string) => new Refusal('invalid_argument', `supersedes names ${why}.`);
  if (decision.team !== team.name)
    throw refuse(`a decision of the team ${decision.team}, which alone can supersede it`);
  if (decision.voting_model === 'sangha' && proposal.voting_model !== 'sangha')
    throw refuse('a sangha decision. Only another with the voting_model sangha can supersede it');
  if (decision.closed_at === undefined)
    throw refuse('a decision that is still open. Discuss it and vote there, or wait until it closes');
  return decision.decision_id;
}

function proposalHashes(identity: RelayIdentity, agent: string, proposal: Proposal) {
  const { idempotency_key: key, redact: _, team, binding = false, evidence_links = [], ...rest } = proposal;
  const request = [normalizeName(team), binding, evidence_links, rest];
  return hashRequest(identity, IDEMPOTENCY, { agent, key, request });
}
