// What a transaction of many minutes needs: to say how far it has got, and to keep its connection.

import { sql } from 'kysely';
import { type Clock, SECOND } from '../clock.ts';
import type { Db } from './store.ts';

/** Takes a line for a person to read. */
export type ProgressListener = (text: string) => void;

export const PROGRESS_MS = 2 * SECOND;
export const KEEP_ALIVE_MS = 5 * SECOND;

/** Passes on one line in each while, and so none of short work. */
export function throttleProgress(clock: Clock, progress: ProgressListener = () => {}): ProgressListener {
  let last = clock.now();
  return (text) => {
    if (clock.now() < last + PROGRESS_MS) return;
    last = clock.now();
    progress(text);
  };
}

/** A connection that is silent is given up, and `work` may wait a long time for a slow disk. */
export async function withKeepAlive<T>(clock: Clock, db: Db, work: () => Promise<T>): Promise<T> {
  const over = new AbortController();
  const asking = (async () => {
    for (;;) {
      await clock.sleep(KEEP_ALIVE_MS, over.signal);
      if (over.signal.aborted) return;
      // If the connection is lost, the work's next query says so.
      await sql`select 1`.execute(db).catch(() => {});
    }
  })();
  try {
    return await work();
  } finally {
    over.abort();
    await asking;
  }
}
