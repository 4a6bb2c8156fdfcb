// Excerpts of a letter: its title, its preview, and the text around a search match.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { UserText } from '../../../console/components.tsx';
import type { LetterView } from './conversation.ts';

const TITLE_CHARS = 80;
const PREVIEW_CHARS = 200;
const CHARS_BEFORE_MATCH = 24;

const NO_TEXT_REASONS = { pruned: 'Its text is no longer kept', tampered: 'It does not match its seal' };

/** At most `limit` code points. */
export function firstChars(text: string, limit: number): string {
  return text.length <= limit ? text : [...text.slice(0, 2 * limit)].slice(0, limit).join('');
}

/** The subject, or else how the letter starts. */
export function letterTitle({ state, content }: LetterView): string {
  if (state !== 'valid') return `A ${state} letter`;
  const [line = ''] = (content?.body ?? '').trimStart().split('\n', 1);
  const start = firstChars(line, TITLE_CHARS);
  return content?.subject.trim() || (start === line ? line : `${start}…`) || 'No subject';
}

export function letterPreview({ state, content }: LetterView, query?: string): string {
  if (state !== 'valid') return NO_TEXT_REASONS[state];
  const body = content?.body ?? '';
  const found = query ? body.search(patternOf(query)) : 0;
  if (found <= CHARS_BEFORE_MATCH) return firstChars(body, PREVIEW_CHARS);
  // Start neither inside a surrogate pair nor at a combining mark.
  const from = body.slice(found - CHARS_BEFORE_MATCH).replace(/^[\p{M}\p{Surrogate}]+/u, '');
  return `…${firstChars(from, PREVIEW_CHARS)}`;
}

export function Highlighted({ text, query }: { text: string; query?: string }): JSX.Element {
  const pieces = query ? text.split(patternOf(query)) : [text];
  return (
    <UserText text={text}>
      {pieces.map((piece, index) => (index % 2 ? <mark>{piece}</mark> : piece))}
    </UserText>
  );
}

/** A match includes its combining marks, since Thai renders wrongly if a tag separates a mark from its base character. */
function patternOf(query: string): RegExp {
  const literal = query.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
  const base = /^\p{M}/u.test(query) ? '\\P{M}\\p{M}{0,3}?' : '';
  return new RegExp(`(${base}${literal}\\p{M}*)`, 'iu');
}
