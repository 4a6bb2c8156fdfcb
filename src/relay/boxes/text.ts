// A letter's text is its own body, followed by the bodies of the letters that it forwards. Lengths and offsets count
// code points, and run through all of them.

import type { Content, ForwardedLetter } from '../../seal/format.ts';

export type LetterText = Pick<Content, 'body' | 'forwarded'>;

/** Newest first. There are several if a forward was forwarded. */
export function forwardedLetters({ forwarded }: Pick<Content, 'forwarded'>): ForwardedLetter[] {
  return forwarded ? [forwarded] : [];
}

export function bodiesOf(text: LetterText): string[] {
  return [text, ...forwardedLetters(text)].map(({ body }) => body);
}

/** For places that can show only plain text. Forwarded lines are quoted. */
export function bodyWithForwarded(text: LetterText): string {
  const quotes = forwardedLetters(text).map(({ from, sent_at, subject, body }) => {
    const lines = [subject, body].filter(Boolean).join('\n');
    return `Forwarded from ${from}, sent ${sent_at}:\n${lines.replace(/^/gm, '> ')}`;
  });
  return [text.body, ...quotes].join('\n\n');
}
