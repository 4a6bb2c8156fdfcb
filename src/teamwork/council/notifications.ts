// Notices, alerts and activity entries about a decision. They hold only fixed text, names and ids,
// so an option is given by its number.

import type { Relay } from '../../platform/context.ts';
import { composeMessage, type Message } from '../../platform/messages.ts';
import type { Tx } from '../../platform/store/store.ts';
import type { Caller } from '../../platform/tools/tool.ts';
import { recordActivity } from '../../relay/access/activity.ts';
import { OPERATOR } from '../../relay/access/names.ts';
import { sendNotices } from '../../relay/mail/send/notices.ts';
import type { Decision } from '../../seal/decision.ts';
import type { BoardTransaction } from '../board/store/transaction.ts';
import { alertMessages } from './alert-messages.ts';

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
  const forOwner = composeMessage(
    (language) => `${text[language]}\n${alertMessages.seeRecord(decision_id)[language]}`,
  );
  for (const to of participants)
    board.notify({ to, subject, body: `${text.en} get_decision shows the record.`, quiet: to === closer });
  board.notify({ to: OPERATOR, subject, body: forOwner.en });
  board.alert({
    type: `decision.${status}`,
    title: decision.outcome === undefined ? alertMessages.abandonedTitle : alertMessages.resolvedTitle,
    text: forOwner,
    page: `/council/${decision_id}`,
    data: { decision_id, team, binding, task_id, restored },
  });
}

function closingText(decision: Decision): Message {
  const sentences = [...describeOutcome(decision), ...(decision.restored ? [alertMessages.restored] : [])];
  return composeMessage((language) => sentences.map((sentence) => sentence[language]).join(' '));
}

function describeOutcome(decision: Decision): Message[] {
  const { decision_id: id, team, options, outcome, dissent, task_id, supersedes } = decision;
  if (outcome === undefined) return [alertMessages.abandoned(id, team)];
  const dissenters = dissent.map(({ participant }) => participant).join(', ');
  const advisory = supersedes ? alertMessages.makesNoTask : alertMessages.changesNothing;
  return [
    alertMessages.resolved(id, team, options.indexOf(outcome) + 1, options.length, dissenters),
    task_id ? alertMessages.binding(task_id) : advisory,
    ...(supersedes ? [alertMessages.supersedes(supersedes)] : []),
  ];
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
