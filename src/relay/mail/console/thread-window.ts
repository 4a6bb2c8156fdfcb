// Which letters of a thread one page shows. A page never splits a letter from its copies.

import type { Relay } from '../../../platform/context.ts';
import type { Db } from '../../../platform/store/store.ts';
import type { StoredLetter } from '../../boxes/letters.ts';
import { groupCopies, type LetterWithCopies, loadDeliveredLetters } from './conversation.ts';

/** Both count copies too, since each has a seal to check. */
export const WINDOW_LETTERS = 40;
export const MAX_LIVE_LETTERS = 400;

export interface ThreadWindow {
  /** Oldest first. */
  sends: LetterWithCopies[];
  /** The ids of the letters just before and just after the window, if there are any. */
  earlier?: string;
  later?: string;
}

/** Without either, the window holds the newest letters. */
export interface WindowAnchor {
  /** The letter in the middle. */
  at?: StoredLetter;
  /** The first letter. An open page keeps this one while letters arrive, so that nothing moves under the reader. */
  from?: StoredLetter;
}

export async function loadThreadWindow(
  relay: Relay,
  thread: string,
  anchor: WindowAnchor,
): Promise<ThreadWindow> {
  const { db } = relay.store;
  const places = await findPlaces(db, thread, anchor);
  if (places.length === 0) return { sends: [] };

  const [first, last] = [Math.min(...places), Math.max(...places)];
  const letters = await selectThread(db, thread, 'asc')
    .selectAll()
    .where('thread_seq', '>=', first)
    .where('thread_seq', '<=', last)
    .execute();
  const [earlier] = await findBeyond(db, thread, '<', first, 1);
  const [later] = await findBeyond(db, thread, '>', last, 1);
  return {
    sends: groupCopies(await loadDeliveredLetters(relay, letters)),
    earlier: earlier?.id,
    later: later?.id,
  };
}

/** The `thread_seq` of each letter that the window must hold. */
async function findPlaces(db: Db, thread: string, { at, from }: WindowAnchor): Promise<number[]> {
  const find = async (side: '<' | '>', place: number, count: number) =>
    (await findBeyond(db, thread, side, place, count)).map(({ thread_seq }) => thread_seq);
  if (from) return find('>', from.thread_seq - 1, MAX_LIVE_LETTERS);
  if (!at) return find('<', Number.MAX_SAFE_INTEGER, WINDOW_LETTERS);
  const after = await find('>', at.thread_seq, WINDOW_LETTERS / 2);
  return [...after, ...(await find('<', at.thread_seq + 1, WINDOW_LETTERS - after.length))];
}

/** The letters nearest to a place in the thread, on one side of it. */
function findBeyond(db: Db, thread: string, side: '<' | '>', place: number, count: number) {
  return selectThread(db, thread, side === '>' ? 'asc' : 'desc')
    .select(['id', 'thread_seq'])
    .where('thread_seq', side, place)
    .limit(count)
    .execute();
}

function selectThread(db: Db, thread: string, direction: 'asc' | 'desc') {
  return db
    .selectFrom('letters')
    .where('thread', '=', thread)
    .orderBy('thread_seq', direction)
    .orderBy('sender', direction)
    .orderBy('sent_seq', direction);
}
