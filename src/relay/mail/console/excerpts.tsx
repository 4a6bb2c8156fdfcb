// Excerpts of a letter: its title, its preview, and the text around a search match.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { UserText } from '../../../console/components.tsx';
import { nextClusterStart } from '../../../platform/search/fold.ts';
import type { SearchQuery } from '../../../platform/search/query.ts';
import { bodiesOf } from '../../boxes/text.ts';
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

export function letterPreview({ state, content }: LetterView, query?: SearchQuery): string {
  if (state !== 'valid') return NO_TEXT_REASONS[state];
  const texts = content ? [...bodiesOf(content), ...(content.attachments ?? []).map(({ name }) => name)] : [];
  const text = texts.filter(Boolean).join('\n');
  const found = query?.findBest(text)?.start ?? 0;
  if (found <= CHARS_BEFORE_MATCH) return firstChars(text, PREVIEW_CHARS);
  return `…${firstChars(text.slice(nextClusterStart(text, found - CHARS_BEFORE_MATCH)), PREVIEW_CHARS)}`;
}

/** A match includes its combining marks, since Thai renders wrongly if a tag separates a mark from its base character. */
export function Highlighted({ text, query }: { text: string; query?: SearchQuery }): JSX.Element {
  const cuts = [0, ...(query?.findAll(text) ?? []).flatMap(({ start, end }) => [start, end])];
  const pieces = cuts.map((cut, index) => text.slice(cut, cuts[index + 1]));
  return (
    <UserText text={text}>
      {pieces.map((piece, index) => (index % 2 ? <mark>{piece}</mark> : piece))}
    </UserText>
  );
}
