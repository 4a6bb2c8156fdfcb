// Writes and deletes the segments of the index. A letter that is in no segment is searched directly, so deleting one
// is always safe, and the indexer fills the gap.

import { sql } from 'kysely';
import type { Db, Tables, Tx } from '../../../platform/store/store.ts';
import type { LetterKey } from './batches.ts';

export type Segment = Tables['search_segments'];

export interface BuiltSegment {
  segment: Segment;
  pages: string[];
}

/** Orders the saving of a segment and the removal of its letters' content. */
const LOCK = 'search index';

/** Replaces the segments that it overlaps. Does nothing if one of its letters has lost its content or its subject meanwhile. */
export async function saveSegment({ db, lock }: Tx, { segment, pages }: BuiltSegment): Promise<void> {
  await lock(LOCK);
  const { id, box, first_seq, last_seq } = segment;
  const { bytes } = await db
    .selectFrom('letters')
    .select(sql<number>`coalesce(sum(octet_length(content)), 0)`.as('bytes'))
    .where('box', '=', box)
    .where((eb) => eb.between('seq', first_seq, last_seq))
    .executeTakeFirstOrThrow();
  if (bytes !== segment.bytes) return;

  await deleteSegments(db, box, first_seq, last_seq);
  await db.insertInto('search_segments').values(segment).execute();
  const rows = pages.map((postings, page) => ({ segment: id, page, postings }));
  await db.insertInto('search_pages').values(rows).execute();
}

/** Call in the transaction that removes these letters' content. */
export async function removeFromIndex({ db, lock }: Tx, letters: LetterKey[]): Promise<void> {
  await lock(LOCK);
  for (const { box, seq } of letters) await deleteSegments(db, box, seq, seq);
}

async function deleteSegments(db: Db, box: string, from: number, to: number): Promise<void> {
  const deleted = await db
    .deleteFrom('search_segments')
    .where('box', '=', box)
    .where('first_seq', '<=', to)
    .where('last_seq', '>=', from)
    .returning('id')
    .execute();
  for (const { id } of deleted) await db.deleteFrom('search_pages').where('segment', '=', id).execute();
}
