// Copies a letter's words into a forward. They come from the checked original, never from the sender.

import { SECOND } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { Tx } from '../../../platform/store/store.ts';
import type { ForwardedLetter } from '../../../seal/format.ts';
import { letterBytes } from '../../boxes/letters.ts';
import { forwardedLetters } from '../../boxes/text.ts';
import { formatSentAt } from '../inbox/envelope.ts';
import { type FoundLetter, prunedRefusal, requireContent } from '../inbox/read.ts';
import { screenFields } from '../leaks/screen.ts';
import type { SendResult } from '../results.ts';
import type { Draft } from './address.ts';

/** The largest letter can be forwarded with a long note, but a forward of forwards cannot grow without end. */
const MAX_FORWARD_BYTES = 320 * 1024;
const MAX_FORWARDED_LETTERS = 20;

export function quoteLetter(original: FoundLetter, draft: Draft): ForwardedLetter {
  const content = requireContent(original);
  const { author, subject, subject_of, body, redacted } = content;
  const { id, from, from_kind, iat } = original.seal;
  const carried = forwardedLetters(content);
  if (carried.length >= MAX_FORWARDED_LETTERS) {
    const message = `A forward can hold at most ${MAX_FORWARDED_LETTERS} letters. Nothing was sent. Quote what matters in body instead.`;
    throw new Refusal('too_large', message, { limit: MAX_FORWARDED_LETTERS });
  }
  const earlier = carried.length > 0 ? carried : undefined;
  const sent_at = formatSentAt(iat * SECOND);
  const forwarded = { id, from, from_kind, author, sent_at, subject, subject_of, body, redacted, earlier };
  if (letterBytes({ ...draft, forwarded }) > MAX_FORWARD_BYTES) {
    const message = `body and the forwarded text together are larger than ${MAX_FORWARD_BYTES} bytes of UTF-8. Nothing was sent. Shorten body, or quote what matters in it instead.`;
    throw new Refusal('too_large', message, { limit: MAX_FORWARD_BYTES });
  }
  return forwarded;
}

/** The owner may have erased the original since it was quoted. Exact while the sender's box is locked. */
export async function checkNotErased({ db }: Tx, originalId: string): Promise<void> {
  const original = db.selectFrom('letters').select('id').where('id', '=', originalId);
  if (!(await original.where('pruned', 'is', null).executeTakeFirst())) throw prunedRefusal();
}

/** The words passed the gate once, but the scanner and its settings may have changed since. */
export async function screenForwarded(
  relay: Relay,
  forwarded: ForwardedLetter,
  options: { writer: string; redact?: boolean },
): Promise<{ forwarded: ForwardedLetter; redactions: NonNullable<SendResult['redactions']> }> {
  const redactions: NonNullable<SendResult['redactions']> = [];
  async function screen(letter: ForwardedLetter): Promise<ForwardedLetter> {
    const fields = { 'forwarded.subject': letter.subject, 'forwarded.body': letter.body };
    const screened = await screenFields(relay, fields, options);
    if (!screened.redactions) return letter;
    redactions.push(...screened.redactions);
    const [subject, body] = [screened['forwarded.subject'], screened['forwarded.body']];
    return { ...letter, subject, body, redacted: true };
  }
  const newest = await screen(forwarded);
  const earlier = forwarded.earlier && (await Promise.all(forwarded.earlier.map(screen)));
  return { forwarded: { ...newest, earlier }, redactions };
}
