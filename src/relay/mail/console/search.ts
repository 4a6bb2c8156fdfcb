// Searches every box, from new to old, as list_inbox searches one. One request reads a bounded number of letters, and
// says where the next should start.

import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { SearchQuery } from '../../../platform/search/query.ts';
import { OPERATOR } from '../../access/names.ts';
import type { StoredLetter } from '../../boxes/letters.ts';
import { scanLetters } from '../search/scan.ts';
import { areCopies, type LetterView, toLetterView } from './conversation.ts';
import { messages } from './messages.ts';
import {
  compareToPosition,
  type LetterFilter,
  type LetterPosition,
  ORDER_COLUMNS,
  selectLettersInOrder,
} from './queries.ts';

export interface SearchHits {
  letters: LetterView[];
  /** The last letter that was read, if there may be older ones. */
  last?: StoredLetter;
}

export const PAGE_HITS = 30;
export const MAX_SEARCHED_LETTERS = 5000;
export const MAX_QUERY_CHARS = 200;

/** Undefined if nothing was typed. */
export function parseSearch(typed = ''): SearchQuery | undefined {
  const text = typed.trim();
  if ([...text].length > MAX_QUERY_CHARS)
    throw new Refusal('too_large', messages.searchTooLong(MAX_QUERY_CHARS));
  return text ? new SearchQuery(text) : undefined;
}

export async function searchAllBoxes(
  relay: Relay,
  query: SearchQuery,
  filter: LetterFilter,
  start?: LetterPosition,
): Promise<SearchHits> {
  const letters: LetterView[] = [];
  const last = await scanLetters(relay, {
    caller: OPERATOR,
    order: ORDER_COLUMNS,
    select: (after = start) =>
      selectLettersInOrder(relay.store.db, filter, 'desc').where(compareToPosition('<', after)),
    box: filter.unreadBy,
    query,
    maxLetters: MAX_SEARCHED_LETTERS,
    visit(stored) {
      const [hit, previous] = [toLetterView(relay, stored), letters.at(-1)];
      // Show one hit for a letter and its copies. The original is read last, so it replaces the copy.
      if (previous && areCopies(previous, hit)) letters.pop();
      if (letters.length === PAGE_HITS) return false;
      letters.push(hit);
      return true;
    },
  });
  return { letters, last };
}
