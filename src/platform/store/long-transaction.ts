// For a transaction of many minutes: progress reports, and keeping its connection open.

import { sql } from 'kysely';
import { type Clock, SECOND } from '../clock.ts';
import type { Db } from './store.ts';

/** Takes a line for a person to read. */
export type ProgressListener = (text: string) => void;

export const PROGRESS_MS = 2 * SECOND;
export const KEEP_ALIVE_MS = 5 * SECOND;

/** Passes on at most one line in each PROGRESS_MS, so short work reports nothing. */
export function throttleProgress(clock: Clock, progress: ProgressListener = () => {}): ProgressListener {
  let last = clock.now();
  return (text) => {
    if (clock.now() < last + PROGRESS_MS) return;
    last = clock.now();
    progress(text);
  };
}

/** An idle connection is closed, and `work` may wait a long time for a slow disk. */
export async function withKeepAlive<T>(clock: Clock, db: Db, work: () => Promise<T>): Promise<T> {
  const done = new AbortController();
  const pinging = (async () => {
    for (;;) {
      await clock.sleep(KEEP_ALIVE_MS, done.signal);
      if (done.signal.aborted) return;
      // If the connection is lost, the work's next query says so.
      await sql`select 1`.execute(db).catch(() => {});
    }
  })();
  try {
    return await work();
  } finally {
    done.abort();
    await pinging;
  }
}
