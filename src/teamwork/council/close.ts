// Closing a decision, at a participant's wish or at its deadline. One transaction, under the decision's
// lock, counts the votes, makes the task, signs the record and tells everyone: all of it, once, or nothing.

import { iso } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Caller } from '../../platform/tools/tool.ts';
import type { Decision } from '../../seal/decision.ts';
import { concludeDecision, countVotes, type NoWinnerReason } from '../../seal/tally.ts';
import { supersedeTask } from '../board/actions/supersede.ts';
import { BoardTransaction } from '../board/store/transaction.ts';
import { announceClosing, logDeed } from './announce.ts';
import { amendDecision, findDecision, type Kept, lockDecision, resultOf } from './records.ts';
import type { DecisionResult } from './results.ts';
import { supersededTaskId } from './supersede.ts';
import { addTaskFor } from './task.ts';

/** The record for a reader. If its deadline has come before the chore has, it is closed first. */
export async function current(relay: Relay, reader: string, written: string): Promise<Kept> {
  return closeIfDue(relay, await findDecision(relay, reader, written));
}

export async function closeIfDue(relay: Relay, kept: Kept): Promise<Kept> {
  const { closed_at, deadline } = kept.decision;
  return closed_at === undefined && relay.clock.now() >= Date.parse(deadline)
    ? close(relay, kept.decision)
    : kept;
}

export async function resolve(relay: Relay, caller: Caller, written: string): Promise<DecisionResult> {
  const kept = await current(relay, caller.agent, written);
  return resultOf(kept.decision.closed_at ? kept : await close(relay, kept.decision, caller));
}

async function close(relay: Relay, proposed: Decision, closer?: Caller): Promise<Kept> {
  const id = proposed.decision_id;
  const replacedTask = await supersededTaskId(relay, proposed);
  return relay.store.write(async (tx) => {
    const kept = await lockDecision(relay, tx, id);
    const { decision, epoch } = kept;
    if (decision.closed_at) return kept;
    const now = relay.clock.now();
    const conclusion = concludeDecision(decision, now);
    if (!conclusion) throw notDecided(decision);

    const { outcome } = conclusion;
    const turn = await BoardTransaction.begin(relay, tx);
    if (replacedTask && outcome !== undefined) await supersedeTask(turn, replacedTask, id);
    const closed = await amendDecision(relay, tx, kept, {
      ...conclusion,
      task_id:
        decision.binding && outcome !== undefined ? await addTaskFor(turn, decision, outcome) : undefined,
      closed_at: iso(now),
      restored: epoch < relay.identity.epoch || undefined,
    });
    announceClosing(turn, closed.decision, closer?.agent);
    await turn.finish();
    await logDeed(tx, now, outcome === undefined ? 'abandon' : 'resolve', decision, closer);
    return closed;
  });
}

function notDecided(decision: Decision): Refusal {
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
