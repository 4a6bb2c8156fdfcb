// Closes a decision, on resolve_decision or at its deadline. One transaction, under the decision's lock,
// counts the votes, creates the task, signs the record and sends the notices.

import { iso } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Caller } from '../../platform/tools/tool.ts';
import type { Decision } from '../../seal/decision.ts';
import { concludeDecision, countVotes } from '../../seal/tally.ts';
import { addTask } from '../board/actions/create.ts';
import { supersedeTask } from '../board/actions/supersede.ts';
import { TASK_LIMITS } from '../board/fields.ts';
import { BoardTransaction } from '../board/store/transaction.ts';
import { logCouncilActivity, notifyClosed } from './notifications.ts';
import { findDecision, loadDecision, lockDecision, type StoredDecision, updateDecision } from './records.ts';
import type { DecisionResult } from './results.ts';
import { maySeeVotes, toDecisionResult } from './visible-votes.ts';

/** Loads a decision for a reader. If its deadline has passed and the chore has not closed it yet, this does. */
export async function loadCurrentDecision(relay: Relay, reader: string, id: string): Promise<StoredDecision> {
  return closeIfDue(relay, await findDecision(relay, reader, id));
}

export async function closeIfDue(relay: Relay, stored: StoredDecision): Promise<StoredDecision> {
  const { closed_at, deadline } = stored.decision;
  return closed_at === undefined && relay.clock.now() >= Date.parse(deadline)
    ? closeDecision(relay, stored.decision)
    : stored;
}

export async function handleResolveDecision(
  relay: Relay,
  caller: Caller,
  id: string,
): Promise<DecisionResult> {
  const stored = await loadCurrentDecision(relay, caller.agent, id);
  return toDecisionResult(
    caller.agent,
    stored.decision.closed_at ? stored : await closeDecision(relay, stored.decision, caller),
  );
}

async function closeDecision(relay: Relay, proposed: Decision, closedBy?: Caller): Promise<StoredDecision> {
  const id = proposed.decision_id;
  const replacedTask = await supersededTaskId(relay, proposed);
  return relay.store.write(async (tx) => {
    const stored = await lockDecision(relay, tx, id);
    const { decision, epoch } = stored;
    if (decision.closed_at) return stored;
    const now = relay.clock.now();
    const conclusion = concludeDecision(decision, now);
    if (!conclusion) throw notDecidedRefusal(decision, closedBy);

    const { outcome } = conclusion;
    const board = await BoardTransaction.begin(relay, tx);
    if (replacedTask && outcome !== undefined) await supersedeTask(board, replacedTask, id);
    const makesTask = decision.binding && outcome !== undefined;
    const closed = await updateDecision(relay, tx, stored, {
      ...conclusion,
      task_id: makesTask ? await addTaskForOutcome(board, decision, outcome) : undefined,
      closed_at: iso(now),
      restored: epoch < relay.identity.epoch || undefined,
    });
    notifyClosed(board, closed.decision, closedBy?.agent);
    await board.finish();
    await logCouncilActivity(tx, now, outcome === undefined ? 'abandon' : 'resolve', decision, closedBy);
    return closed;
  });
}

function notDecidedRefusal(decision: Decision, caller?: Caller): Refusal {
  const { finalVotes, silent, obstacle } = countVotes(decision);
  // Who has voted is no secret, but a tie or a split tells how they voted.
  const isHidden = caller && obstacle !== 'no_quorum' && !maySeeVotes(caller.agent, decision);
  const reason = isHidden ? 'votes_hidden' : (obstacle ?? 'could_change');
  const explanations: Record<typeof reason, string> = {
    no_quorum: `The quorum is ${decision.quorum}, and ${finalVotes.length} voted or abstained`,
    only_abstentions: 'Nobody has voted for an option',
    tie: 'The leading options are tied',
    split: `The votes are split, and ${decision.voting_model} needs that nobody votes for another option`,
    not_all_voted: 'Under sangha every participant must vote or abstain',
    could_change: 'The missing votes could still change the result',
    votes_hidden: 'It cannot close yet. How the votes stand is hidden until you vote for an option',
  };
  const waiting = silent.length > 0 ? ` Yet to vote: ${silent.join(', ')}.` : '';
  return new Refusal(
    'not_decided',
    `${explanations[reason]}.${waiting} The decision stays open, and votes may change, until ${decision.deadline}. Then the relay closes it.`,
    { reason, waiting_for: silent },
  );
}

/**
 * The only effect of a binding outcome: a task whose plan the owner must approve. Returns its id.
 * Agents outside the team read the board, so the task holds no votes or rationales.
 */
async function addTaskForOutcome(
  board: BoardTransaction,
  decision: Decision,
  outcome: string,
): Promise<string> {
  const { decision_id, team, proposer, question } = decision;
  const description = `The team ${team} decided this in ${decision_id}.\n\nOutcome: ${outcome}\n\nQuestion: ${question}`;
  const { id } = await addTask(board, {
    created_by: proposer,
    title: truncate(`${outcome} (${question.trim()})`.replace(/\s+/g, ' '), TASK_LIMITS.title),
    description: truncate(description, TASK_LIMITS.description),
    needs_plan: true,
    decision_id,
  });
  return id;
}

function truncate(text: string, limit: number): string {
  const characters = [...text];
  return characters.length <= limit ? text : `${characters.slice(0, limit - 1).join('')}…`;
}

/** The task of the decision that this one supersedes. If that one was abandoned, its own `supersedes` is followed. */
export async function supersededTaskId(relay: Relay, { supersedes }: Decision): Promise<string | undefined> {
  const earlier = supersedes === undefined ? undefined : (await loadDecision(relay, supersedes))?.decision;
  return earlier?.status === 'abandoned' ? supersededTaskId(relay, earlier) : earlier?.task_id;
}
