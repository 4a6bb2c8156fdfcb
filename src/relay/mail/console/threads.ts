// A page of threads, ordered by their newest letters. No table lists threads, so letters are
// read from new to old, and the database skips those of threads already seen.

import type { Relay } from '../../../platform/context.ts';
import type { Db } from '../../../platform/store/store.ts';
import type { StoredLetter } from '../../boxes/letters.ts';
import { type LetterView, toLetterView } from './conversation.ts';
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
  /** If the store was tampered with and the first letter is missing, this is the newest. */
  first: LetterView;
  newest: LetterView;
  /** A letter and its copies count once in `letters`. */
  letters: number;
  copies: number;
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

export async function listThreads(
  relay: Relay,
  filter: LetterFilter,
  start?: LetterPosition,
): Promise<ThreadPage> {
  const { db } = relay.store;
  const { newestLetters, before } = await findNewestLetters(db, filter, start);
  if (newestLetters.length === 0) return { threads: [], before };

  const ids = newestLetters.map(({ thread }) => thread);
  const stored = await loadLetters(db, [...ids, ...newestLetters.map(({ id }) => id)]);
  const counts = await loadThreadCounts(db, ids);
  const threads = newestLetters.flatMap(({ id, thread }) => {
    const [newest, first] = [...new Set([id, thread])].flatMap((each) => {
      const letter = stored.get(each);
      return letter ? toLetterView(relay, letter) : [];
    });
    return newest ? { id: thread, first: first ?? newest, newest, ...counts(thread) } : [];
  });
  return { threads, before };
}

export type ThreadCounts = Pick<ThreadSummary, 'letters' | 'copies' | 'parties' | 'unreadBy'>;

/** Parties are in the order in which they joined. */
export async function loadThreadCounts(db: Db, threads: string[]): Promise<(thread: string) => ThreadCounts> {
  const rows = await db
    .selectFrom('letters')
    .select(['thread', 'sender', 'box'])
    .select(({ fn }) => [fn.countAll<number>().as('copies'), fn.count<number>('read_at').as('read')])
    .where('thread', 'in', threads)
    .groupBy(['thread', 'sender', 'box'])
    .orderBy(({ fn }) => fn.min('thread_seq'))
    .orderBy(({ fn }) => fn.min('sent_seq'))
    .execute();
  const sends = await db
    .selectFrom('letters')
    .select(({ fn }) => ['thread', fn.count<number>('thread_seq').distinct().as('count')])
    .where('thread', 'in', threads)
    .groupBy('thread')
    .execute();
  return (thread) => {
    const threadRows = rows.filter((row) => row.thread === thread);
    return {
      letters: sends.find((row) => row.thread === thread)?.count ?? 0,
      copies: threadRows.reduce((sum, { copies }) => sum + copies, 0),
      parties: [...new Set(threadRows.flatMap(({ sender, box }) => [sender, box]))],
      unreadBy: [...new Set(threadRows.filter(({ copies, read }) => read < copies).map(({ box }) => box))],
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
