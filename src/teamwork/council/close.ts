// Closing a decision, at a participant's wish or at its deadline. One transaction, under the decision's
// lock, counts the votes, makes the task, signs the record and tells everyone: all of it, once, or nothing.

import { iso } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Caller } from '../../platform/tools/tool.ts';
import type { Decision } from '../../seal/decision.ts';
import { concludeDecision, countVotes, type NoWinnerReason } from '../../seal/tally.ts';
import { addTask } from '../board/actions/create.ts';
import { supersedeTask } from '../board/actions/supersede.ts';
import { TASK_LIMITS } from '../board/fields.ts';
import { writeBoard } from '../board/store/read-write.ts';
import { BoardTransaction } from '../board/store/transaction.ts';
import { logCouncilActivity, notifyClosed } from './notifications.ts';
import {
  findDecision,
  lockDecision,
  type StoredDecision,
  toDecisionResult,
  updateDecision,
  verifyRowOrAlert,
} from './records.ts';
import type { DecisionResult } from './results.ts';

/** The record for a reader. If its deadline has come before the chore has, it is closed first. */
export async function loadCurrentDecision(
  relay: Relay,
  reader: string,
  written: string,
): Promise<StoredDecision> {
  return closeIfDue(relay, await findDecision(relay, reader, written));
}

export async function closeIfDue(relay: Relay, kept: StoredDecision): Promise<StoredDecision> {
  const { closed_at, deadline } = kept.decision;
  return closed_at === undefined && relay.clock.now() >= Date.parse(deadline)
    ? closeDecision(relay, kept.decision)
    : kept;
}

export async function handleResolveDecision(
  relay: Relay,
  caller: Caller,
  written: string,
): Promise<DecisionResult> {
  const kept = await loadCurrentDecision(relay, caller.agent, written);
  return toDecisionResult(kept.decision.closed_at ? kept : await closeDecision(relay, kept.decision, caller));
}

async function closeDecision(relay: Relay, proposed: Decision, closer?: Caller): Promise<StoredDecision> {
  const id = proposed.decision_id;
  const replacedTask = await supersededTaskId(relay, proposed);
  return relay.store.write(async (tx) => {
    const kept = await lockDecision(relay, tx, id);
    const { decision, epoch } = kept;
    if (decision.closed_at) return kept;
    const now = relay.clock.now();
    const conclusion = concludeDecision(decision, now);
    if (!conclusion) throw notDecidedRefusal(decision);

    const { outcome } = conclusion;
    const turn = await BoardTransaction.begin(relay, tx);
    if (replacedTask && outcome !== undefined) await supersedeTask(turn, replacedTask, id);
    const closed = await updateDecision(relay, tx, kept, {
      ...conclusion,
      task_id:
        decision.binding && outcome !== undefined
          ? await addTaskForOutcome(turn, decision, outcome)
          : undefined,
      closed_at: iso(now),
      restored: epoch < relay.identity.epoch || undefined,
    });
    notifyClosed(turn, closed.decision, closer?.agent);
    await turn.finish();
    await logCouncilActivity(tx, now, outcome === undefined ? 'abandon' : 'resolve', decision, closer);
    return closed;
  });
}

function notDecidedRefusal(decision: Decision): Refusal {
  const { finals, silent, obstacle } = countVotes(decision);
  const reason = obstacle ?? 'could_change';
  const words: Record<NoWinnerReason | 'could_change', string> = {
    no_quorum: `The quorum is ${decision.quorum}, and ${finals.length} voted or abstained`,
    only_abstentions: 'Nobody has voted for an option',
    tie: 'The leading options are tied',
    split: `The votes are split, and ${decision.voting_model} needs that nobody votes for another option`,
    not_all_voted: 'Under sangha every participant must vote or abstain',
    could_change: 'The missing votes could still change the result',
  };
  const waiting = silent.length > 0 ? ` Yet to vote: ${silent.join(', ')}.` : '';
  return new Refusal(
    'not_decided',
    `${words[reason]}.${waiting} The decision stays open, and votes may change, until ${decision.deadline}. Then the relay closes it.`,
    { reason, waiting_for: silent },
  );
}

// All that a binding outcome does: it puts one task on the board, whose plan the owner must approve.

/** Others than the team read the board, so the votes and their reasons stay in the record. Gives the task's id. */
export async function addTaskForOutcome(
  turn: BoardTransaction,
  decision: Decision,
  outcome: string,
): Promise<string> {
  const { decision_id, team, proposer, question } = decision;
  const description = `The team ${team} decided this in ${decision_id}.\n\nOutcome: ${outcome}\n\nQuestion: ${question}`;
  const { id } = await addTask(turn, {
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

// What a resolved decision does to the task of the one that it replaces.

/** An abandoned proposal replaced nothing, so one that supersedes it takes over what it was to replace. */
export async function supersededTaskId(relay: Relay, { supersedes }: Decision): Promise<string | undefined> {
  const earlier = supersedes === undefined ? undefined : await loadDecision(relay, supersedes);
  return earlier?.status === 'abandoned' ? supersededTaskId(relay, earlier) : earlier?.task_id;
}

/** Closing does this at once. But a database of release 0.2.0 holds tasks that were left unmarked. */
export async function markSupersededTask(relay: Relay, successorId: string): Promise<void> {
  const successor = await loadDecision(relay, successorId);
  const taskId = successor?.status === 'resolved' && (await supersededTaskId(relay, successor));
  if (taskId) await writeBoard(relay, (turn) => supersedeTask(turn, taskId, successorId));
}

async function loadDecision(relay: Relay, id: string): Promise<Decision | undefined> {
  const row = await relay.store.db
    .selectFrom('decisions')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirst();
  return row && (await verifyRowOrAlert(relay, row))?.decision;
}
