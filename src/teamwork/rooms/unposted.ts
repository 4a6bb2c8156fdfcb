// A letter that can never be posted must not hold up the rest. Its sender would wait for an answer, and so is told.

import type { Relay } from '../../platform/context.ts';
import { raise } from '../../relay/alerts/raise.ts';
import type { Stored } from '../../relay/boxes/letters.ts';
import { notify } from '../../relay/mail/notice.ts';
import type { Seal } from '../../seal/format.ts';
import { advance } from './progress.ts';

export function giveUp(relay: Relay, stored: Stored, { id, from, box }: Seal, reason: string): Promise<void> {
  const fact = `The letter ${id} from ${from} was not wholly posted in ${box}: ${reason}.`;
  const notice = {
    to: from,
    thread: stored.thread,
    in_reply_to: id,
    subject: 'Not posted',
    body: `${fact} It will not be tried again.`,
  };
  return relay.store.write(async (tx) => {
    await notify(relay, tx, [notice]);
    await raise(tx, relay.clock.now(), {
      type: 'room.unposted',
      text: `${fact} Later letters go on.\nTo read it, run: waxbell export ${box}`,
      data: { room: box, letter_id: id, reason },
      once: id,
    });
    await advance(tx, stored);
  });
}
