// Each recipient of a send has its own copy, with its own id. This finds a letter's other copies.

import type { Relay } from '../../../platform/context.ts';
import type { Db } from '../../../platform/store/store.ts';
import { openLetter, parseLetterId } from '../../boxes/letters.ts';
import { selectOneCopyOfEachSend } from './folders.ts';
import type { FoundLetter } from './read.ts';

/** `id` if the reader can open that letter, or else the id of its own copy, if it has one. */
export async function findReadableId(db: Db, reader: string, id: string): Promise<string | undefined> {
  const letter = await db
    .selectFrom('letters')
    .select(['box', 'sender', 'thread', 'thread_seq', 'pruned'])
    .where('id', '=', id)
    .executeTakeFirst();
  if (!letter) return undefined;
  if (letter.pruned === null && [letter.box, letter.sender].includes(reader)) return id;
  const copy = await selectOneCopyOfEachSend(db, reader)
    .select('id')
    .where('thread', '=', letter.thread)
    .where('thread_seq', '=', letter.thread_seq)
    .where('pruned', 'is', null)
    .executeTakeFirst();
  return copy && parseLetterId(String(copy.id));
}

/** A letter's sender, and then its recipients. Those of a pruned letter are read from the seals of its copies. */
export async function listParties(relay: Relay, { stored, seal, content }: FoundLetter): Promise<string[]> {
  if (content) return [seal.from, content.to, ...(content.cc ?? [])];
  const copies = await relay.store.db
    .selectFrom('letters')
    .selectAll()
    .where('thread', '=', stored.thread)
    .where('thread_seq', '=', stored.thread_seq)
    .orderBy('sent_seq')
    .execute();
  const boxes = copies
    .map((copy) => openLetter(relay, copy).seal)
    .flatMap((other) => (other?.from === seal.from && other.iat === seal.iat ? other.box : []));
  return [seal.from, ...boxes];
}
