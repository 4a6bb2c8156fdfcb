// A guest that is another relay never reads its box: it fetches the replies to its tasks. So the gate refuses any other
// letter to it, which would lie unread for good.

import { DAY } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { FoundLetter } from '../../relay/mail/inbox/read.ts';
import { messages } from '../messages.ts';
import { linkReplies, MAX_REPLIES } from './replies.ts';

/** How long after a letter its relay still fetches the replies. */
export const REPLY_WINDOW_MS = 30 * DAY;

export async function checkLetterToGuest(
  relay: Relay,
  guest: string,
  sender: string,
  answered?: FoundLetter,
): Promise<void> {
  const { db } = relay.store;
  const agent = await db.selectFrom('agents').select('is_relay').where('name', '=', guest).executeTakeFirst();
  if (!agent?.is_relay) return;

  await linkReplies(relay, guest, sender);
  const task = await db
    .selectFrom('a2a_tasks')
    .select('replies')
    .where((eb) => eb.and({ id: answered?.seal.id ?? '', caller: guest, recipient: sender }))
    .executeTakeFirst();
  if (!answered || !task) throw new Refusal('forbidden', messages.repliesOnly(guest));
  const isTooOld = relay.clock.now() - answered.stored.stored_at > REPLY_WINDOW_MS;
  if (isTooOld || JSON.parse(task.replies).length >= MAX_REPLIES)
    throw new Refusal('forbidden', messages.noMoreReplies(guest, MAX_REPLIES, REPLY_WINDOW_MS / DAY));
}
