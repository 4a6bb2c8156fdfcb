// The one door. Whichever way a letter comes: the key names the sender, the text is scanned, the quota
// is counted, the letter is sealed and stored, and only then is it acknowledged.
//
// `admit` does all that needs no lock, and `post` the rest. A letter is accepted at the instant when
// `post`'s transaction commits. Before that nothing of it is stored, and after that nothing can fail.

import type { Context, Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import { grouped } from '../../platform/store/groups.ts';
import { raiseAlone } from '../alerts/raise.ts';
import { sizeOf } from '../boxes/letters.ts';
import type { Wake } from '../doorbell/wake.ts';
import { BoxFull } from './brakes.ts';
import { address, type Draft, type Sender } from './draft.ts';
import { findLetter } from './find.ts';
import { earlierSends, type Marks, marksOf, type Receipt, receiptOfRepeat } from './idempotency.ts';
import { LARGE_TEXT_BYTES, screen } from './leaks.ts';
import { type Letter, type Outcome, post } from './post.ts';
import { checkQuota, shown, usageOf } from './quota.ts';
import { proofOf } from './read.ts';
import { wakes } from './recipients.ts';
import type { SendResult } from './results.ts';

/** Posts a letter in one transaction with the others that are on their way. */
export type Mailbag = (letter: Letter) => Promise<{ outcome: Outcome; wakeOf(agent: string): Wake }>;

const BAG_BYTES = 2 * 1024 * 1024;
/** What a copy weighs besides its text, so that a bag of short letters has a limit too. */
const COPY_BYTES = 8 * 1024;

export function mailbag(relay: Relay): Mailbag {
  return grouped({
    capacity: BAG_BYTES,
    weigh: (letter) => (1 + letter.cc.length) * (COPY_BYTES + letter.body.length),
    async run(letters) {
      const wakeOf = await wakes(relay);
      const outcomes = await relay.store.write((tx) => post(relay, tx, letters));
      return outcomes.map((outcome) => ({ outcome, wakeOf }));
    },
  });
}

export async function send(relay: Relay, sender: Sender, draft: Draft): Promise<SendResult> {
  // A repeat is looked for first, so that it succeeds even where a new letter would not.
  const marks = marksOf(relay.identity, sender.agent, draft);
  const earlier =
    marks && receiptOfRepeat(await earlierSends(relay.store.db, [marks], relay.clock.now()), marks);
  if (earlier) return repeated(relay, sender, earlier, draft);

  // A small letter costs less to scan than this query does.
  if (sizeOf(draft) > LARGE_TEXT_BYTES) await checkQuotaEarly(relay, sender, marks);
  const { outcome, wakeOf } = await relay.mailbag({ ...(await admit(relay, sender, draft)), marks });
  if (outcome instanceof BoxFull) await raiseAlone(relay, outcome.alert);
  if (outcome instanceof Refusal) throw outcome;
  if (outcome.duplicate) return repeated(relay, sender, outcome.receipt, draft);
  const { receipt, quota, stored } = outcome;
  return {
    ...receipt,
    wake: wakeOf(receipt.to),
    quota,
    proof: draft.proof ? proofOf(await stored) : undefined,
  };
}

/** Refuses a sender whose quota is spent before its text is scanned. Only the transaction's count is exact. */
export async function checkQuotaEarly(
  { store, clock }: Context,
  sender: Sender,
  marks?: Marks,
): Promise<void> {
  const usage = await usageOf(store.db, sender, clock.now());
  if (usage.used < usage.limit) return;
  // The last send may have gone to this very letter, if it was on its way twice.
  const isRepeat = marks && (await earlierSends(store.db, [marks], clock.now())).size > 0;
  if (!isRepeat) checkQuota(usage, clock.now());
}

/** The letter as `post` takes it. A caller with a transaction of its own calls the two itself. */
export async function admit(relay: Relay, sender: Sender, draft: Draft): Promise<Letter> {
  const addressed = await address(relay, sender.agent, draft);
  await relay.floods.scannedBytes(sender.keyId ?? sender.agent, sizeOf(draft));
  return { sender, ...addressed, ...(await screen(relay, draft, sender.agent)), quiet: draft.quiet };
}

async function repeated(relay: Relay, sender: Sender, receipt: Receipt, draft: Draft): Promise<SendResult> {
  return {
    ...receipt,
    wake: (await wakes(relay))(receipt.to),
    quota: shown(await usageOf(relay.store.db, sender, relay.clock.now())),
    duplicate: true,
    proof: draft.proof ? proofOf((await findLetter(relay, sender.agent, receipt.id)).stored) : undefined,
  };
}
