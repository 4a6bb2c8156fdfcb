// A box as `waxbell export` writes it, and `verify` reads it.

import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import { isBoxName, normalizeName, OPERATOR } from '../access/names.ts';
import { iterateLetters, toJsonLine } from '../boxes/chain.ts';
import { readBox } from '../boxes/counters.ts';
import { toExportedLetter } from './files/read/export.ts';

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
  for await (const letter of iterateLetters(db, name, box.seq))
    yield toJsonLine(await toExportedLetter(db, letter));
}
