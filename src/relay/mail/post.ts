// The gate's transaction. Letters are judged one by one, each as if those before it were stored, and
// then written together. A refused letter changes nothing, so the others need not know of it.

import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Tx } from '../../platform/store/store.ts';
import { type ActivityEvent, recordActivity } from '../access/activity.ts';
import { RELAY } from '../access/names.ts';
import { newLetterIds, type Posting, sizeOf } from '../boxes/letters.ts';
import { type Fresh, OpenBoxes } from '../boxes/open-boxes.ts';
import { brakedRecipients, checkRoom } from './brakes.ts';
import type { Address, Sender } from './draft.ts';
import { sentAt } from './envelope.ts';
import type { Marks, Receipt } from './idempotency.ts';
import type { Screened } from './leaks.ts';
import { Ledger } from './ledger.ts';
import type { Quota } from './results.ts';

/** Addressed and scanned. */
export interface Letter extends Address, Screened {
  sender: Sender;
  quiet?: boolean;
  marks?: Marks;
}

export type Outcome =
  | { duplicate: false; receipt: Receipt; quota: Quota; stored: Promise<Fresh> }
  | { duplicate: true; receipt: Receipt }
  | Refusal;

export async function post(relay: Relay, tx: Tx, letters: Letter[]): Promise<Outcome[]> {
  const parties = letters.flatMap(({ sender, to, cc }) => [sender.agent, to, ...cc]);
  const boxes = await OpenBoxes.lock(relay, tx, parties);
  const at = relay.clock.now();
  const ledger = await Ledger.open(tx, letters, at);
  const log: ActivityEvent[] = [];
  const newId = newLetterIds();

  async function accept(letter: Letter): Promise<Outcome> {
    const { sender, marks } = letter;
    // The same send may have been on its way twice.
    const earlier = marks && ledger.receiptOfRepeat(marks);
    if (earlier) return { duplicate: true, receipt: earlier };
    await ledger.checkQuota(sender);
    if (sender.agent !== RELAY)
      checkRoom(relay, [letter.to, ...letter.cc].map(boxes.get), sizeOf(letter), at);

    const braked = await brakedRecipients(relay, tx, ledger, letter, at);
    const isQuiet = (name: string) => letter.quiet === true || braked.includes(name);
    const receipt = receiptFor(letter, at, newId, isQuiet);
    const { id, to, thread, redactions } = receipt;
    const copies = receipt.copies?.map(({ id, to }) => ({ id, to }));
    const { agent, keyId: key_id, grantId: grant_id } = sender;
    const posting = { from: agent, key_id, at, content: contentOf(letter, thread) };
    const stored = boxes.append({ id, to, quiet: isQuiet(to), ...posting });
    for (const copy of copies ?? []) boxes.append({ ...copy, quiet: isQuiet(copy.to), ...posting });
    log.push({ event: 'send', agent, key_id, grant_id, letter_id: id, to, copies, thread, redactions });
    return { duplicate: false, receipt, stored, quota: await ledger.enter(sender, receipt, marks) };
  }

  const outcomes: Outcome[] = [];
  for (const letter of letters) outcomes.push(await accept(letter).catch(refusalOnly));
  if (log.length > 0) {
    await ledger.save();
    await recordActivity(tx, at, ...log);
    // Last, since the signatures are being made meanwhile.
    await boxes.save();
  }
  return outcomes;
}

/** Any other failure ends the transaction. */
export function refusalOnly(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  throw error;
}

/** Gives the letter and each copy an id. A thread takes that of its first letter. */
function receiptFor(
  { to, cc, thread, redactions }: Letter,
  at: number,
  newId: () => string,
  isQuiet: (recipient: string) => boolean,
): Receipt {
  const copyFor = (name: string) => ({ id: newId(), to: name, quiet: isQuiet(name) || undefined });
  const { id, quiet } = copyFor(to);
  const copies = someOrNone(cc.map(copyFor));
  return { id, to, thread: thread ?? id, sent_at: sentAt(at), copies, redactions, quiet };
}

function contentOf(
  { sender, to, cc, subject, body, in_reply_to, redactions }: Letter,
  thread: string,
): Posting['content'] {
  const redacted = redactions ? true : undefined;
  return { to, cc: someOrNone(cc), author: sender.author, subject, body, thread, in_reply_to, redacted };
}

function someOrNone<T>(items: T[]): T[] | undefined {
  return items.length > 0 ? items : undefined;
}
