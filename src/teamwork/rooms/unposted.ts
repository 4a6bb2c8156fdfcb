// A letter that can never be posted must not hold up the rest. Its sender would wait for an answer, and so is told.

import type { Relay } from '../../platform/context.ts';
import { raise } from '../../relay/alerts/raise.ts';
import type { StoredLetter } from '../../relay/boxes/letters.ts';
import { sendNotices } from '../../relay/mail/send/notices.ts';
import type { Seal } from '../../seal/format.ts';
import { advance } from './progress.ts';

export function giveUp(
  relay: Relay,
  stored: StoredLetter,
  { id, from, box }: Seal,
  reason: string,
): Promise<void> {
  const fact = `The letter ${id} from ${from} was not wholly posted in ${box}: ${reason}.`;
  const notice = {
    to: from,
    thread: stored.thread,
    in_reply_to: id,
    subject: 'Not posted',
    body: `${fact} It will not be tried again.`,
  };
  return relay.store.write(async (tx) => {
    await sendNotices(relay, tx, [notice]);
    await raise(tx, relay.clock.now(), {
      type: 'room.unposted',
      text: `${fact} Later letters go on.\nTo read it, run: waxbell export ${box}`,
      data: { room: box, letter_id: id, reason },
      once: id,
    });
    await advance(tx, stored);
  });
}
