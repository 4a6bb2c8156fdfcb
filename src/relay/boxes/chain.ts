// A box's letters from first to last, a page at a time: for an export, and for the audit.

import { setImmediate } from 'node:timers/promises';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Db } from '../../platform/store/store.ts';
import { isBoxName, normalizeName, OPERATOR } from '../access/names.ts';
import { readBox } from './counters.ts';
import { type StoredLetter, toSealedLetter } from './letters.ts';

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

/** JSON Lines: the keys and the head, then each letter as it is stored, valid or not. */
export async function* exportBox({ store: { db }, sealer }: Relay, givenName: string): AsyncIterable<string> {
  const name = normalizeName(givenName);
  const agent = db.selectFrom('agents').select('name').where('name', '=', name);
  const box = isBoxName(name) && (await readBox(db, name));
  // A room is not an agent, and its box remains after the room is removed from the settings.
  if (!box || !(box.seq + box.sent > 0 || name === OPERATOR || (await agent.executeTakeFirst()))) {
    throw new Refusal('not_found', 'There is no box of that name. See: waxbell agent list');
  }
  const head = sealer.signHead(box);
  yield toJsonLine({ keys: sealer.jwks, head });
  for await (const letter of iterateLetters(db, name, box.seq)) yield toJsonLine(toSealedLetter(letter));
}

/** Escapes three characters that JSON allows unescaped, but that some line readers treat as line breaks. */
export function toJsonLine(record: object): string {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(record).replace(/[\u0085\u2028\u2029]/g, escaped)}\n`;
}
