// Takes a contact's answers through the gate, as a guest's letters in the same thread. An answer is recorded in its
// letter's transaction, so it arrives once however often it is fetched.

import { Message } from '@a2a-js/sdk';
import { MINUTE, SECOND } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { type ErrorCode, Refusal } from '../../platform/errors.ts';
import type { Message as Text } from '../../platform/messages.ts';
import type { Tables, Tx } from '../../platform/store/store.ts';
import type { Draft, Sender } from '../../relay/mail/send/address.ts';
import { checkQuotaEarly } from '../../relay/mail/send/early-checks.ts';
import { type PreparedLetter, passGate, refusalOrRethrow, storeLetter } from '../../relay/mail/send/gate.ts';
import { toDraft } from '../send/message.ts';
import { toSealedDraft } from '../send/sealed-message.ts';
import { reasons } from './messages.ts';
import { reportUnanswered } from './notices.ts';
import type { ContactClient } from './remote/client.ts';
import type { RemoteAnswer, RemoteResult } from './remote/result.ts';
import type { Contact } from './settings.ts';

export type DeliveredLetter = Tables['contact_letters'];
export type Progress = Pick<DeliveredLetter, 'state' | 'changed_at' | 'check_at'>;

interface Exchange {
  contact: Contact;
  client: ContactClient;
  letter: DeliveredLetter;
  signal: AbortSignal;
}

/** The gate may take the same answer later. */
const TEMPORARY: ErrorCode[] = ['quota_exceeded', 'rate_limited', 'box_full', 'unavailable'];

export async function takeResult(relay: Relay, exchange: Exchange, result: RemoteResult): Promise<Progress> {
  const { letter } = exchange;
  for (const [index, answer] of result.answers.entries()) {
    const refusal = await takeAnswer(relay, exchange, answer, index === 0);
    if (!refusal) continue;
    const wait = Number(refusal.details.retry_after_seconds) * SECOND || MINUTE;
    return { state: letter.state, changed_at: letter.changed_at, check_at: relay.clock.now() + wait };
  }

  const failure = whyUnanswered(result, letter.receipt !== null);
  if (failure)
    await recordOnce(relay, exchange, 'outcome', (tx) => reportUnanswered(relay, tx, letter, failure));
  return { state: await stateAfter(relay, exchange, result), changed_at: result.changed_at, check_at: null };
}

function whyUnanswered({ state, answers }: RemoteResult, isRelay: boolean): Text | undefined {
  if (state === 'failed' || state === 'rejected') return reasons.taskFailed;
  // Another relay completes a task without a reply when the reply to a later letter answers it too.
  return state !== 'open' && answers.length === 0 && !isRelay ? reasons.noWords : undefined;
}

async function stateAfter(
  relay: Relay,
  exchange: Exchange,
  { state, answers: [question] }: RemoteResult,
): Promise<Progress['state']> {
  if (state !== 'asking' || !question) return state === 'open' ? state : 'ended';
  // A task can still show the question that this letter answers.
  return (await findRecord(relay, exchange, question.id))?.answers === exchange.letter.id ? 'asking' : 'open';
}

/** Returns the gate's refusal if the answer should be fetched again later. */
async function takeAnswer(
  relay: Relay,
  exchange: Exchange,
  answer: RemoteAnswer,
  isFirst: boolean,
): Promise<Refusal | undefined> {
  const { contact, letter } = exchange;
  if (await findRecord(relay, exchange, answer.id)) return undefined;
  // A letter's first answer is paid for by its sender's quota.
  const sendsPerHour = isFirst ? Number.MAX_SAFE_INTEGER : contact.sendsPerHour;
  const sender: Sender = { agent: contact.name, guest: true, talksTo: contact.talksTo, sendsPerHour };
  const refusal = await storeAnswer(relay, exchange, sender, answer).catch(refusalOrRethrow);
  if (!refusal) return undefined;

  if (TEMPORARY.includes(refusal.code)) return refusal;
  await recordOnce(relay, exchange, answer.id, (tx) =>
    reportUnanswered(relay, tx, letter, reasons.answerRefused(refusal.code)),
  );
  return undefined;
}

async function storeAnswer(
  relay: Relay,
  exchange: Exchange,
  sender: Sender,
  answer: RemoteAnswer,
): Promise<void> {
  const { client, letter, signal } = exchange;
  // Before its files are fetched.
  await checkQuotaEarly(relay, sender);
  const proof = letter.receipt ? await client.checkProof(answer.proof) : undefined;
  if (letter.receipt && !proof) throw new Refusal('tampered', 'The answer has no seal.');
  const message = { ...Message.fromJSON({}), parts: await client.withOwnFiles(answer.parts, signal) };
  const { draft, author }: { draft: Draft; author?: string } = proof
    ? await toSealedDraft(relay, sender.agent, message, proof)
    : { draft: toDraft(message) };

  const store = (prepared: PreparedLetter) =>
    recordOnce(relay, exchange, answer.id, async (tx, id) => {
      const { receipt } = await storeLetter(relay, tx, prepared);
      const values = { letter_id: receipt.id, seal: proof?.jws };
      await tx.db.updateTable('contact_answers').set(values).where('id', '=', id).execute();
    });
  await passGate(relay, { ...sender, author }, { ...draft, in_reply_to: letter.id }, { store });
}

/** A task that asked a question goes on under the thread's next letter, so an answer is identified by the task. */
function recordId({ identity }: Relay, { letter }: Exchange, answerId: string): string {
  return identity.mac('contact answer', letter.thread, letter.contact, letter.task_id ?? letter.id, answerId);
}

function findRecord(relay: Relay, exchange: Exchange, answerId: string) {
  const records = relay.store.db.selectFrom('contact_answers').select('answers');
  return records.where('id', '=', recordId(relay, exchange, answerId)).executeTakeFirst();
}

function recordOnce(
  relay: Relay,
  exchange: Exchange,
  answerId: string,
  work: (tx: Tx, id: string) => Promise<void>,
): Promise<void> {
  const { id: answers, thread } = exchange.letter;
  const id = recordId(relay, exchange, answerId);
  return relay.store.write(async (tx) => {
    const inserted = await tx.db
      .insertInto('contact_answers')
      .values({ id, answers, thread })
      .onConflict((conflict) => conflict.doNothing())
      .returning('id')
      .executeTakeFirst();
    if (inserted) await work(tx, id);
  });
}
