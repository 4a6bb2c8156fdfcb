// A box's letters from first to last, a page at a time: for an export, and for the audit.

import { setImmediate } from 'node:timers/promises';
import type { Db } from '../../platform/store/store.ts';
import type { StoredLetter } from './letters.ts';

const PAGE = 100;

/** Yields the letters with a `seq` up to `last`, so those that arrive during the iteration are left out. */
export async function* iterateLetters(db: Db, box: string, last: number): AsyncIterable<StoredLetter> {
  const letters = db
    .selectFrom('letters')
    .selectAll()
    .where('box', '=', box)
    .where('seq', '<=', last)
    .orderBy('seq')
    .limit(PAGE);
  let page = await letters.execute();
  for (let end = page.at(-1); end; end = page.at(-1)) {
    yield* page;
    // SQLite queries are synchronous, so yield to let other requests run.
    await setImmediate();
    page = await letters.where('seq', '>', end.seq).execute();
  }
}

/** Escapes three characters that JSON allows unescaped, but that some line readers treat as line breaks. */
export function toJsonLine(record: object): string {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(record).replace(/[\u0085\u2028\u2029]/g, escaped)}\n`;
}
