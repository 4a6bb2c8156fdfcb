// Notices, alerts and activity entries about a decision. They hold only fixed text, names and ids,
// so an option is given by its number.

import type { Relay } from '../../platform/context.ts';
import type { Tx } from '../../platform/store/store.ts';
import type { Caller } from '../../platform/tools/tool.ts';
import { recordActivity } from '../../relay/access/activity.ts';
import { OPERATOR } from '../../relay/access/names.ts';
import { sendNotices } from '../../relay/mail/send/notices.ts';
import type { Decision } from '../../seal/decision.ts';
import type { BoardTransaction } from '../board/store/transaction.ts';

/** The proposer is not woken for its own proposal. */
export async function notifyOpened(
  relay: Relay,
  tx: Tx,
  decision: Decision,
  recipients: string[],
): Promise<void> {
  const { decision_id: id, team, proposer, voting_model, binding, deadline } = decision;
  const subject = `The decision ${id} is open`;
  const body = `${proposer} has proposed the ${binding ? 'binding' : 'advisory'} decision ${id} to the team ${team}. Its voting model is ${voting_model}, and its deadline is ${deadline}. get_decision shows it, and discuss_decision and cast_vote take part in it.`;
  await sendNotices(
    relay,
    tx,
    recipients.map((to) => ({ to, subject, body, quiet: to === proposer })),
  );
}

/** `closer` is not woken. The notices go through the board's transaction, so that boxes are locked only once. */
export function notifyClosed(board: BoardTransaction, decision: Decision, closer?: string): void {
  const { decision_id, status, team, participants, binding, task_id, restored } = decision;
  const subject = `The decision ${decision_id} is ${status}`;
  const text = closingText(decision);
  const forOwner = `${text}\nTo see the record, run: waxbell council show ${decision_id}`;
  for (const to of participants)
    board.notify({ to, subject, body: `${text} get_decision shows the record.`, quiet: to === closer });
  board.notify({ to: OPERATOR, subject, body: forOwner });
  board.alert({
    type: `decision.${status}`,
    text: forOwner,
    data: { decision_id, team, binding, task_id, restored },
  });
}

function closingText(decision: Decision): string {
  const { decision_id: id, team, options, outcome, dissent, task_id, supersedes, restored } = decision;
  const restoreWarning = restored
    ? ' The database was restored while it was open, so votes may have been lost.'
    : '';
  if (outcome === undefined)
    return `The decision ${id} of the team ${team} is abandoned: at its deadline no option had won.${restoreWarning}`;

  const dissenters = dissent.map(({ participant }) => participant).join(', ');
  const effect = task_id
    ? `It is binding, and is now the task ${task_id}, whose plan needs the owner's approval.`
    : `It is advisory, and ${supersedes ? 'makes no task' : 'changes nothing'}.`;
  const replaces = supersedes ? ` It supersedes ${supersedes}, and any task of that.` : '';
  return `The decision ${id} of the team ${team} is resolved: option ${options.indexOf(outcome) + 1} of ${options.length} won, with ${dissenters ? `dissent from ${dissenters}` : 'no dissent'}. ${effect}${replaces}${restoreWarning}`;
}

/** Lets `waxbell log` show the key behind each vote. A turn of discussion is already logged as a send. */
export function logCouncilActivity(
  tx: Tx,
  now: number,
  deed: 'propose' | 'vote' | 'resolve' | 'abandon',
  { decision_id }: Decision,
  caller?: Caller,
): Promise<void> {
  const who = { agent: caller?.agent, key_id: caller?.keyId, grant_id: caller?.grantId };
  return recordActivity(tx, now, { event: 'council', ...who, deed, decision_id });
}
