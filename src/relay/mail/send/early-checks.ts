// Limits that are checked before costly work, without a lock. The letter's transaction checks them again, exactly.

import type { Context, Relay } from '../../../platform/context.ts';
import type { IdempotencyHashes } from '../../../platform/idempotency.ts';
import { readBox } from '../../boxes/counters.ts';
import { bytesInBox } from '../../boxes/letters.ts';
import type { Sender } from './address.ts';
import type { PreparedLetter } from './gate.ts';
import { checkGuestShare } from './guests.ts';
import { findEarlierSends } from './ledger.ts';
import { checkBoxCapacity, checkQuota, readQuotaUsage } from './limits.ts';

/** Refuses a sender whose quota is spent before its text is scanned. */
export async function checkQuotaEarly(
  { store, clock }: Context,
  sender: Sender,
  hashes?: IdempotencyHashes,
): Promise<void> {
  const usage = await readQuotaUsage(store.db, sender, clock.now());
  if (usage.used < usage.limit) return;
  // The send that spent the quota may have been an earlier try of this request.
  const isRepeat = hashes && (await findEarlierSends(store.db, [hashes], clock.now())).size > 0;
  if (!isRepeat) checkQuota(usage, clock.now());
}

/** Refuses a letter that has no room before its files are written. */
export async function checkCapacityEarly(relay: Relay, letter: PreparedLetter): Promise<void> {
  const { store, clock } = relay;
  const [{ sender }, bytes, now] = [letter, bytesInBox(letter), clock.now()];
  const boxes = await Promise.all([letter.to, ...letter.cc].map((name) => readBox(store.db, name)));
  checkBoxCapacity(relay, boxes, bytes, now);
  if (sender.guest) await checkGuestShare(relay, store, { guest: sender.agent, boxes, bytes, now });
}
