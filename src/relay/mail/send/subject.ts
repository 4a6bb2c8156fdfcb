// The subject of a reply or a forward that has none of its own.

import type { Relay } from '../../../platform/context.ts';
import type { Tx } from '../../../platform/store/store.ts';
import type { Content } from '../../../seal/format.ts';
import { subjectOrigins, withoutCopiedSubjects } from '../../boxes/copied-subjects.ts';
import type { FoundLetter } from '../inbox/read.ts';
import { screenFields } from '../leaks/screen.ts';
import type { PreparedLetter } from './gate.ts';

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

/** The owner may have erased a subject since it was copied. Exact while the sender's box is locked. */
export async function dropErasedSubjects({ db }: Tx, letter: PreparedLetter): Promise<PreparedLetter> {
  if (subjectOrigins(letter).length === 0) return letter;
  for (const { id, content } of letter.sources ?? []) {
    const unchanged = db
      .selectFrom('letters')
      .select('id')
      .where('id', '=', id)
      .where('content', '=', content);
    if (content !== null && !(await unchanged.executeTakeFirst())) return withoutCopiedSubjects(letter);
  }
  return letter;
}
