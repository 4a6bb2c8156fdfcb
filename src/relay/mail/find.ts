// Fetches a letter for someone who may read it. Its seal is checked every time, and says who may.

import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Content, Seal } from '../../seal/format.ts';
import { raiseAlone } from '../alerts/raise.ts';
import { letterId, open, type Stored } from '../boxes/letters.ts';

export interface Found {
  stored: Stored;
  seal: Seal;
  /** Absent if the letter was pruned. */
  content?: Content;
}

export async function findLetter(relay: Relay, reader: string, written: string): Promise<Found> {
  const id = letterId(written);
  const stored =
    id && (await relay.store.db.selectFrom('letters').selectAll().where('id', '=', id).executeTakeFirst());
  if (!stored) throw notFound();

  const opened = open(relay, stored);
  if (opened.state === 'tampered') await reportTampering(relay, stored);
  // Where not even the seal holds, the columns decide only who is told so.
  const { box, from } = opened.seal ?? { box: stored.box, from: stored.sender };
  if (reader !== box && reader !== from) throw notFound();
  if (opened.state === 'tampered') {
    throw new Refusal(
      'tampered',
      'This letter no longer matches its seal, so its text is withheld. Your owner has been alerted. Ask the sender to send it again.',
    );
  }
  return { stored, ...opened };
}

/** The reader's answer does not hang on the alert: the audit finds the same letter. */
export async function reportTampering(relay: Relay, { id, box, seq }: Stored): Promise<void> {
  await raiseAlone(relay, {
    type: 'letter.tampered',
    text: `Letter ${seq} in the box of ${box} no longer matches its seal, and is withheld. The database was changed outside waxbell.\nTo see the extent, run: waxbell audit`,
    data: { letter_id: id, box, seq },
    once: id,
  }).catch((err) =>
    relay.log.error({ err, box, seq }, 'a letter fails its seal, and no alert could be stored'),
  );
}

function notFound(): Refusal {
  return new Refusal('not_found', 'You have no letter with that id. Take ids from list_inbox.');
}
