// A page of threads, each standing where its newest letter does. No table lists threads, so letters are
// walked from new to old, and the database skips those of the threads that have been met.

import type { Db } from '../../../platform/store/store.ts';
import type { StoredLetter } from '../../boxes/letters.ts';
import {
  type LetterFilter,
  type LetterPosition,
  loadLetters,
  ORDER_COLUMNS,
  positionIs,
  selectLetters,
  selectLettersInOrder,
} from './queries.ts';

export interface ThreadSummary {
  id: string;
  /** Absent only if the store was tampered with. */
  first?: StoredLetter;
  newest: StoredLetter;
  /** Copies included. */
  letters: number;
  parties: string[];
  unreadBy: string[];
}

export interface ThreadPage {
  threads: ThreadSummary[];
  /** The id of the letter before which the next page starts. */
  before?: string;
}

type Head = LetterPosition & Pick<StoredLetter, 'id' | 'thread'>;

export const PAGE_THREADS = 30;
const BATCH = 100;
/** A page ends early once it has passed over this many threads of earlier pages. */
const MAX_MET = 2000;

export async function listThreads(db: Db, filter: LetterFilter, start?: LetterPosition): Promise<ThreadPage> {
  const { heads, before } = await findHeads(db, filter, start);
  if (heads.length === 0) return { threads: [], before };

  const ids = heads.map(({ thread }) => thread);
  const stored = await loadLetters(db, [...ids, ...heads.map(({ id }) => id)]);
  const tallies = await loadThreadCounts(db, ids);
  const threads = heads.flatMap(({ id, thread }) => {
    const newest = stored.get(id);
    return newest ? { id: thread, first: stored.get(thread), newest, ...tallies(thread) } : [];
  });
  return { threads, before };
}

export type ThreadCounts = Pick<ThreadSummary, 'letters' | 'parties' | 'unreadBy'>;

/** Parties stand in the order in which they joined. */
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
    const own = rows.filter((row) => row.thread === thread);
    return {
      letters: own.reduce((sum, { letters }) => sum + letters, 0),
      parties: [...new Set(own.flatMap(({ sender, box }) => [sender, box]))],
      unreadBy: [...new Set(own.filter(({ letters, read }) => read < letters).map(({ box }) => box))],
    };
  };
}

async function findHeads(
  db: Db,
  filter: LetterFilter,
  start?: LetterPosition,
): Promise<{ heads: Head[]; before?: string }> {
  const heads: Head[] = [];
  const met = new Set<string>();
  let last: Head | undefined;
  while (met.size < MAX_MET) {
    const batch = await selectLettersInOrder(db, filter, 'desc')
      .select(['id', 'thread', ...ORDER_COLUMNS])
      .where(positionIs('<', last ?? start))
      .$if(met.size > 0, (letters) => letters.where('thread', 'not in', [...met]))
      .limit(BATCH)
      .execute();
    const shown = await onEarlierPages(db, filter, batch, start);
    for (const letter of batch) {
      const isHead = !met.has(letter.thread) && !shown.has(letter.thread);
      if (isHead && heads.length === PAGE_THREADS) return { heads, before: last?.id };
      if (isHead) heads.push(letter);
      met.add(letter.thread);
      last = letter;
    }
    if (batch.length < BATCH) return { heads };
  }
  return { heads, before: last?.id };
}

async function onEarlierPages(
  db: Db,
  filter: LetterFilter,
  batch: Head[],
  start?: LetterPosition,
): Promise<Set<string>> {
  if (!start || batch.length === 0) return new Set();
  const newer = await selectLetters(db, filter)
    .select('thread')
    .distinct()
    .where('thread', 'in', [...new Set(batch.map(({ thread }) => thread))])
    .where(positionIs('>=', start))
    .execute();
  return new Set(newer.map(({ thread }) => thread));
}
