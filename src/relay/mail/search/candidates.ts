// Asks the index which letters may match. It only rules letters out: one that is in no segment, or whose segment is
// deleted during the search, remains a candidate.

import { type Expression, type SqlBool, sql } from 'kysely';
import type { Db, Store } from '../../../platform/store/store.ts';
import type { LetterKey } from './batches.ts';
import { findPlaces, gramsOf, pageOf, SEGMENT_LETTERS } from './postings.ts';
import type { Segment } from './segments.ts';

export interface Candidates {
  /** Lets the database pass over all other letters, which it does many times faster than it hands them over. */
  condition: Expression<SqlBool>;
  /** All of them, if they are few. */
  listed?: LetterKey[];
}

/** Runs one step of a search, and lets other callers' work run before the next. */
export type RunStep = <T>(step: () => Promise<T>) => Promise<T>;

/** These two keep a query for the listed letters within SQLite's limits, and to a few milliseconds. */
const MAX_LISTED = 2000;
const MAX_LISTED_BOXES = 200;
const MAX_GRAMS = 32;
const SEGMENTS_PER_STEP = 500;

interface SegmentCandidates extends Segment {
  /** For each place, 1 while its letter holds every gram that was looked up. */
  places: Uint8Array;
}

/** Without `box`, in every box. */
export async function findCandidates(store: Store, runStep: RunStep, terms: string[], box?: string) {
  const { db } = store;
  const [boxes, stored] = await runStep(() => loadBoxesAndSegments(db, box));
  const segments = stored.map((segment) => {
    const places = new Uint8Array(SEGMENT_LETTERS).fill(1, 0, segment.last_seq - segment.first_seq + 1);
    return { ...segment, places };
  });
  for (const gram of gramsOf(terms).slice(0, MAX_GRAMS)) {
    const remaining = segments.filter(({ places }) => places.includes(1));
    while (remaining.length > 0)
      await runStep(() => narrow(db, remaining.splice(0, SEGMENTS_PER_STEP), gram));
  }
  return runStep(async () => toCandidates(store, boxes, segments));
}

async function loadBoxesAndSegments(db: Db, box: string | undefined) {
  const boxes = db.selectFrom('boxes').select(['name', 'seq']);
  const segments = db.selectFrom('search_segments').selectAll();
  return box === undefined
    ? ([await boxes.execute(), await segments.execute()] as const)
    : ([
        await boxes.where('name', '=', box).execute(),
        await segments.where('box', '=', box).execute(),
      ] as const);
}

async function narrow(db: Db, segments: SegmentCandidates[], gram: number): Promise<void> {
  const byId = new Map(segments.map(({ id, places }) => [id, places]));
  const pages = await db
    .selectFrom('search_pages')
    .select(['segment', 'postings'])
    .where('segment', 'in', [...byId.keys()])
    .where('page', '=', pageOf(gram))
    .execute();
  for (const { segment, postings } of pages) {
    const [places, holding] = [byId.get(segment), findPlaces(String(postings), gram)];
    for (let place = 0; places && place < SEGMENT_LETTERS; place++) if (!holding[place]) places[place] = 0;
  }
}

function toCandidates(
  store: Store,
  boxes: { name: string; seq: number }[],
  segments: SegmentCandidates[],
): Candidates {
  // For each box and `seq`, 1 if that letter is a candidate.
  const flags = new Map(boxes.map(({ name, seq }) => [name, Buffer.alloc(seq + 1).fill(1, 1)]));
  for (const { box, first_seq, last_seq, places } of segments) {
    const covered = flags.get(box)?.subarray(first_seq, last_seq + 1);
    covered?.set(places.subarray(0, covered.length));
  }

  const listed: LetterKey[] = [];
  for (const [box, inBox] of flags) {
    for (let seq = inBox.indexOf(1); seq > 0 && listed.length <= MAX_LISTED; seq = inBox.indexOf(1, seq + 1))
      listed.push({ box, seq });
  }
  const isFew = listed.length <= MAX_LISTED && new Set(listed.map(({ box }) => box)).size <= MAX_LISTED_BOXES;
  return { condition: isFlagged(store, flags), listed: isFew ? listed : undefined };
}

function isFlagged(store: Store, flags: Map<string, Buffer>): Expression<SqlBool> {
  const cases = [...flags]
    .filter(([, inBox]) => inBox.includes(1))
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([box, inBox]) => sql`when ${box} then substr(${store.bytes(inBox)}, cast(seq as integer) + 1, 1)`);
  // Of an equality, PostgreSQL would expect so few rows that it sorts the whole folder.
  return sql`(case box ${sql.join(cases, sql` `)} end) <> ${store.bytes(Buffer.of(0))}`;
}
