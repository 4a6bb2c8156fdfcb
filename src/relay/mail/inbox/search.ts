// Finds one page of a folder. No database index can find a two-letter Thai word or fold case beyond ASCII, so a
// search reads the letters, and returns a cursor after a bounded number of them. Each batch takes a few milliseconds,
// and is queued by agent so that one reader cannot delay the others.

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
const MAX_SEARCHED_LETTERS = 2000;
const MAX_SEARCHED_BYTES = 16 * 1024 * 1024;

/** The `sent` folder uses the sender's sequence numbers, and the other folders use the recipient's. */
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
    const isAtLimit =
      query !== undefined && (examined >= MAX_SEARCHED_LETTERS || bytes >= MAX_SEARCHED_BYTES);
    return isAtLimit ? { letters, position } : undefined;
  }

  for (let expectedBytes = 0; ; ) {
    const before = bytes;
    const page = await relay.rateLimits.mainThreadQueue.run(agent, expectedBytes, readBatch);
    if (page) return page;
    // Estimate the next batch's size from this one. `|| 0` is for a tampered row whose size is not a number.
    expectedBytes = Math.min(Math.abs(bytes - before) || 0, BATCH_BYTES);
  }
}

/** Reads the sizes first, and then loads letters only until they total `BATCH_BYTES`. */
async function nextBatch(db: Db, agent: string, filter: InboxFilter, wanted: number) {
  const seqField = seqColumn(filter);
  const count = Math.min(wanted, BATCH_LETTERS);
  const letters = selectFolder(db, agent, filter);
  const sizes = await letters.select([seqField, 'bytes']).limit(count).execute();
  let bytesLeft = BATCH_BYTES;
  const last =
    sizes.find(({ bytes }) => {
      bytesLeft -= bytes;
      return bytesLeft <= 0;
    }) ?? sizes.at(-1);
  if (!last) return { rows: [], isLast: true };
  const batch = letters.where(seqField, filter.folder === 'unread' ? '<=' : '>=', last[seqField]);
  return { rows: await batch.selectAll().execute(), isLast: sizes.length < count && last === sizes.at(-1) };
}

function cannotMatch(agent: string, { folder, from = agent, thread }: InboxFilter): boolean {
  const noSuchThread = thread !== undefined && !parseLetterId(thread);
  return noSuchThread || from.includes('\0') || (folder === 'sent' && from !== agent);
}

function selectFolder(db: Db, agent: string, filter: InboxFilter) {
  const { folder, from, thread, after_seq, position } = filter;
  const seqField = seqColumn(filter);
  const oldestFirst = folder === 'unread';
  let letters = db
    .selectFrom('letters')
    .where(folder === 'sent' ? 'sender' : 'box', '=', agent)
    .orderBy(seqField, oldestFirst ? 'asc' : 'desc');
  if (folder === 'unread') letters = letters.where('read_at', 'is', null);
  // The unread and thread indexes are more selective than the sender's. `sender || ''` stops SQLite using the latter.
  const sender = folder === 'all' && thread === undefined ? sql`sender` : sql`sender || ''`;
  if (from !== undefined) letters = letters.where(sender, '=', from);
  if (thread !== undefined) letters = letters.where('thread', '=', thread);
  if (after_seq !== undefined) letters = letters.where(seqField, '>', after_seq);
  if (position !== undefined) letters = letters.where(seqField, oldestFirst ? '>' : '<', position);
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
