// read_letter, which leaves a letter unread, and mark_read.

import type { z } from 'zod';
import type { Context, Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { splitAtCommas } from '../../../platform/tools/arguments.ts';
import type { Caller } from '../../../platform/tools/tool.ts';
import type { Content, Seal } from '../../../seal/format.ts';
import { recordActivity } from '../../access/activity.ts';
import { OPERATOR } from '../../access/names.ts';
import { raiseAlertInOwnTransaction } from '../../alerts/raise.ts';
import { markLettersRead, openLetter, parseLetterId, type StoredLetter } from '../../boxes/letters.ts';
import { lengthOf, sliceText } from '../../boxes/text.ts';
import { alertMessages } from '../alert-messages.ts';
import type { LetterResult, MarkResult } from '../results.ts';
import { MAX_MARKED, type readLetter } from '../tools.ts';
import { findReadableId } from './copies.ts';
import { FILES_HINT, MARK_REMINDER, TRUST_NOTICES, toEnvelope } from './envelope.ts';
import { recordFetched } from './fetched.ts';

export async function handleReadLetter(
  relay: Relay,
  reader: string,
  { id, offset, max_chars, proof }: z.output<typeof readLetter.input>,
): Promise<LetterResult> {
  const found = await findLetter(relay, reader, id);
  const { stored, seal } = found;
  const content = requireContent(found);
  const length = lengthOf(content);
  const { start, end, next_offset } = pageRange(length, offset, max_chars);
  const envelope = toEnvelope(seal, stored);
  const received = seal.box === reader;
  if (received) await recordFetched(relay, [stored]);

  const { author, to, cc, subject, thread, in_reply_to, redacted, forwarded, attachments } = content;
  const notices = [
    TRUST_NOTICES[received ? envelope.from_kind : 'own'],
    forwarded && TRUST_NOTICES.forwarded,
    attachments && FILES_HINT,
    received && !envelope.read && MARK_REMINDER,
  ];
  return {
    ...envelope,
    author,
    to,
    cc,
    subject,
    ...sliceText(content, start, end),
    length,
    attachments,
    thread,
    in_reply_to: in_reply_to && (await findReadableId(relay.store.db, reader, in_reply_to)),
    redacted,
    seal_valid: true,
    next_offset,
    notice: notices.filter(Boolean).join(' '),
    proof: proof ? toProof(stored) : undefined,
  };
}

/** The page that `offset` and `max_chars` ask for, of a text with `length` characters. */
export function pageRange(length: number, offset: number, maxChars: number) {
  if (offset > length) {
    throw new Refusal(
      'invalid_argument',
      `offset is past the end of the text, which has ${length} characters. Pass next_offset, or 0.`,
    );
  }
  const start = offset < 0 ? Math.max(0, length + offset) : offset;
  const end = start + maxChars;
  return { start, end, next_offset: end < length ? end : undefined };
}

export function requireContent({ content }: FoundLetter): Content {
  if (!content) throw prunedRefusal();
  return content;
}

export function prunedRefusal(): Refusal {
  return new Refusal(
    'pruned',
    "The relay no longer keeps this letter's text: it was old, or the owner erased it.",
  );
}

export function toProof({ seal, content }: Pick<StoredLetter, 'seal' | 'content'>): LetterResult['proof'] {
  return content === null ? undefined : { seal, content };
}

export interface FoundLetter {
  stored: StoredLetter;
  seal: Seal;
  /** Absent if the letter was pruned. */
  content?: Content;
}

/** Verifies the seal on every call. Throws `not_found` unless `reader` is the letter's sender, its recipient or the owner. */
export async function findLetter(relay: Relay, reader: string, givenId: string): Promise<FoundLetter> {
  const id = parseLetterId(givenId);
  const stored =
    id && (await relay.store.db.selectFrom('letters').selectAll().where('id', '=', id).executeTakeFirst());
  if (!stored) throw notFound();

  const opened = openLetter(relay, stored);
  if (opened.state === 'tampered') await reportTampering(relay, stored);
  // If the seal itself is invalid, the columns decide who is told of the tampering.
  const { box, from } = opened.seal ?? { box: stored.box, from: stored.sender };
  if (![box, from, OPERATOR].includes(reader)) throw notFound();
  if (opened.state === 'tampered') {
    throw new Refusal(
      'tampered',
      'This letter no longer matches its seal, so its text is withheld. Your owner has been alerted. Ask the sender to send it again.',
    );
  }
  return { stored, ...opened };
}

/** Never fails the read. If the alert is lost, the audit finds the same letter. */
export async function reportTampering(relay: Relay, { id, box, seq }: StoredLetter): Promise<void> {
  await raiseAlertInOwnTransaction(relay, {
    type: 'letter.tampered',
    title: alertMessages.tamperedTitle,
    text: alertMessages.tampered(seq, box),
    page: '/access/audit',
    data: { letter_id: id, box, seq },
    once: id,
  }).catch((err) =>
    relay.log.error({ err, box, seq }, 'a letter fails its seal, and no alert could be stored'),
  );
}

function notFound(): Refusal {
  return new Refusal('not_found', 'You have no letter with that id. Take ids from list_inbox.');
}

export function handleMarkRead(
  { store, clock }: Context,
  { agent, keyId }: Caller,
  givenIds: string[],
): Promise<MarkResult> {
  const ids = splitAtCommas('ids', givenIds, MAX_MARKED).flatMap((id) => parseLetterId(id) ?? []);
  return store.write(async (tx) => {
    const { marked, box } = await markLettersRead(tx, agent, ids, clock.now());
    if (marked.length > 0)
      await recordActivity(tx, clock.now(), { event: 'mark', agent, key_id: keyId, letter_ids: marked });
    return { marked: marked.length, unread: box.unread };
  });
}
