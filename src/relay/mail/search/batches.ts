// Loads letters a few at a time, since reading and folding them blocks the event loop.

import type { ExpressionBuilder } from 'kysely';
import type { Db, Tables } from '../../../platform/store/store.ts';
import type { StoredLetter } from '../../boxes/letters.ts';

export type LetterKey = Pick<StoredLetter, 'box' | 'seq'>;

export const BATCH_LETTERS = 32;
export const BATCH_BYTES = 256 * 1024;

/** There must be at least one key. */
export function selectByKeys(db: Db, keys: LetterKey[]) {
  const inBox = (eb: ExpressionBuilder<Tables, 'letters'>, box: string) => {
    const seqs = keys.filter((key) => key.box === box).map(({ seq }) => seq);
    return eb('box', '=', box).and('seq', 'in', seqs);
  };
  const boxes = [...new Set(keys.map(({ box }) => box))];
  return db.selectFrom('letters').where((eb) => eb.or(boxes.map((box) => inBox(eb, box))));
}

/** Removes keys from the start of the list until their letters total `BATCH_BYTES`, and loads those, in order. */
export async function takeBatch(db: Db, keys: LetterKey[]): Promise<StoredLetter[]> {
  const next = keys.slice(0, BATCH_LETTERS);
  const sizes = await selectByKeys(db, next).select(['box', 'seq', 'bytes']).execute();
  const taken = keys.splice(0, countFitting(next.map((key) => sizes.find(hasKey(key))?.bytes ?? 0)));
  const letters = await selectByKeys(db, taken).selectAll().execute();
  return taken.flatMap((key) => letters.find(hasKey(key)) ?? []);
}

/** How many letters of these sizes it takes to reach `BATCH_BYTES`, or else all of them. */
export function countFitting(sizes: number[]): number {
  let bytesLeft = BATCH_BYTES;
  const last = sizes.findIndex((bytes) => {
    bytesLeft -= bytes;
    return bytesLeft <= 0;
  });
  return last < 0 ? sizes.length : last + 1;
}

function hasKey({ box, seq }: LetterKey): (other: LetterKey) => boolean {
  return (other) => other.seq === seq && other.box === box;
}
