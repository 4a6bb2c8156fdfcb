// Links a message in a channel to its letter, so that a reply reaches the right agent. Each row has a MAC,
// so that someone who can write to the database cannot redirect an answer to another agent.

import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Db, Tx } from '../../platform/store/store.ts';
import { type FoundLetter, findLetter } from '../../relay/mail/inbox/read.ts';

export async function linkMessage(
  { identity, clock }: Relay,
  { db }: Tx,
  message_id: string,
  { id: letter_id, box }: { id: string; box: string },
): Promise<void> {
  const mac = identity.mac('room message', message_id, letter_id);
  await db
    .insertInto('room_messages')
    .values({ message_id, letter_id, box, mac, at: clock.now() })
    .onConflict((conflict) => conflict.column('message_id').doNothing())
    .execute();
}

export async function isMessageLinked(db: Db, messageId: string): Promise<boolean> {
  return Boolean(
    await db.selectFrom('room_messages').select('at').where('message_id', '=', messageId).executeTakeFirst(),
  );
}

/** Undefined if the message has no valid link, or if the letter fails its seal. */
export async function findLinkedLetter(relay: Relay, messageId: string): Promise<FoundLetter | undefined> {
  const row = await relay.store.db
    .selectFrom('room_messages')
    .selectAll()
    .where('message_id', '=', messageId)
    .executeTakeFirst();
  if (!row || !relay.identity.verifyMac(row.mac, 'room message', messageId, row.letter_id)) return undefined;
  return findLetter(relay, row.box, row.letter_id).catch((error) => {
    if (error instanceof Refusal) return undefined;
    throw error;
  });
}
