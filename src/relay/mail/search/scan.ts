// Goes through letters in some order, for a listing or a search. A search reads only the letters that the index has
// not ruled out, and checks each against its sealed text. Each step takes a few milliseconds, and is queued by caller
// so that one reader cannot delay the others.

import type { SelectQueryBuilder } from 'kysely';
import type { Relay } from '../../../platform/context.ts';
import type { SearchQuery } from '../../../platform/search/query.ts';
import type { Db, Tables } from '../../../platform/store/store.ts';
import type { Content } from '../../../seal/format.ts';
import type { StoredLetter } from '../../boxes/letters.ts';
import { BATCH_BYTES, BATCH_LETTERS, type LetterKey, selectByKeys, takeBatch } from './batches.ts';
import { findCandidates, type RunStep } from './candidates.ts';
import { matchLetter } from './match.ts';

type OrderColumn = 'seq' | 'sent_seq' | 'thread_seq' | 'stored_at' | 'sender';

export interface LetterScan<Column extends OrderColumn> {
  caller: string;
  /** The columns by which `select` orders. */
  order: readonly [Column, ...Column[]];
  /** The letters in order: from the start, or after one of them. */
  select(after?: Pick<StoredLetter, Column>): SelectQueryBuilder<Tables, 'letters', object>;
  /** Set if they are all in one box. */
  box?: string;
  query?: SearchQuery;
  /** How many letters a listing expects to visit. */
  wanted?: number;
  /** How many letters a search may read. */
  maxLetters: number;
  /** Gets each letter, or each hit with its content. Returns false to stop before it. */
  visit(stored: StoredLetter, content?: Content): boolean;
}

const MAX_SEARCHED_BYTES = 16 * 1024 * 1024;
const KEYS_PER_STEP = 1000;

/** Returns the last letter that was dealt with, if the scan stopped before the end. */
export async function scanLetters<Column extends OrderColumn>(
  relay: Relay,
  scan: LetterScan<Column>,
): Promise<StoredLetter | undefined> {
  const { caller, query, maxLetters, visit } = scan;
  const { store, rateLimits } = relay;
  let last: StoredLetter | undefined;
  let [examined, bytes, expectedBytes] = [0, 0, 0];

  /** Returns whether to go on. */
  async function visitBatch(keys: LetterKey[]): Promise<boolean> {
    const bytesBefore = bytes;
    for (const stored of await takeBatch(store.db, keys)) {
      const content = query && matchLetter(relay, query, stored);
      if ((!query || content) && !visit(stored, content)) return false;
      last = stored;
      examined++;
      bytes += Buffer.byteLength(stored.content ?? '');
    }
    expectedBytes = Math.min(bytes - bytesBefore, BATCH_BYTES);
    return !query || (examined < maxLetters && bytes < MAX_SEARCHED_BYTES);
  }

  const runStep: RunStep = (step) => rateLimits.mainThreadQueue.run(caller, 0, step);
  for await (const keys of findKeys(store.db, runStep, scan)) {
    while (keys.length > 0) {
      if (!(await rateLimits.mainThreadQueue.run(caller, expectedBytes, () => visitBatch(keys)))) return last;
    }
  }
  return undefined;
}

/** The keys of the letters to read, in order. They come from the database's indexes, so no letter is loaded. */
async function* findKeys<Column extends OrderColumn>(
  db: Db,
  runStep: RunStep,
  { order, select, box, query, wanted = BATCH_LETTERS }: LetterScan<Column>,
): AsyncIterable<LetterKey[]> {
  type OrderedKey = LetterKey & Pick<StoredLetter, Column>;
  const columns = [...new Set<OrderColumn | 'box'>(['box', 'seq', ...order])];
  const readKeys = (letters: ReturnType<typeof select>, count: number) =>
    runStep(
      () => letters.select(columns).limit(count).execute() as Promise<unknown> as Promise<OrderedKey[]>,
    );

  async function* walk(selectAfter: typeof select, count: number): AsyncIterable<LetterKey[]> {
    for (let after: OrderedKey | undefined; ; ) {
      const keys = await readKeys(selectAfter(after), count);
      after = keys[count - 1];
      yield keys;
      if (!after) return;
    }
  }

  if (!query) return yield* walk(select, wanted);
  // A few letters, such as a short unread folder, are quicker to read than the index.
  const first = await readKeys(select(), BATCH_LETTERS + 1);
  if (first.length <= BATCH_LETTERS) return yield first;

  const { has, listed } = await findCandidates(db, runStep, query.terms, box);
  if (listed?.length === 0) return;
  // Candidates are named by the leading column of the order, so that the database uses one index for both.
  const leading: OrderColumn = order[0];
  const rows = listed && (await runStep(() => selectByKeys(db, listed).select(leading).execute()));
  if (rows?.length === 0) return;
  const values = rows?.map((row) => row[leading]);
  const narrowed: typeof select = (after) =>
    values ? select(after).where(leading, 'in', values) : select(after);
  for await (const keys of walk(narrowed, KEYS_PER_STEP)) yield keys.filter(has);
}
