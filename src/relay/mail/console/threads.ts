// A page of threads, ordered by their newest letters. No table lists threads, so letters are
// read from new to old, and the database skips those of threads already seen.

import type { Db } from '../../../platform/store/store.ts';
import type { StoredLetter } from '../../boxes/letters.ts';
import {
  compareToPosition,
  type LetterFilter,
  type LetterPosition,
  loadLetters,
  ORDER_COLUMNS,
  selectLetters,
  selectLettersInOrder,
} from './queries.ts';

export interface ThreadSummary {
  id: string;
  /** Absent only if the store was tampered with. */
  first?: StoredLetter;
  newest: StoredLetter;
  /** The number of letters, including cc copies. */
  letters: number;
  parties: string[];
  unreadBy: string[];
}

export interface ThreadPage {
  threads: ThreadSummary[];
  /** The id of the letter before which the next page starts. */
  before?: string;
}

type NewestLetter = LetterPosition & Pick<StoredLetter, 'id' | 'thread'>;

export const PAGE_THREADS = 30;
const BATCH = 100;
/** Bounds the work for a page: it ends early after this many threads, counting those already shown on earlier pages. */
const MAX_SEEN_THREADS = 2000;

export async function listThreads(db: Db, filter: LetterFilter, start?: LetterPosition): Promise<ThreadPage> {
  const { newestLetters, before } = await findNewestLetters(db, filter, start);
  if (newestLetters.length === 0) return { threads: [], before };

  const ids = newestLetters.map(({ thread }) => thread);
  const stored = await loadLetters(db, [...ids, ...newestLetters.map(({ id }) => id)]);
  const counts = await loadThreadCounts(db, ids);
  const threads = newestLetters.flatMap(({ id, thread }) => {
    const newest = stored.get(id);
    return newest ? { id: thread, first: stored.get(thread), newest, ...counts(thread) } : [];
  });
  return { threads, before };
}

export type ThreadCounts = Pick<ThreadSummary, 'letters' | 'parties' | 'unreadBy'>;

/** Parties are in the order in which they joined. */
export async function loadThreadCounts(db: Db, threads: string[]): Promise<(thread: string) => ThreadCounts> {
  const rows = await db
    .selectFrom('letters')
    .select(['thread', 'sender', 'box'])
    .select(({ fn }) => [fn.countAll<number>().as('letters'), fn.count<number>('read_at').as('read')])
    .where('thread', 'in', threads)
    .groupBy(['thread', 'sender', 'box'])
    .orderBy(({ fn }) => fn.min('stored_at'))
    .orderBy(({ fn }) => fn.min('sent_seq'))
    .execute();
  return (thread) => {
    const threadRows = rows.filter((row) => row.thread === thread);
    return {
      letters: threadRows.reduce((sum, { letters }) => sum + letters, 0),
      parties: [...new Set(threadRows.flatMap(({ sender, box }) => [sender, box]))],
      unreadBy: [...new Set(threadRows.filter(({ letters, read }) => read < letters).map(({ box }) => box))],
    };
  };
}

async function findNewestLetters(
  db: Db,
  filter: LetterFilter,
  start?: LetterPosition,
): Promise<{ newestLetters: NewestLetter[]; before?: string }> {
  const newestLetters: NewestLetter[] = [];
  const seen = new Set<string>();
  let last: NewestLetter | undefined;
  while (seen.size < MAX_SEEN_THREADS) {
    const batch = await selectLettersInOrder(db, filter, 'desc')
      .select(['id', 'thread', ...ORDER_COLUMNS])
      .where(compareToPosition('<', last ?? start))
      .$if(seen.size > 0, (letters) => letters.where('thread', 'not in', [...seen]))
      .limit(BATCH)
      .execute();
    const shown = await threadsOnEarlierPages(db, filter, batch, start);
    for (const letter of batch) {
      const isNewest = !seen.has(letter.thread) && !shown.has(letter.thread);
      if (isNewest && newestLetters.length === PAGE_THREADS) return { newestLetters, before: last?.id };
      if (isNewest) newestLetters.push(letter);
      seen.add(letter.thread);
      last = letter;
    }
    if (batch.length < BATCH) return { newestLetters };
  }
  return { newestLetters, before: last?.id };
}

async function threadsOnEarlierPages(
  db: Db,
  filter: LetterFilter,
  batch: NewestLetter[],
  start?: LetterPosition,
): Promise<Set<string>> {
  if (!start || batch.length === 0) return new Set();
  const newer = await selectLetters(db, filter)
    .select('thread')
    .distinct()
    .where('thread', 'in', [...new Set(batch.map(({ thread }) => thread))])
    .where(compareToPosition('>=', start))
    .execute();
  return new Set(newer.map(({ thread }) => thread));
}
