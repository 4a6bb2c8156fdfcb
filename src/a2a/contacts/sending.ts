// Sends the letters in a contact's box, oldest first. A letter is marked only after the contact has taken it, so a crash
// can repeat a request and cannot lose one. The letter's id is its `messageId`, by which another relay drops the repeat.

import { buffer } from 'node:stream/consumers';
import { Message, type Part } from '@a2a-js/sdk';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Message as Text } from '../../platform/messages.ts';
import { shouldGiveUp } from '../../platform/retry.ts';
import type { Db, Tx } from '../../platform/store/store.ts';
import { recordActivity } from '../../relay/access/activity.ts';
import {
  markLettersFetched,
  markLettersRead,
  NEVER_READ,
  openLetter,
  type StoredLetter,
} from '../../relay/boxes/letters.ts';
import { bodyWithForwarded, forwardedLetters } from '../../relay/boxes/text.ts';
import { withAttachment } from '../../relay/mail/files/read/open.ts';
import { type FoundLetter, reportTampering } from '../../relay/mail/inbox/read.ts';
import type { Content } from '../../seal/format.ts';
import { SEALS_EXTENSION } from '../seals/extension.ts';
import { toLetterProof } from '../seals/proof.ts';
import { type DeliveredLetter, takeResult } from './answers.ts';
import { type Job, NEVER } from './backoff.ts';
import { reasons } from './messages.ts';
import { reportUndelivered } from './notices.ts';
import type { ContactClient } from './remote/client.ts';
import { ContactError } from './remote/errors.ts';
import { type RemoteResult, readResult } from './remote/result.ts';
import type { Contact } from './settings.ts';
import { selectWaiting } from './status.ts';

export function createSendingJob(relay: Relay, contact: Contact, client: ContactClient): Job {
  const { store, clock } = relay;
  const waiting = () => selectWaiting(store.db, contact.name).orderBy('seq').limit(1);

  /** Of a letter that is not marked yet. While its answer waits for the gate, the contact is not asked again. */
  let kept: { id: string; result: RemoteResult } | undefined;

  async function send(stored: StoredLetter, signal: AbortSignal): Promise<RemoteResult> {
    const opened = openLetter(relay, stored);
    if (opened.state === 'tampered') await reportTampering(relay, stored);
    if (opened.state !== 'valid') throw new ContactError('refused', reasons.withheld);
    if (
      !namesIn(opened.seal.from, opened.content).every(
        (name) => name === contact.name || contact.talksTo.includes(name),
      )
    )
      throw new ContactError('refused', reasons.notListed);

    const parts = await partsOf(relay, { stored, ...opened }, opened.content);
    const before = await lastInThread(store.db, stored);
    const isRelay = await client.isRelay(signal);
    const proof = isRelay && toLetterProof(relay, stored);
    const message = Message.fromJSON({
      messageId: stored.id,
      role: 'ROLE_USER',
      contextId: before?.context_id,
      taskId: before?.state === 'asking' ? before.task_id : undefined,
      metadata: { quiet: stored.quiet === 1, ...(proof && { [SEALS_EXTENSION]: proof }) },
      extensions: proof ? [SEALS_EXTENSION] : [],
    });
    const result = readResult(await client.send({ ...message, parts }, signal), isRelay);
    if (isRelay && result.state === 'rejected')
      throw new ContactError('refused', reasons.rejected(result.code));
    return isRelay ? result : { ...result, proof: undefined };
  }

  async function deliver(stored: StoredLetter, signal: AbortSignal): Promise<void> {
    const { id, seq, thread } = stored;
    const result = kept?.id === id ? kept.result : await send(stored, signal);
    kept = result.task_id === null ? { id, result } : undefined;
    const { task_id, context_id } = result;
    const receipt = (await client.checkProof(result.proof))?.jws ?? null;
    const letter: DeliveredLetter = {
      ...{ id, contact: contact.name, seq, thread, task_id, context_id, receipt },
      ...{ delivered_at: clock.now(), state: 'open', changed_at: null, check_at: clock.now() },
    };
    // An answer that came at once may not be there to fetch again, so it is taken before the letter is marked.
    const progress =
      result.state !== 'open' && (await takeResult(relay, { contact, client, letter, signal }, result));
    const isSettled = progress && progress.state !== 'open';
    if (kept && !isSettled) throw new ContactError('outage', reasons.answerWaits);
    await store.write((tx) => markDelivered(tx, isSettled ? { ...letter, ...progress } : letter));
    kept = undefined;
  }

  function giveUp(stored: StoredLetter, reason: Text): Promise<void> {
    return store.write(async (tx) => {
      await reportUndelivered(relay, tx, [stored], reason);
      await markLettersRead(tx, stored.box, [stored.id], NEVER_READ);
    });
  }

  return {
    dueAt: async () => ((await waiting().select('id').executeTakeFirst()) ? 0 : NEVER),
    async run(signal, retries) {
      const stored = await waiting().selectAll().executeTakeFirst();
      if (!stored) return;
      await deliver(stored, signal).catch((error) => {
        if (!(error instanceof ContactError)) throw error;
        // One letter on which the contact always fails must not hold up the others for good.
        const isHopeless = error.kind === 'failed' && shouldGiveUp(retries, { result: 'failed' });
        if (error.kind !== 'refused' && !isHopeless) throw error;
        return giveUp(stored, error.reason);
      });
    },
  };
}

/** The gate has checked these, but the list may have been narrowed while the letter waited. */
function namesIn(from: string, content: Content): string[] {
  return [from, content.to, ...(content.cc ?? []), ...forwardedLetters(content).map(({ from }) => from)];
}

async function partsOf(relay: Relay, letter: FoundLetter, content: Content): Promise<Part[]> {
  const text = [content.subject && `Subject: ${content.subject}`, bodyWithForwarded(content)]
    .filter(Boolean)
    .join('\n\n');
  const parts: Part[] = [
    { content: { $case: 'text', value: text }, filename: '', mediaType: '', metadata: undefined },
  ];
  for (const { name, type } of content.attachments ?? []) {
    const value = await withAttachment(relay, letter, name, ({ file }) => buffer(file.bytes())).catch(
      (error) => {
        throw error instanceof Refusal ? new ContactError('refused', reasons.withheld) : error;
      },
    );
    parts.push({ content: { $case: 'raw', value }, filename: name, mediaType: type, metadata: undefined });
  }
  return parts;
}

function lastInThread(
  db: Db,
  { box: contact, thread, seq }: StoredLetter,
): Promise<DeliveredLetter | undefined> {
  const inThread = db
    .selectFrom('contact_letters')
    .selectAll()
    .where((eb) => eb.and({ contact, thread }));
  return inThread.where('seq', '<', seq).orderBy('seq', 'desc').limit(1).executeTakeFirst();
}

async function markDelivered(tx: Tx, letter: DeliveredLetter): Promise<void> {
  const { id, contact, delivered_at: now } = letter;
  await markLettersFetched(tx, contact, [id], now);
  await markLettersRead(tx, contact, [id], now);
  await recordActivity(tx, now, { event: 'mark', agent: contact, letter_ids: [id] });
  await tx.db
    .insertInto('contact_letters')
    .values(letter)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}
