// Which letters a send with `mark_read` marks.

import { sql } from 'kysely';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { openLetter } from '../../boxes/letters.ts';
import type { FoundLetter } from '../inbox/read.ts';

/**
 * The ids of the agent's unread letters in the thread, up to `last`, which it received or sent. Later ones stay unread,
 * and so does one whose text is withheld: the agent cannot have dealt with those.
 */
export async function findLettersToMark(
  relay: Relay,
  agent: string,
  last: FoundLetter | undefined,
): Promise<string[]> {
  if (!last)
    throw new Refusal(
      'invalid_argument',
      'mark_read needs in_reply_to or forward. Nothing was sent. Add one, or leave mark_read out.',
    );
  const { stored, seal } = last;
  const letters = relay.store.db.selectFrom('letters');
  const unread = await letters
    .select(['id', 'fetched_at'])
    .where('thread', '=', stored.thread)
    // `|| ''` stops SQLite reading all of the box's unread letters.
    .where(sql`box || ''`, '=', agent)
    .where('read_at', 'is', null)
    .where((eb) =>
      seal.box === agent ? eb('seq', '<=', seal.seq) : eb('thread_seq', '<=', stored.thread_seq),
    )
    .orderBy('seq')
    .execute();

  const isReadable = (id: string) =>
    relay.rateLimits.mainThreadQueue.run(agent, 0, async () => {
      const letter = await letters.selectAll().where('id', '=', id).executeTakeFirst();
      return letter !== undefined && openLetter(relay, letter).state !== 'tampered';
    });
  const ids: string[] = [];
  for (const { id, fetched_at } of unread) if (fetched_at !== null || (await isReadable(id))) ids.push(id);
  return ids;
}
