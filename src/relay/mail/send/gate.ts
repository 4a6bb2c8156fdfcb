// The one door. Whichever way a letter comes: the key names the sender, the text is scanned, the quota
// is counted, the letter is sealed and stored, and only then is it acknowledged.
//
// `admit` does all that needs no lock, and `post` the rest. A letter is accepted at the instant when
// `post`'s transaction commits. Before that nothing of it is stored, and after that nothing can fail.

import type { Context, Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { createBatcher } from '../../../platform/store/batcher.ts';
import type { Tx } from '../../../platform/store/store.ts';
import { type ActivityEvent, recordActivity } from '../../access/activity.ts';
import { RELAY } from '../../access/names.ts';
import { raiseAlertAlone } from '../../alerts/raise.ts';
import { createLetterIdGenerator, type LetterToSeal, letterBytes } from '../../boxes/letters.ts';
import { LockedBoxes, type NewLetterRow } from '../../boxes/locked-boxes.ts';
import type { WakeMode } from '../../doorbell/wake.ts';
import { formatSentAt } from '../inbox/envelope.ts';
import { findLetter, toProof } from '../inbox/read.ts';
import { LARGE_TEXT_BYTES, type ScreenedFields, screenDraft } from '../leaks/screen.ts';
import type { Quota, SendResult } from '../results.ts';
import {
  type Draft,
  type LetterAddress,
  loadRecipientWakes,
  resolveAddress,
  type Sender,
} from './address.ts';
import {
  findEarlierSends,
  hashDraft,
  type IdempotencyHashes,
  receiptOfRepeat,
  SendLedger,
  type SendReceipt,
} from './ledger.ts';
import {
  BoxFullRefusal,
  checkBoxCapacity,
  checkQuota,
  quietedRecipients,
  readQuotaUsage,
  toQuota,
} from './limits.ts';

/** Posts a letter in one transaction with the others that are on their way. */
export type SendBatcher = (
  letter: PreparedLetter,
) => Promise<{ outcome: SendOutcome; wakeOf(agent: string): WakeMode }>;

const BAG_BYTES = 2 * 1024 * 1024;
/** What a copy weighs besides its text, so that a bag of short letters has a limit too. */
const COPY_BYTES = 8 * 1024;

export function createSendBatcher(relay: Relay): SendBatcher {
  return createBatcher({
    capacity: BAG_BYTES,
    weigh: (letter) => (1 + letter.cc.length) * (COPY_BYTES + letter.body.length),
    async run(letters) {
      const wakeOf = await loadRecipientWakes(relay);
      const outcomes = await relay.store.write((tx) => storeLetters(relay, tx, letters));
      return outcomes.map((outcome) => ({ outcome, wakeOf }));
    },
  });
}

export async function sendThroughGate(relay: Relay, sender: Sender, draft: Draft): Promise<SendResult> {
  // A repeat is looked for first, so that it succeeds even where a new letter would not.
  const marks = hashDraft(relay.identity, sender.agent, draft);
  const earlier =
    marks && receiptOfRepeat(await findEarlierSends(relay.store.db, [marks], relay.clock.now()), marks);
  if (earlier) return repeated(relay, sender, earlier, draft);

  // A small letter costs less to scan than this query does.
  if (letterBytes(draft) > LARGE_TEXT_BYTES) await checkQuotaEarly(relay, sender, marks);
  const { outcome, wakeOf } = await relay.mailbag({ ...(await prepareLetter(relay, sender, draft)), marks });
  if (outcome instanceof BoxFullRefusal) await raiseAlertAlone(relay, outcome.alert);
  if (outcome instanceof Refusal) throw outcome;
  if (outcome.duplicate) return repeated(relay, sender, outcome.receipt, draft);
  const { receipt, quota, stored } = outcome;
  return {
    ...receipt,
    wake: wakeOf(receipt.to),
    quota,
    proof: draft.proof ? toProof(await stored) : undefined,
  };
}

/** Refuses a sender whose quota is spent before its text is scanned. Only the transaction's count is exact. */
export async function checkQuotaEarly(
  { store, clock }: Context,
  sender: Sender,
  marks?: IdempotencyHashes,
): Promise<void> {
  const usage = await readQuotaUsage(store.db, sender, clock.now());
  if (usage.used < usage.limit) return;
  // The last send may have gone to this very letter, if it was on its way twice.
  const isRepeat = marks && (await findEarlierSends(store.db, [marks], clock.now())).size > 0;
  if (!isRepeat) checkQuota(usage, clock.now());
}

/** The letter as `post` takes it. A caller with a transaction of its own calls the two itself. */
export async function prepareLetter(relay: Relay, sender: Sender, draft: Draft): Promise<PreparedLetter> {
  const addressed = await resolveAddress(relay, sender.agent, draft);
  await relay.floods.scannedBytes(sender.keyId ?? sender.agent, letterBytes(draft));
  return { sender, ...addressed, ...(await screenDraft(relay, draft, sender.agent)), quiet: draft.quiet };
}

async function repeated(
  relay: Relay,
  sender: Sender,
  receipt: SendReceipt,
  draft: Draft,
): Promise<SendResult> {
  return {
    ...receipt,
    wake: (await loadRecipientWakes(relay))(receipt.to),
    quota: toQuota(await readQuotaUsage(relay.store.db, sender, relay.clock.now())),
    duplicate: true,
    proof: draft.proof ? toProof((await findLetter(relay, sender.agent, receipt.id)).stored) : undefined,
  };
}

// The gate's transaction. Letters are judged one by one, each as if those before it were stored, and
// then written together. A refused letter changes nothing, so the others need not know of it.

/** Addressed and scanned. */
export interface PreparedLetter extends LetterAddress, ScreenedFields {
  sender: Sender;
  quiet?: boolean;
  marks?: IdempotencyHashes;
}

export type SendOutcome =
  | { duplicate: false; receipt: SendReceipt; quota: Quota; stored: Promise<NewLetterRow> }
  | { duplicate: true; receipt: SendReceipt }
  | Refusal;

export async function storeLetters(relay: Relay, tx: Tx, letters: PreparedLetter[]): Promise<SendOutcome[]> {
  const parties = letters.flatMap(({ sender, to, cc }) => [sender.agent, to, ...cc]);
  const boxes = await LockedBoxes.lock(relay, tx, parties);
  const at = relay.clock.now();
  const ledger = await SendLedger.open(tx, letters, at);
  const log: ActivityEvent[] = [];
  const newId = createLetterIdGenerator();

  async function accept(letter: PreparedLetter): Promise<SendOutcome> {
    const { sender, marks } = letter;
    // The same send may have been on its way twice.
    const earlier = marks && ledger.receiptOfRepeat(marks);
    if (earlier) return { duplicate: true, receipt: earlier };
    await ledger.checkQuota(sender);
    if (sender.agent !== RELAY)
      checkBoxCapacity(relay, [letter.to, ...letter.cc].map(boxes.get), letterBytes(letter), at);

    const braked = await quietedRecipients(relay, tx, ledger, letter, at);
    const isQuiet = (name: string) => letter.quiet === true || braked.includes(name);
    const receipt = receiptFor(letter, at, newId, isQuiet);
    const { id, to, thread, redactions } = receipt;
    const copies = receipt.copies?.map(({ id, to }) => ({ id, to }));
    const { agent, keyId: key_id, grantId: grant_id } = sender;
    const posting = { from: agent, key_id, at, content: contentOf(letter, thread) };
    const stored = boxes.append({ id, to, quiet: isQuiet(to), ...posting });
    for (const copy of copies ?? []) boxes.append({ ...copy, quiet: isQuiet(copy.to), ...posting });
    log.push({ event: 'send', agent, key_id, grant_id, letter_id: id, to, copies, thread, redactions });
    return { duplicate: false, receipt, stored, quota: await ledger.addSend(sender, receipt, marks) };
  }

  const outcomes: SendOutcome[] = [];
  for (const letter of letters) outcomes.push(await accept(letter).catch(catchRefusal));
  if (log.length > 0) {
    await ledger.save();
    await recordActivity(tx, at, ...log);
    // Last, since the signatures are being made meanwhile.
    await boxes.save();
  }
  return outcomes;
}

/** Any other failure ends the transaction. */
export function catchRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  throw error;
}

/** Gives the letter and each copy an id. A thread takes that of its first letter. */
function receiptFor(
  { to, cc, thread, redactions }: PreparedLetter,
  at: number,
  newId: () => string,
  isQuiet: (recipient: string) => boolean,
): SendReceipt {
  const copyFor = (name: string) => ({ id: newId(), to: name, quiet: isQuiet(name) || undefined });
  const { id, quiet } = copyFor(to);
  const copies = someOrNone(cc.map(copyFor));
  return { id, to, thread: thread ?? id, sent_at: formatSentAt(at), copies, redactions, quiet };
}

function contentOf(
  { sender, to, cc, subject, body, in_reply_to, redactions }: PreparedLetter,
  thread: string,
): LetterToSeal['content'] {
  const redacted = redactions ? true : undefined;
  return { to, cc: someOrNone(cc), author: sender.author, subject, body, thread, in_reply_to, redacted };
}

function someOrNone<T>(items: T[]): T[] | undefined {
  return items.length > 0 ? items : undefined;
}
