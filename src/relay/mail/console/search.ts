// Searches every box, from new to old, matching as list_inbox does. One request reads a bounded number of
// letters, and says where the next should start.

import { setImmediate } from 'node:timers/promises';
import type { Relay } from '../../../platform/context.ts';
import type { StoredLetter } from '../../boxes/letters.ts';
import { createQueryMatcher } from '../inbox/search.ts';
import { areCopies, type LetterView, toLetterView } from './conversation.ts';
import {
  compareToPosition,
  type LetterFilter,
  type LetterPosition,
  selectLettersInOrder,
} from './queries.ts';

export interface SearchHits {
  letters: LetterView[];
  /** The last letter that was read, if there may be older ones. */
  last?: StoredLetter;
}

export const PAGE_HITS = 30;
export const MAX_SEARCHED_LETTERS = 5000;
const MAX_SEARCHED_BYTES = 16 * 1024 * 1024;
/** Small, since a letter may be 256 KiB and reading a batch blocks the event loop. */
const BATCH = 10;

export async function searchAllBoxes(
  relay: Relay,
  query: string,
  filter: LetterFilter,
  start?: LetterPosition,
): Promise<SearchHits> {
  const matches = createQueryMatcher(relay, query);
  const letters: LetterView[] = [];
  let last: StoredLetter | undefined;
  let [read, bytes] = [0, 0];
  while (read < MAX_SEARCHED_LETTERS && bytes < MAX_SEARCHED_BYTES) {
    const batch = await selectLettersInOrder(relay.store.db, filter, 'desc')
      .selectAll()
      .where(compareToPosition('<', last ?? start))
      .limit(BATCH)
      .execute();
    for (const stored of batch) {
      if (matches(stored)) {
        const [hit, previous] = [toLetterView(relay, stored), letters.at(-1)];
        // Show one hit for a letter and its copies. The original is read last, so it replaces the copy.
        if (previous && areCopies(previous, hit)) letters.pop();
        if (letters.length === PAGE_HITS) return { letters, last };
        letters.push(hit);
      }
      last = stored;
      read++;
      bytes += stored.bytes;
    }
    if (batch.length < BATCH) return { letters };
    // SQLite queries are synchronous, so yield to let other requests run.
    await setImmediate();
  }
  return { letters, last };
}
