// The relay copies a letter's subject into its replies. To erase it there without touching their senders' words, such
// a reply is sealed in two forms: as it was sent, and without the subjects that were copied into it.

import type { Content, ForwardedLetter } from '../../seal/format.ts';
import type { RelayIdentity } from '../access/identity.ts';
import { forwardedLetters } from './text.ts';

type Subject = Pick<Content, 'subject' | 'subject_of'>;
type Subjects = Subject & Pick<Content, 'forwarded'>;

/** The ids of the letters in which its copied subjects were first written. */
export function subjectOrigins(letter: Subjects): string[] {
  return [letter, ...forwardedLetters(letter)].flatMap(({ subject_of }) => subject_of ?? []);
}

export function withoutCopiedSubjects<Letter extends Subjects>(letter: Letter): Letter {
  const forwarded: ForwardedLetter | undefined = letter.forwarded && {
    ...clearIfCopied(letter.forwarded),
    earlier: letter.forwarded.earlier?.map(clearIfCopied),
  };
  return { ...clearIfCopied(letter), forwarded };
}

/**
 * The second form, if the letter has a copied subject. It has a salt of its own, or the subject could be guessed through
 * the first form's hash. That salt needs the relay's secret, so the database alone cannot remove a subject.
 */
export function subjectlessContent(identity: RelayIdentity, content: Content): string | undefined {
  if (subjectOrigins(content).length === 0) return undefined;
  const salt = identity.derive(32, 'subjectless salt', content.salt);
  return JSON.stringify({ ...withoutCopiedSubjects(content), salt });
}

function clearIfCopied<Letter extends Subject>(letter: Letter): Letter {
  return letter.subject_of ? { ...letter, subject: '', subject_of: undefined } : letter;
}
