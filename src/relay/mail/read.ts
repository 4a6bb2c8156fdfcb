// read_letter: one letter, or a part of a long one. Reading changes nothing.

import type { z } from 'zod';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Stored } from '../boxes/letters.ts';
import { envelopeOf, MARK_REMINDER, NOTICES } from './envelope.ts';
import { findLetter } from './find.ts';
import type { LetterResult } from './results.ts';
import type { readLetter } from './tools.ts';

export async function read(
  relay: Relay,
  reader: string,
  { id, offset, max_chars, proof }: z.output<typeof readLetter.input>,
): Promise<LetterResult> {
  const found = await findLetter(relay, reader, id);
  const { stored, seal, content } = found;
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
  const envelope = envelopeOf(seal, stored);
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
    notice: received ? `${NOTICES[envelope.from_kind]} ${MARK_REMINDER}` : NOTICES.own,
    proof: proof ? proofOf(found.stored) : undefined,
  };
}

export function proofOf({ seal, content }: Pick<Stored, 'seal' | 'content'>): LetterResult['proof'] {
  return content === null ? undefined : { seal, content };
}
