// A letter's text is its own body, followed by the bodies of the letters that it forwards. Lengths and offsets count
// code points, and run through all of them.

import type { Content, ForwardedLetter } from '../../seal/format.ts';

export type LetterText = Pick<Content, 'body' | 'forwarded'>;

/** Newest first. There are several if a forward was forwarded. */
export function forwardedLetters({ forwarded }: Pick<Content, 'forwarded'>): ForwardedLetter[] {
  if (!forwarded) return [];
  const { earlier = [], ...newest } = forwarded;
  return [newest, ...earlier];
}

export function bodiesOf(text: LetterText): string[] {
  return [text, ...forwardedLetters(text)].map(({ body }) => body);
}

export function countCharacters(text: string): number {
  return text.replace(/[\ud800-\udbff][\udc00-\udfff]/g, '.').length;
}

export function lengthOf(text: LetterText): number {
  return bodiesOf(text).reduce((sum, body) => sum + countCharacters(body), 0);
}

/** What a reader gets of the text from `start` up to `end`. Each body keeps its part of that range, which may be empty. */
export function sliceText({ body, forwarded }: LetterText, start: number, end: number): LetterText {
  let passed = 0;
  function sliceNext(whole: string): string {
    const [from, to] = [Math.max(0, start - passed), Math.max(0, end - passed)];
    const length = countCharacters(whole);
    passed += length;
    return from === 0 && to >= length ? whole : [...whole].slice(from, to).join('');
  }
  // The ids are left out, since the reader cannot open those letters.
  const sliceLetter = ({ id: _, subject_of: __, ...letter }: ForwardedLetter) => ({
    ...letter,
    body: sliceNext(letter.body),
  });
  return {
    body: sliceNext(body),
    forwarded: forwarded && { ...sliceLetter(forwarded), earlier: forwarded.earlier?.map(sliceLetter) },
  };
}

/** For places that can show only plain text. Forwarded lines are quoted. */
export function bodyWithForwarded(text: LetterText): string {
  const quotes = forwardedLetters(text).map(({ from, sent_at, subject, body }) => {
    const lines = [subject, body].filter(Boolean).join('\n');
    return `Forwarded from ${from}, sent ${sent_at}:\n${lines.replace(/^/gm, '> ')}`;
  });
  return [text.body, ...quotes].join('\n\n');
}
