// Searches every box, from new to old, by the rule of list_inbox. One request reads a bounded share of
// the letters, and says where the next is to go on.

import { setImmediate } from 'node:timers/promises';
import type { Relay } from '../../../platform/context.ts';
import type { Stored } from '../../boxes/letters.ts';
import { matcher } from '../search.ts';
import { areCopies, type Letter, opened } from './conversation.ts';
import { type Filter, inOrder, lies, type Place } from './order.ts';

export interface Hits {
  letters: Letter[];
  /** The last letter that was read, if there may be older ones. */
  last?: Stored;
}

export const PAGE_HITS = 30;
export const SHARE_LETTERS = 5000;
const SHARE_BYTES = 16 * 1024 * 1024;
/** Few, since each may be 256 KiB and nothing else runs while a batch is read. */
const BATCH = 10;

export async function search(relay: Relay, query: string, filter: Filter, start?: Place): Promise<Hits> {
  const matches = matcher(relay, query);
  const letters: Letter[] = [];
  let last: Stored | undefined;
  let [read, bytes] = [0, 0];
  while (read < SHARE_LETTERS && bytes < SHARE_BYTES) {
    const batch = await inOrder(relay.store.db, filter, 'desc')
      .selectAll()
      .where(lies('<', last ?? start))
      .limit(BATCH)
      .execute();
    for (const stored of batch) {
      if (matches(stored)) {
        const [hit, previous] = [opened(relay, stored), letters.at(-1)];
        // A send is one hit, and is shown by its original, which is met last.
        if (previous && areCopies(previous, hit)) letters.pop();
        if (letters.length === PAGE_HITS) return { letters, last };
        letters.push(hit);
      }
      last = stored;
      read++;
      bytes += stored.bytes;
    }
    if (batch.length < BATCH) return { letters };
    // SQLite answers without leaving the event loop, and agents are waiting on it.
    await setImmediate();
  }
  return { letters, last };
}
