// Excerpts of a letter: its title, its preview, and the text around a search match.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { UserText } from '../../../console/components.tsx';
import type { Language } from '../../../platform/messages.ts';
import { nextClusterStart, type TextRange } from '../../../platform/search/fold.ts';
import type { SearchQuery } from '../../../platform/search/query.ts';
import { bodiesOf } from '../../boxes/text.ts';
import type { LetterView } from './conversation.ts';
import { messages } from './letter-messages.ts';

const TITLE_CHARS = 80;
const PREVIEW_CHARS = 200;
const CHARS_BEFORE_MATCH = 24;
const MAX_FULLY_MARKED_CHARS = 2000;

/** At most `limit` code points. */
export function firstChars(text: string, limit: number): string {
  return text.length <= limit ? text : [...text.slice(0, 2 * limit)].slice(0, limit).join('');
}

/** The subject, or else how the letter starts. Short enough to leave a phone's screen to the letter. */
export function letterTitle({ state, content }: LetterView, language: Language): string {
  if (state !== 'valid') return messages[`${state}Title`][language];
  const [firstLine = ''] = (content?.body ?? '').trimStart().split('\n', 1);
  const title = content?.subject.trim() || withoutMarkup(firstLine) || messages.noSubject[language];
  const start = title.slice(0, nextClusterStart(title, firstChars(title, TITLE_CHARS).length));
  return start === title ? title : `${start}…`;
}

/** Drops the commonest Markdown, which is noise in one line of plain text. */
function withoutMarkup(text: string): string {
  return text.replace(/^#{1,6} |```|(?<!\d)\*\*|\*\*(?!\d)/gm, '');
}

export function letterPreview(
  { state, content }: LetterView,
  language: Language,
  query?: SearchQuery,
): string {
  if (state !== 'valid') return messages[`${state}Preview`][language];
  const texts = content ? [...bodiesOf(content), ...(content.attachments ?? []).map(({ name }) => name)] : [];
  const text = texts.filter(Boolean).join('\n');
  const found = query?.findBest(text)?.start ?? 0;
  const start = found > CHARS_BEFORE_MATCH ? nextClusterStart(text, found - CHARS_BEFORE_MATCH) : 0;
  return (start > 0 ? '…' : '') + withoutMarkup(firstChars(text.slice(start), PREVIEW_CHARS));
}

/** Finding every match takes time in the length of the text for each, so in a long text only the best is marked. */
export function findMarks(text: string, query?: SearchQuery): TextRange[] {
  if (!query) return [];
  return text.length <= MAX_FULLY_MARKED_CHARS ? query.findAll(text) : [query.findBest(text) ?? []].flat();
}

/** A match includes its combining marks, since Thai renders wrongly if a tag separates a mark from its base character. */
export function Highlighted({ text, query }: { text: string; query?: SearchQuery }): JSX.Element {
  const cuts = [0, ...findMarks(text, query).flatMap(({ start, end }) => [start, end])];
  const pieces = cuts.map((cut, index) => text.slice(cut, cuts[index + 1]));
  return (
    <UserText text={text}>
      {pieces.map((piece, index) => (index % 2 ? <mark>{piece}</mark> : piece))}
    </UserText>
  );
}
