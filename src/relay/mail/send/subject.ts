// The subject of a reply or a forward that has none of its own.

import type { Relay } from '../../../platform/context.ts';
import type { Content } from '../../../seal/format.ts';
import type { FoundLetter } from '../inbox/read.ts';
import { screenFields } from '../leaks/screen.ts';

/** Leaves out a subject that the scanner would now refuse: the sender did not write it, and must still be able to answer. */
export async function inheritSubject(
  relay: Relay,
  writer: string,
  { seal, content }: FoundLetter,
): Promise<Pick<Content, 'subject' | 'subject_of'> | undefined> {
  if (!content?.subject) return undefined;
  const { subject, subject_of = seal.id } = content;
  const { redactions } = await screenFields(relay, { subject }, { writer, redact: 'always' });
  return redactions ? undefined : { subject, subject_of };
}
