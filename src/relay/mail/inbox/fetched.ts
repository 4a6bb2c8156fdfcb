// Records when a recipient is first given a letter's body.

import { doneWithin } from '../../../platform/abort.ts';
import { SECOND } from '../../../platform/clock.ts';
import type { Context } from '../../../platform/context.ts';
import { markLettersFetched, type StoredLetter } from '../../boxes/letters.ts';

export type FetchedLetter = Pick<StoredLetter, 'id' | 'box' | 'fetched_at'>;

/** The longest that a read is delayed by this write, as when the database is locked. */
const TIMEOUT_MS = SECOND;

/** The letters are all of one box. Never fails: mail must stay readable when the disk is full. */
export async function recordFetched({ store, clock, log }: Context, letters: FetchedLetter[]): Promise<void> {
  const ids = letters.filter(({ fetched_at }) => fetched_at === null).map(({ id }) => id);
  const box = letters[0]?.box;
  if (box === undefined || ids.length === 0) return;
  const recording = store
    .write((tx) => markLettersFetched(tx, box, ids, clock.now()))
    .catch((err) => log.error({ err, box, letter_ids: ids }, 'a fetch could not be recorded'));
  await doneWithin(TIMEOUT_MS, recording);
}
