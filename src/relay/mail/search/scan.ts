// Goes through letters in some order, for a listing or a search. A search reads only the letters that the index has
// not ruled out, and checks each against its sealed text. Each step takes a few milliseconds, and is queued by caller
// so that one reader cannot delay the others.

import type { SelectQueryBuilder } from 'kysely';
import type { Relay } from '../../../platform/context.ts';
import type { SearchQuery } from '../../../platform/search/query.ts';
import type { Store, Tables } from '../../../platform/store/store.ts';
import type { Content } from '../../../seal/format.ts';
import type { StoredLetter } from '../../boxes/letters.ts';
import {
  BATCH_BYTES,
  BATCH_LETTERS,
  countFitting,
  type LetterKey,
  selectByKeys,
  takeBatch,
} from './batches.ts';
import { findCandidates, type RunStep } from './candidates.ts';
import { matchLetter } from './match.ts';

type OrderColumn = 'seq' | 'sent_seq' | 'thread_seq' | 'stored_at' | 'sender';
type OrderedLetters = SelectQueryBuilder<Tables, 'letters', object>;

export interface LetterScan<Column extends OrderColumn> {
  caller: string;
  /** The columns by which `select` orders. */
  order: readonly [Column, ...Column[]];
  /** The letters in order: from the start, or after one of them. */
  select(after?: Pick<StoredLetter, Column>): OrderedLetters;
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
const FIRST_LETTERS = 64;
const KEYS_PER_STEP = 250;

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
  for await (const keys of findKeys(store, runStep, scan)) {
    while (keys.length > 0) {
      if (!(await rateLimits.mainThreadQueue.run(caller, expectedBytes, () => visitBatch(keys)))) return last;
    }
  }
  return undefined;
}

/** The keys of the letters to read, in order. They come from the database's indexes, so no letter is loaded. */
async function* findKeys<Column extends OrderColumn>(
  store: Store,
  runStep: RunStep,
  { order, select, box, query, wanted = BATCH_LETTERS }: LetterScan<Column>,
): AsyncIterable<LetterKey[]> {
  const columns = [...new Set<OrderColumn | 'box'>(['box', 'seq', ...order])];
  let after: Pick<StoredLetter, OrderColumn> | undefined;

  async function* walk(
    count: number,
    narrow = (letters: OrderedLetters) => letters,
  ): AsyncIterable<LetterKey[]> {
    do {
      const keys = await runStep(() => narrow(select(after)).select(columns).limit(count).execute());
      after = keys[count - 1];
      yield keys;
    } while (after);
  }
  if (!query) return yield* walk(wanted);

  // A short folder ends within its first letters, and a common word fills its page there. Neither needs the index.
  const first = await runStep(() =>
    select()
      .select([...columns, 'bytes'])
      .limit(FIRST_LETTERS)
      .execute(),
  );
  const small = first.slice(0, countFitting(first.map(({ bytes }) => bytes)));
  const isAll = small.length === first.length && first.length < FIRST_LETTERS;
  after = small.at(-1);
  yield small;
  if (isAll) return;

  const { condition, listed } = await findCandidates(store, runStep, query.terms, box);
  if (!listed) return yield* walk(KEYS_PER_STEP, (letters) => letters.where(condition));
  if (listed.length === 0) return;
  // A few are also named by the leading column of the order, so that the database goes straight to them in its index.
  const leading: OrderColumn = order[0];
  const rows = await runStep(() => selectByKeys(store.db, listed).select(leading).execute());
  const values = rows.map((row) => row[leading]);
  if (values.length > 0)
    yield* walk(KEYS_PER_STEP, (letters) => letters.where(leading, 'in', values).where(condition));
}
