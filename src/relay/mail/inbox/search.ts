// Finds one page of a folder. No index can search Thai for a two-letter word or fold case beyond
// ASCII, so a search reads the letters, and stops with a cursor after a bounded number.
// Letters are read in batches of a few milliseconds each, in the reader's own queue.

import { sql } from 'kysely';
import type { Relay } from '../../../platform/context.ts';
import type { Db } from '../../../platform/store/store.ts';
import { openLetter, parseLetterId, type StoredLetter } from '../../boxes/letters.ts';
import type { InboxFilter } from './list.ts';

export interface FolderPage<Item> {
  letters: Item[];
  /** Where the next page starts, if the folder may hold more. */
  position?: number;
}

const BATCH_LETTERS = 32;
const BATCH_BYTES = 256 * 1024;
const SEARCH_LETTERS = 2000;
const SEARCH_BYTES = 16 * 1024 * 1024;

/** The `sent` folder is numbered by its sender, and the others by their box. */
export function seqColumn({ folder }: InboxFilter): 'sent_seq' | 'seq' {
  return folder === 'sent' ? 'sent_seq' : 'seq';
}

/** `toItem` runs as each letter is read, so that no page holds the whole text of all its letters. */
export async function findPage<Item>(
  relay: Relay,
  agent: string,
  filter: InboxFilter,
  limit: number,
  toItem: (stored: StoredLetter) => Item,
): Promise<FolderPage<Item>> {
  const { query } = filter;
  if (cannotMatch(agent, filter)) return { letters: [] };
  const matches = query === undefined ? () => true : createQueryMatcher(relay, query);

  const letters: Item[] = [];
  let { position } = filter;
  let [examined, bytes] = [0, 0];

  /** Returns the page once it is complete. */
  async function readBatch(): Promise<FolderPage<Item> | undefined> {
    const wanted = query === undefined ? limit + 1 - letters.length : BATCH_LETTERS;
    const { rows, isLast } = await nextBatch(relay.store.db, agent, { ...filter, position }, wanted);
    for (const stored of rows) {
      if (matches(stored)) {
        if (letters.length === limit) return { letters, position };
        letters.push(toItem(stored));
      }
      position = stored[seqColumn(filter)];
      examined++;
      bytes += stored.bytes;
    }
    if (isLast) return { letters };
    const isAtLimit = query !== undefined && (examined >= SEARCH_LETTERS || bytes >= SEARCH_BYTES);
    return isAtLimit ? { letters, position } : undefined;
  }

  for (let expectedBytes = 0; ; ) {
    const before = bytes;
    const page = await relay.rateLimits.mainThreadQueue.run(agent, expectedBytes, readBatch);
    if (page) return page;
    // The next batch is assumed to be as large. An edited row's size may not be a number.
    expectedBytes = Math.min(Math.abs(bytes - before) || 0, BATCH_BYTES);
  }
}

/** Looks at the letters' sizes first, and reads as many as make a batch. */
async function nextBatch(db: Db, agent: string, filter: InboxFilter, wanted: number) {
  const number = seqColumn(filter);
  const count = Math.min(wanted, BATCH_LETTERS);
  const letters = selectFolder(db, agent, filter);
  const sizes = await letters.select([number, 'bytes']).limit(count).execute();
  let room = BATCH_BYTES;
  const last =
    sizes.find(({ bytes }) => {
      room -= bytes;
      return room <= 0;
    }) ?? sizes.at(-1);
  if (!last) return { rows: [], isLast: true };
  const batch = letters.where(number, filter.folder === 'unread' ? '<=' : '>=', last[number]);
  return { rows: await batch.selectAll().execute(), isLast: sizes.length < count && last === sizes.at(-1) };
}

function cannotMatch(agent: string, { folder, from = agent, thread }: InboxFilter): boolean {
  const noSuchThread = thread !== undefined && !parseLetterId(thread);
  return noSuchThread || from.includes('\0') || (folder === 'sent' && from !== agent);
}

function selectFolder(db: Db, agent: string, filter: InboxFilter) {
  const { folder, from, thread, after_seq, position } = filter;
  const number = seqColumn(filter);
  const oldestFirst = folder === 'unread';
  let letters = db
    .selectFrom('letters')
    .where(folder === 'sent' ? 'sender' : 'box', '=', agent)
    .orderBy(number, oldestFirst ? 'asc' : 'desc');
  if (folder === 'unread') letters = letters.where('read_at', 'is', null);
  // The unread letters, or a thread's, are fewer than a sender's. An expression keeps SQLite off the sender's index.
  const sender = folder === 'all' && thread === undefined ? sql`sender` : sql`sender || ''`;
  if (from !== undefined) letters = letters.where(sender, '=', from);
  if (thread !== undefined) letters = letters.where('thread', '=', thread);
  if (after_seq !== undefined) letters = letters.where(number, '>', after_seq);
  if (position !== undefined) letters = letters.where(number, oldestFirst ? '>' : '<', position);
  return letters;
}

/** A tampered letter never matches: whether it did would reveal its withheld text. */
export function createQueryMatcher(relay: Relay, query: string): (stored: StoredLetter) => boolean {
  const wanted = foldCase(query);
  const holdsQuery = ({ content }: StoredLetter) => {
    try {
      const { subject, body } = JSON.parse(content ?? '');
      return foldCase(subject).includes(wanted) || foldCase(body).includes(wanted);
    } catch {
      return false;
    }
  };
  return (stored) => holdsQuery(stored) && openLetter(relay, stored).state === 'valid';
}

/** Upper case, because lower-casing a Greek sigma depends on where the text is cut. */
export function foldCase(text: string): string {
  return text.toUpperCase().normalize('NFC');
}
