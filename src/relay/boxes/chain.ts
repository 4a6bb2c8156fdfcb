// A box's letters from first to last, a page at a time: for an export, and for the audit.

import { setImmediate } from 'node:timers/promises';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Db } from '../../platform/store/store.ts';
import { isBoxName, normalizeName, OPERATOR } from '../access/names.ts';
import { readBox } from './counters.ts';
import { type StoredLetter, toSealedLetter } from './letters.ts';

const PAGE = 100;

/** Letters that arrive meanwhile lie past `last`, and are left out. */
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
    // SQLite answers without leaving the event loop, and requests are waiting on it.
    await setImmediate();
    page = await letters.where('seq', '>', end.seq).execute();
  }
}

/** JSON Lines: the keys and the head, then each letter as it is stored, sound or not. */
export async function* exportBox({ store: { db }, notary }: Relay, written: string): AsyncIterable<string> {
  const name = normalizeName(written);
  const agent = db.selectFrom('agents').select('name').where('name', '=', name);
  const box = isBoxName(name) && (await readBox(db, name));
  // A room is no agent, and its box outlasts its place in the settings.
  if (!box || !(box.seq + box.sent > 0 || name === OPERATOR || (await agent.executeTakeFirst()))) {
    throw new Refusal('not_found', 'There is no box of that name. See: waxbell agent list');
  }
  const head = notary.signHead(box);
  yield toJsonLine({ keys: notary.jwks, head });
  for await (const letter of iterateLetters(db, name, box.seq)) yield toJsonLine(toSealedLetter(letter));
}

/** JSON allows three characters raw that some readers of lines take for a line's end. */
export function toJsonLine(record: object): string {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(record).replace(/[\u0085\u2028\u2029]/g, escaped)}\n`;
}
