// The gate: the path of every letter, whether it comes by MCP, REST, the console, a room or the council.
//
//   1. who     The caller's key has named the sender. Its list bounds the recipients.    prepareLetter
//   2. limits  The limit on bytes scanned for the sender in a minute.                    prepareLetter
//   3. scan    A secret or an internal address is refused or redacted, in files too.     prepareLetter
//      limits  Again, under the boxes' locks: quota, box capacity, the thread's limit.   storeLetters
//   4. seal    Each copy is signed as the next letter of its box.                        storeLetters
//   5. store   The ledger, the log, the boxes and the letters are written.               storeLetters
//   6. ring    The commit sends a hint, and the doorbell process reads the box's counters.
//
// A letter is accepted at the instant when the transaction around `storeLetters` commits. Before that
// nothing of it can be read, and after that nothing can undo it. Only the bytes of its files are written
// earlier, and they are deleted unless the letter is accepted.

import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { IdempotencyHashes } from '../../../platform/idempotency.ts';
import { createBatcher } from '../../../platform/store/batcher.ts';
import type { Tx } from '../../../platform/store/store.ts';
import type { Attachment, ForwardedLetter } from '../../../seal/format.ts';
import { type ActivityEvent, recordActivity } from '../../access/activity.ts';
import { RELAY } from '../../access/names.ts';
import { raiseAlertInOwnTransaction } from '../../alerts/raise.ts';
import { bytesInBox, createLetterIdGenerator, letterBytes, type StoredLetter } from '../../boxes/letters.ts';
import { LockedBoxes, type NewLetterRow } from '../../boxes/locked-boxes.ts';
import type { AdmittedFile } from '../files/send/admit.ts';
import { prepareFiles, withFilesStored } from '../files/send/attach.ts';
import { fingerprintFiles, mayHaveFiles } from '../files/send/sources.ts';
import { attachFiles } from '../files/storage/references.ts';
import { findLetter, toProof } from '../inbox/read.ts';
import { LARGE_TEXT_BYTES, screenDraft } from '../leaks/screen.ts';
import type { Quota, Redaction, SendResult } from '../results.ts';
import {
  type Draft,
  type LetterAddress,
  loadRecipientWakeModes,
  resolveAddress,
  type Sender,
} from './address.ts';
import { checkCapacityEarly, checkQuotaEarly } from './early-checks.ts';
import { checkNotErased, quoteLetter, screenForwarded } from './forward.ts';
import { checkGuestShare } from './guests.ts';
import { findRepeat, hashDraft, SendLedger, type SendReceipt } from './ledger.ts';
import { BoxFullRefusal, checkBoxCapacity, quietedRecipients } from './limits.ts';
import { findLettersToMark } from './mark-read.ts';
import { createReceipt, resultOfRepeat, toContent } from './receipt.ts';
import { dropErasedSubjects, inheritSubject } from './subject.ts';

/** A letter whose recipients have been resolved and whose text has been scanned. */
export interface PreparedLetter extends LetterAddress, Pick<SendReceipt, 'redactions'> {
  sender: Sender;
  subject: string;
  subject_of?: string;
  body: string;
  forwarded?: ForwardedLetter;
  attachments?: Attachment[];
  /** One for each of `attachments`. `passGate` writes them. */
  files?: AdmittedFile[];
  /** Absent if the letter starts a thread. */
  thread?: string;
  in_reply_to?: string;
  /** The letters that it answers and forwards, as they were read. */
  sources?: StoredLetter[];
  /** The ids of the sender's letters to mark as read if this one is accepted. */
  toMark?: string[];
  quiet?: boolean;
  hashes?: IdempotencyHashes;
}

export type SendOutcome =
  | { duplicate: false; receipt: SendReceipt; quota: Quota; stored: Promise<NewLetterRow> }
  | { duplicate: true; receipt: SendReceipt }
  | Refusal;

/** Implements send_letter. A caller with its own transaction calls `passGate` instead. */
export async function sendThroughGate(relay: Relay, sender: Sender, draft: Draft): Promise<SendResult> {
  const files = mayHaveFiles(draft) ? await fingerprintFiles(draft) : [];
  const hashes = hashDraft(relay.identity, sender.agent, draft, files);

  async function findEarlier(): Promise<SendResult | undefined> {
    const receipt = await findRepeat(relay.store.db, hashes, relay.clock.now());
    return receipt && resultOfRepeat(relay, sender, receipt, draft);
  }

  async function store(letter: PreparedLetter): Promise<SendResult> {
    const { outcome, wakeModeOf } = await relay.storeLetterInBatch(Object.assign(letter, { hashes }));
    if (outcome instanceof Refusal) throw outcome;
    if (outcome.duplicate) return resultOfRepeat(relay, sender, outcome.receipt, draft);
    const { receipt, quota, stored } = outcome;
    const proof = draft.proof ? toProof(await stored) : undefined;
    return { ...receipt, attachments: letter.attachments, wake: wakeModeOf(receipt.to), quota, proof };
  }

  // The idempotency key comes first, so that a retry succeeds even where a new letter would be refused.
  return (await findEarlier()) ?? passGate(relay, sender, draft, { store, findEarlier });
}

/** How one way into the gate stores its letter. */
interface LetterWriter<Result> {
  /** Calls `storeLetter` in a transaction, and throws its refusal. */
  store(letter: PreparedLetter): Promise<Result>;
  /** The result of an earlier try of the same request, if one was accepted. */
  findEarlier?(): Promise<Result | undefined>;
}

/** Every step around the letter's transaction. */
export async function passGate<Result>(
  relay: Relay,
  sender: Sender,
  draft: Draft,
  { store, findEarlier }: LetterWriter<Result>,
): Promise<Result> {
  try {
    // Scanning a small letter is cheaper than the quota's query.
    if (mayHaveFiles(draft) || letterBytes(draft) > LARGE_TEXT_BYTES) await checkQuotaEarly(relay, sender);
    const letter = await prepareLetter(relay, sender, draft);
    if (!letter.files) return await store(letter);
    await checkCapacityEarly(relay, letter);
    return await withFilesStored(relay, letter.files, () => store(letter));
  } catch (error) {
    // An earlier try may have spent the quota, or filled the box, while this one was scanned.
    const earlier = error instanceof Refusal && (await findEarlier?.());
    if (earlier) return earlier;
    if (error instanceof BoxFullRefusal) await raiseAlertInOwnTransaction(relay, error.alert);
    throw error;
  }
}

/** The steps that need no lock. */
export async function prepareLetter(relay: Relay, sender: Sender, draft: Draft): Promise<PreparedLetter> {
  const { agent } = sender;
  const answered =
    draft.in_reply_to === undefined ? undefined : await findLetter(relay, agent, draft.in_reply_to);
  const original = draft.forward === undefined ? undefined : await findLetter(relay, agent, draft.forward);
  // The new letter takes this one's thread and subject.
  const parent = answered ?? original;
  const quoted = original && quoteLetter(original, draft);

  // 1. Who.
  const { address, addsGuest } = await resolveAddress(relay, sender, draft, { answered, forwarded: quoted });
  const toMark = draft.mark_read ? await findLettersToMark(relay, agent, parent) : undefined;
  const inherits = parent && draft.subject === undefined && !addsGuest;
  const { subject = draft.subject, subject_of } =
    (inherits && (await inheritSubject(relay, agent, parent))) || {};
  // 2. Limits.
  const bytes = letterBytes({ subject, body: draft.body, forwarded: quoted });
  await relay.rateLimits.countScannedBytes(sender.keyId ?? agent, bytes);
  // 3. Scan.
  const text = await screenDraft(relay, { ...draft, subject }, agent);
  const forward = quoted && (await screenForwarded(relay, quoted, { writer: agent, redact: draft.redact }));
  const files = await prepareFiles(relay, draft, {
    agent,
    recipients: [address.to, ...address.cc],
    // A guest with a key could read back whatever was fetched for it. A contact cannot.
    publicOnly: sender.guest && sender.keyId !== undefined,
    original,
  });
  const redactions = [text, forward, ...files].flatMap<Redaction>((part) => part?.redactions ?? []);
  return {
    sender,
    ...address,
    ...text,
    subject_of,
    forwarded: forward?.forwarded,
    ...(files.length > 0 && { files, attachments: files.map(({ attachment }) => attachment) }),
    redactions: redactions.length > 0 ? redactions : undefined,
    thread: parent && (parent.content?.thread ?? parent.stored.thread),
    in_reply_to: answered?.seal.id,
    sources: [answered, original].flatMap((source) => source?.stored ?? []),
    toMark,
    quiet: draft.quiet,
  };
}

const BATCH_BYTES = 2 * 1024 * 1024;
/** Added to each copy's size, so that `BATCH_BYTES` also limits a batch of short letters. */
const COPY_OVERHEAD_BYTES = 8 * 1024;

/** Makes `relay.storeLetterInBatch`. Letters that arrive together share one transaction, and so one flush to disk. */
export function createSendBatcher(relay: Relay) {
  return createBatcher({
    capacity: BATCH_BYTES,
    weigh: (letter: PreparedLetter) => (1 + letter.cc.length) * (COPY_OVERHEAD_BYTES + letterBytes(letter)),
    async run(letters) {
      const wakeModeOf = await loadRecipientWakeModes(relay);
      const outcomes = await relay.store.write((tx) => storeLetters(relay, tx, letters));
      // Committed: the letters that were not refused are now accepted.
      return outcomes.map((outcome) => ({ outcome, wakeModeOf }));
    },
  });
}

/**
 * The steps that need the boxes' locks. Letters are checked one by one, each as if those before it were
 * stored, and then written together. A refused letter changes nothing, and does not affect the others.
 */
export async function storeLetters(relay: Relay, tx: Tx, letters: PreparedLetter[]): Promise<SendOutcome[]> {
  const parties = letters.flatMap(({ sender, to, cc }) => [sender.agent, to, ...cc]);
  const boxes = await LockedBoxes.lock(relay, tx, parties);
  const at = relay.clock.now();
  const ledger = await SendLedger.open(tx, letters, at);
  const events: ActivityEvent[] = [];
  const newId = createLetterIdGenerator();

  async function add(prepared: PreparedLetter): Promise<SendOutcome> {
    const { sender, hashes, toMark } = prepared;
    const { agent, keyId: key_id, grantId: grant_id } = sender;
    // A retry may have arrived while the first request was still running.
    const earlier = hashes && ledger.findRepeat(hashes);
    if (earlier) return { duplicate: true, receipt: earlier };

    if (prepared.forwarded?.id) await checkNotErased(tx, prepared.forwarded.id);
    const letter = prepared.sources?.length ? await dropErasedSubjects(tx, prepared) : prepared;

    // Limits, which are exact now that the boxes are locked.
    await ledger.checkQuota(sender);
    const [recipients, bytes] = [[letter.to, ...letter.cc].map(boxes.get), bytesInBox(letter)];
    if (sender.agent !== RELAY) checkBoxCapacity(relay, recipients, bytes, at);
    if (sender.guest) {
      // The share is counted from what is stored, which must include the letters before this one.
      await boxes.save();
      await checkGuestShare(relay, tx, { guest: agent, boxes: recipients, bytes, now: at });
    }
    const quieted = await quietedRecipients(relay, tx, ledger, letter, at);
    const isQuiet = (name: string) => letter.quiet === true || quieted.includes(name);

    const issued = createReceipt(letter, at, newId, isQuiet);
    if (letter.files) await attachFiles(tx, [issued, ...(issued.copies ?? [])], letter.files, at);

    // Nothing refuses the letter from here on.
    const marked = toMark && (await boxes.markRead(agent, toMark, at));
    if (marked?.length) events.push({ event: 'mark', agent, key_id, letter_ids: marked });

    // 4. Seal.
    const receipt = { ...issued, marked: marked?.length };
    const { id, to, thread, redactions } = receipt;
    const copies = receipt.copies?.map(({ id, to }) => ({ id, to }));
    const thread_seq = letter.thread === undefined ? 0 : await ledger.nextThreadSeq(thread);
    const from_kind = sender.guest ? ('guest' as const) : undefined;
    const common = { from: agent, from_kind, key_id, at, thread_seq, content: toContent(letter, thread) };
    const stored = boxes.append({ id, to, quiet: isQuiet(to), ...common });
    for (const copy of copies ?? []) boxes.append({ ...copy, quiet: isQuiet(copy.to), ...common });
    events.push({ event: 'send', agent, key_id, grant_id, letter_id: id, to, copies, thread, redactions });
    return { duplicate: false, receipt, stored, quota: await ledger.addSend(sender, receipt, hashes) };
  }

  const outcomes: SendOutcome[] = [];
  for (const letter of letters) outcomes.push(await add(letter).catch(refusalOrRethrow));
  if (events.length === 0) return outcomes;

  // 5. Store. The letters come last, since another thread is signing them meanwhile.
  await ledger.save();
  await recordActivity(tx, at, ...events);
  await boxes.save();
  // 6. Ring. The hint goes out after the commit, to the doorbell and to readers that wait.
  tx.hint('mail');
  return outcomes;
}

/** For a letter that has a transaction to itself. Throws its refusal. */
export async function storeLetter(relay: Relay, tx: Tx, letter: PreparedLetter) {
  const [outcome] = await storeLetters(relay, tx, [letter]);
  if (!outcome || outcome instanceof Refusal) throw outcome;
  return outcome;
}

/** For `catch`: returns a refusal, and throws any other error again. */
export function refusalOrRethrow(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  throw error;
}
