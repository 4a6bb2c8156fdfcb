// Finds one page of a folder.

import type { Relay } from '../../../platform/context.ts';
import { type Excerpt, SearchQuery } from '../../../platform/search/query.ts';
import { parseLetterId, type StoredLetter } from '../../boxes/letters.ts';
import { excerptOfLetter } from '../search/match.ts';
import { scanLetters } from '../search/scan.ts';
import { folderOrder, selectFolder } from './folders.ts';
import type { InboxFilter } from './list.ts';

export interface FolderPage<Item> {
  letters: Item[];
  /** Where the next page starts, if the folder may hold more. */
  position?: number;
}

const MAX_SEARCHED_LETTERS = 2000;

/**
 * `toItem` runs as each letter is read, so that no page holds the whole text of all its letters. It returns undefined
 * for a letter that does not fit, which ends the page.
 */
export async function findPage<Item>(
  relay: Relay,
  agent: string,
  filter: InboxFilter,
  limit: number,
  toItem: (stored: StoredLetter, match?: Excerpt) => Item | undefined,
): Promise<FolderPage<Item>> {
  if (cannotMatch(agent, filter)) return { letters: [] };
  const { column } = folderOrder(filter);
  const query = filter.query === undefined ? undefined : new SearchQuery(filter.query);
  const letters: Item[] = [];
  const last = await scanLetters(relay, {
    caller: agent,
    order: [column],
    select: (after) =>
      selectFolder(relay.store.db, agent, { ...filter, position: after?.[column] ?? filter.position }),
    box: column === 'seq' ? agent : undefined,
    query,
    wanted: limit + 1,
    maxLetters: MAX_SEARCHED_LETTERS,
    visit(stored, content) {
      if (letters.length === limit) return false;
      const item = toItem(stored, query && content && excerptOfLetter(query, content));
      if (item !== undefined) letters.push(item);
      return item !== undefined;
    },
  });
  return { letters, position: last?.[column] };
}

function cannotMatch(agent: string, { folder, from = agent, thread }: InboxFilter): boolean {
  const noSuchThread = thread !== undefined && !parseLetterId(thread);
  return noSuchThread || from.includes('\0') || (folder === 'sent' && from !== agent);
}
