// Indexes letters in the background, so that a send does none of that work. It fills every gap between segments, and
// so also indexes a database that was upgraded or restored. Replicas may build the same segment, which is harmless.

import { sql } from 'kysely';
import type { Chore } from '../../../platform/chores/chore.ts';
import { SECOND } from '../../../platform/clock.ts';
import type { Context } from '../../../platform/context.ts';
import { randomText } from '../../../platform/ids.ts';
import { createPacer } from '../../../platform/pacer.ts';
import { fold } from '../../../platform/search/fold.ts';
import type { Db } from '../../../platform/store/store.ts';
import { takeBatch } from './batches.ts';
import { searchedTexts } from './match.ts';
import { PAGES, PostingsBuilder, SEGMENT_LETTERS } from './postings.ts';
import { type BuiltSegment, saveSegment } from './segments.ts';

/** Fewer letters than this are quicker to search directly. */
export const MIN_UNINDEXED = 16;
const SEGMENT_BYTES = 1024 * 1024;
/** If more than this many letters arrive while a segment is built, the rest waits for the next run. */
const BUSY_LETTERS = 2;
/** If more than this many have arrived since the last run, nothing is built. */
const FLOOD_LETTERS = 200;

export function indexChore({ store }: Context): Chore {
  let lastCount = Number.POSITIVE_INFINITY;
  return {
    name: 'index letters',
    pauseMs: 2 * SECOND,
    async run(stopping) {
      const countBefore = lastCount;
      lastCount = await countLetters(store.db);
      if (lastCount > countBefore + FLOOD_LETTERS) return;
      for (const box of await findBoxesToIndex(store.db)) {
        for (const gap of await findGaps(store.db, box)) {
          for (let from = gap.from; from <= gap.to && !stopping.aborted; ) {
            const lettersBefore = await countLetters(store.db);
            const built = await buildSegment(store.db, box.name, from, gap.to);
            if (!built) break;
            await store.write((tx) => saveSegment(tx, built));
            if ((await countLetters(store.db)) > lettersBefore + BUSY_LETTERS) return;
            from = built.segment.last_seq + 1;
          }
        }
      }
    },
  };
}

async function countLetters(db: Db): Promise<number> {
  const boxes = await db.selectFrom('boxes').select('seq').execute();
  return boxes.reduce((sum, { seq }) => sum + seq, 0);
}

function findBoxesToIndex(db: Db) {
  const unindexed = sql<number>`seq - (
    select coalesce(sum(last_seq - first_seq + 1), 0) from search_segments where box = boxes.name)`;
  return db
    .selectFrom('boxes')
    .select(['name', 'seq'])
    .where(unindexed, '>=', MIN_UNINDEXED)
    .orderBy(unindexed, 'desc')
    .execute();
}

/** The last gap takes in the segment before it, if that has room, so that segments do not stay small. */
async function findGaps(db: Db, box: { name: string; seq: number }): Promise<{ from: number; to: number }[]> {
  const segments = await db
    .selectFrom('search_segments')
    .selectAll()
    .where('box', '=', box.name)
    .orderBy('first_seq')
    .execute();
  const last = segments.at(-1);
  const hasRoom = last && last.last_seq - last.first_seq + 1 < SEGMENT_LETTERS && last.bytes < SEGMENT_BYTES;
  if (hasRoom && last.last_seq < box.seq) segments.pop();
  return [...segments, { first_seq: box.seq + 1 }]
    .map(({ first_seq }, index) => ({ from: (segments[index - 1]?.last_seq ?? 0) + 1, to: first_seq - 1 }))
    .filter(({ from, to }) => from <= to);
}

/** Pauses every few milliseconds. Undefined if the letters are missing from the database. */
async function buildSegment(
  db: Db,
  box: string,
  from: number,
  to: number,
): Promise<BuiltSegment | undefined> {
  const length = Math.min(to - from + 1, SEGMENT_LETTERS);
  const keys = Array.from({ length }, (_, place) => ({ box, seq: from + place }));
  const segment = { id: randomText(12), box, first_seq: from, last_seq: 0, bytes: 0 };
  const builder = new PostingsBuilder();
  const pace = createPacer();
  while (keys.length > 0 && segment.bytes < SEGMENT_BYTES) {
    for (const stored of await takeBatch(db, keys)) {
      for (const text of searchedTexts(stored)) builder.add(stored.seq - from, fold(text));
      segment.last_seq = stored.seq;
      if (stored.content === null) continue;
      segment.bytes += Buffer.byteLength(stored.content);
      await pace();
    }
  }
  if (segment.last_seq === 0) return undefined;

  const pages: string[] = [];
  while (pages.length < PAGES) {
    pages.push(builder.encodePage(pages.length));
    await pace();
  }
  return { segment, pages };
}
