// What a search looks at in a letter, and what it shows of a hit.

import type { Relay } from '../../../platform/context.ts';
import type { Excerpt, SearchQuery } from '../../../platform/search/query.ts';
import type { Content } from '../../../seal/format.ts';
import { openLetter, type StoredLetter } from '../../boxes/letters.ts';
import { bodiesOf, forwardedLetters } from '../../boxes/text.ts';

function titlesOf(content: Content): string[] {
  const subjects = [content, ...forwardedLetters(content)].map(({ subject }) => subject);
  return [...subjects, ...(content.attachments ?? []).map(({ name }) => name)];
}

/** Subjects, bodies and file names. The seal is not checked. Content that is pruned or malformed has none. */
export function searchedTexts({ content }: Pick<StoredLetter, 'content'>): string[] {
  try {
    const parsed: Content = JSON.parse(content ?? '{}');
    return [...titlesOf(parsed), ...bodiesOf(parsed)].filter((text) => typeof text === 'string');
  } catch {
    return [];
  }
}

/** The content of a letter that matches. A tampered letter never does: that would reveal its withheld text. */
export function matchLetter(relay: Relay, query: SearchQuery, stored: StoredLetter): Content | undefined {
  if (!query.matches(searchedTexts(stored))) return undefined;
  const opened = openLetter(relay, stored);
  return opened.state === 'valid' ? opened.content : undefined;
}

/** `offset` runs through the bodies, as read_letter's does. It is 0 if only a subject or a file's name matches. */
export function excerptOfLetter(query: SearchQuery, content: Content): Excerpt | undefined {
  const bodies = bodiesOf(content);
  const [excerpts, titles] = [bodies.map((body) => query.excerpt(body)), titlesOf(content).join('\n')];
  const complete = excerpts.findIndex((each) => each && query.matches([each.text]));
  const index = complete >= 0 ? complete : excerpts.findIndex(Boolean);
  const excerpt = excerpts[index];
  if (excerpt) return { ...excerpt, offset: [...bodies.slice(0, index).join('')].length + excerpt.offset };
  const inTitle = query.excerpt(titles);
  return inTitle && { ...inTitle, offset: 0 };
}
