// Sends a message through the gate as a letter. Its task is stored in the letter's transaction, so a crash leaves
// both or neither.

import type { Message } from '@a2a-js/sdk';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Db, Tables, Tx } from '../../platform/store/store.ts';
import { fingerprintFiles } from '../../relay/mail/files/send/sources.ts';
import type { Draft } from '../../relay/mail/send/address.ts';
import { type PreparedLetter, passGate, storeLetter } from '../../relay/mail/send/gate.ts';
import { ProtocolRefusal } from '../errors.ts';
import { type BoxCall, hasEnded, loadTask, selectOwnTasks, taskMac } from '../tasks/records.ts';
import { ensureCursor, lockTasks } from '../tasks/replies.ts';
import { openTask } from '../tasks/view.ts';
import { parseMessageIds, toDraft } from './message.ts';
import { openSealedMessage } from './sealed-message.ts';

interface NewTask extends Pick<Tables['a2a_tasks'], 'message_id' | 'fingerprint' | 'sender_seal'> {
  /** Undefined if the caller left it to the relay. */
  contextId?: string;
}

/** Returns the id of the message's task, which is that of an earlier try if there was one. */
export async function acceptMessage(
  relay: Relay,
  call: BoxCall,
  message: Message | undefined,
): Promise<string> {
  const { store, identity } = relay;
  const { caller, recipient } = call;
  if (!message) throw new Refusal('invalid_argument', 'params.message is required.');
  if (recipient === caller.agent)
    throw new Refusal('invalid_argument', "This is your own box. Ask another, or use another agent's key.");
  const ids = parseMessageIds(message);
  const sealed = await openSealedMessage(relay, caller, message);
  const draft = sealed?.draft ?? toDraft(message);
  const fingerprint = identity.mac('a2a message', JSON.stringify([ids, await contentOf(draft)]));
  const task = { message_id: ids.messageId, fingerprint, sender_seal: sealed?.seal ?? null };

  // Before any limit, so that a retry succeeds even where a new letter would be refused.
  const findEarlier = () => findEarlierTry(store.db, call, task);
  const earlier = await findEarlier();
  if (earlier) return earlier;

  const contextId = ids.taskId
    ? await contextOfOpenTask(relay, call, ids.taskId, ids.contextId)
    : ids.contextId;
  const in_reply_to = (await lastTaskOf(store.db, call, contextId))?.id;
  const sender = { ...caller, author: sealed?.author };
  return passGate(
    relay,
    sender,
    { ...draft, to: recipient, in_reply_to },
    {
      store: (letter) => store.write((tx) => storeTask(relay, tx, call, letter, { ...task, contextId })),
      findEarlier,
    },
  );
}

async function storeTask(
  relay: Relay,
  tx: Tx,
  call: BoxCall,
  letter: PreparedLetter,
  { contextId, ...task }: NewTask,
): Promise<string> {
  const parties = { caller: call.caller.agent, recipient: call.recipient };
  await lockTasks(tx, parties);
  // A retry, or another first message of this context, may have been stored during the scan.
  const earlier = await findEarlierTry(tx.db, call, task);
  if (earlier) return earlier;
  const knownThread = letter.thread ?? (await lastTaskOf(tx.db, call, contextId))?.thread;

  const outcome = await storeLetter(relay, tx, { ...letter, thread: knownThread });
  if (outcome.duplicate) return outcome.receipt.id;
  const { id, seq, thread } = await outcome.stored;
  const row = { id, ...parties, seq, thread, ...task, context_id: contextId ?? thread, replies: '[]' };
  await tx.db
    .insertInto('a2a_tasks')
    .values({ ...row, mac: taskMac(relay.identity, row) })
    .execute();
  await ensureCursor(tx, parties);
  return id;
}

/** `redact` is left out: a retry may change it and still mean the same letter. */
async function contentOf(draft: Draft): Promise<unknown[]> {
  return [draft.subject, draft.body, draft.quiet, await fingerprintFiles(draft)];
}

async function findEarlierTry(db: Db, call: BoxCall, task: NewTask): Promise<string | undefined> {
  const earlier = await selectOwnTasks(db, call)
    .select(['id', 'fingerprint'])
    .where('message_id', '=', task.message_id)
    .executeTakeFirst();
  if (!earlier || earlier.fingerprint === task.fingerprint) return earlier?.id;
  const message =
    'You have already sent a different message with this messageId. Nothing was sent now. Use a new id.';
  throw new Refusal('idempotency_conflict', message);
}

async function lastTaskOf(db: Db, call: BoxCall, contextId: string | undefined) {
  if (contextId === undefined) return undefined;
  const inContext = selectOwnTasks(db, call).select(['id', 'thread']).where('context_id', '=', contextId);
  return inContext.orderBy('seq', 'desc').limit(1).executeTakeFirst();
}

/** A sealed letter cannot be added to, so a message for an open task becomes the next task of its context. */
async function contextOfOpenTask(
  relay: Relay,
  call: BoxCall,
  taskId: string,
  given?: string,
): Promise<string> {
  const { record } = await openTask(relay, call, await loadTask(relay, call, taskId));
  if (given !== undefined && given !== record.context_id)
    throw new Refusal(
      'invalid_argument',
      'contextId is not that of taskId. Nothing was sent. Leave one out.',
    );
  if (!hasEnded(record)) return record.context_id;
  const message = 'This task has ended. Nothing was sent. To go on, send its contextId without taskId.';
  throw new ProtocolRefusal('UNSUPPORTED_OPERATION', message);
}
