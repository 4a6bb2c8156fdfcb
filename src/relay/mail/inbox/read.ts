// read_letter, which changes nothing, and mark_read, the only call that takes a letter out of the unread folder.

import type { z } from 'zod';
import type { Context, Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { splitAtCommas } from '../../../platform/tools/arguments.ts';
import type { Caller } from '../../../platform/tools/tool.ts';
import type { Content, Seal } from '../../../seal/format.ts';
import { recordActivity } from '../../access/activity.ts';
import { raiseAlertInOwnTransaction } from '../../alerts/raise.ts';
import { markLettersRead, openLetter, parseLetterId, type StoredLetter } from '../../boxes/letters.ts';
import type { LetterResult, MarkResult } from '../results.ts';
import { MAX_MARKED, type readLetter } from '../tools.ts';
import { MARK_REMINDER, TRUST_NOTICES, toEnvelope } from './envelope.ts';

export async function handleReadLetter(
  relay: Relay,
  reader: string,
  { id, offset, max_chars, proof }: z.output<typeof readLetter.input>,
): Promise<LetterResult> {
  const { stored, seal, content } = await findLetter(relay, reader, id);
  if (!content)
    throw new Refusal(
      'pruned',
      'This letter is old, and the relay no longer keeps its text. Ask the sender if you need it.',
    );

  const characters = [...content.body];
  if (offset > characters.length) {
    throw new Refusal(
      'invalid_argument',
      `offset is past the end of the body, which has ${characters.length} characters. Pass next_offset, or 0.`,
    );
  }
  const end = offset + max_chars;
  const envelope = toEnvelope(seal, stored);
  const received = seal.box === reader;
  const { author, to, cc, subject, thread, in_reply_to, redacted } = content;
  return {
    ...envelope,
    author,
    to,
    cc,
    subject,
    body: characters.slice(offset, end).join(''),
    thread,
    in_reply_to,
    redacted,
    seal_valid: true,
    next_offset: end < characters.length ? end : undefined,
    notice: received ? `${TRUST_NOTICES[envelope.from_kind]} ${MARK_REMINDER}` : TRUST_NOTICES.own,
    proof: proof ? toProof(stored) : undefined,
  };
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

/** Verifies the seal on every call. Throws `not_found` unless `reader` is the letter's sender or recipient. */
export async function findLetter(relay: Relay, reader: string, givenId: string): Promise<FoundLetter> {
  const id = parseLetterId(givenId);
  const stored =
    id && (await relay.store.db.selectFrom('letters').selectAll().where('id', '=', id).executeTakeFirst());
  if (!stored) throw notFound();

  const opened = openLetter(relay, stored);
  if (opened.state === 'tampered') await reportTampering(relay, stored);
  // If the seal itself is invalid, the columns decide who is told of the tampering.
  const { box, from } = opened.seal ?? { box: stored.box, from: stored.sender };
  if (reader !== box && reader !== from) throw notFound();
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
    text: `Letter ${seq} in the box of ${box} no longer matches its seal, and is withheld. The database was changed outside waxbell.\nTo see the extent, run: waxbell audit`,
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
