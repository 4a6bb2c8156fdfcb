// Splits a letter into posts. Its text goes in a code block, where Discord formats, links and trims nothing,
// so any text outside a code block is the relay's own.

import { bodyWithForwarded } from '../../../relay/boxes/text.ts';
import type { Content } from '../../../seal/format.ts';

export interface LetterPart {
  text: string;
  /** Where in the whole text it ends. */
  end: number;
  /** "part 2 of 5", if there are several. */
  label?: string;
}

/** Discord takes 2,000 characters. The rest is for the code block, a label and the longest name. */
export const PART_LENGTH = 1880;
/** Enough text past a cut to tell whether a word or a character goes on there. */
const LOOKAHEAD = 64;

const characters = new Intl.Segmenter('th', { granularity: 'grapheme' });
const words = new Intl.Segmenter('th', { granularity: 'word' });

export function splitLetter(content: Omit<Content, 'salt' | 'thread'>): LetterPart[] {
  const { to, cc, subject } = content;
  const body = bodyWithForwarded(content);
  const head = [subject && `Subject: ${subject}\n`, cc && `To: ${to}\nCc: ${cc.join(', ')}\n`].filter(
    Boolean,
  );
  const whole = escapeForCodeBlock(head.length > 0 ? `${head.join('')}\n${body}` : body);

  const parts: LetterPart[] = [];
  for (let start = 0; start < whole.length; ) {
    const end = start + firstCut(whole.slice(start, start + PART_LENGTH + LOOKAHEAD));
    parts.push({ text: whole.slice(start, end), end });
    start = end;
  }
  if (parts.length === 1) return parts;
  return parts.map((part, index) => ({ ...part, label: `part ${index + 1} of ${parts.length}` }));
}

/** `from` is for a sender whose name Discord refuses as a user name. */
export function formatPart({ text, label }: LetterPart, from?: string): string {
  const caption = [from && `from ${from}`, label].filter(Boolean).join(', ');
  return `${caption && `-# ${caption}\n`}\`\`\`\n${text}\n\`\`\``;
}

/** Three backticks would end the block, so zero-width spaces separate them. Half a surrogate pair is not Unicode. */
function escapeForCodeBlock(text: string): string {
  return text.replace(/`{3,}/g, (run) => [...run].join('\u200B')).replace(/\p{Surrogate}/gu, '\uFFFD');
}

/** Where the first part ends: at a line break in its second half, or else at a space, a word or a character boundary. */
function firstCut(text: string): number {
  if (text.length <= PART_LENGTH) return text.length;
  const after = (mark: string) => text.lastIndexOf(mark, PART_LENGTH - 1) + 1;
  const startOf = (unit: Intl.Segmenter, at: number) => unit.segment(text).containing(at)?.index ?? 0;
  const inSecondHalf = (at: number) => (at > PART_LENGTH / 2 ? at : 0);

  const wanted =
    inSecondHalf(after('\n')) ||
    inSecondHalf(after(' ')) ||
    inSecondHalf(startOf(words, PART_LENGTH)) ||
    PART_LENGTH;
  // A grapheme that is longer than a post is cut between two of its code points.
  const inPair = /[\uDC00-\uDFFF]/.test(text.charAt(PART_LENGTH));
  return startOf(characters, wanted) || PART_LENGTH - Number(inPair);
}
