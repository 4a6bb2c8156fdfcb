// What an accepted letter becomes: the receipt that its sender gets, and the content that is sealed.

import type { Relay } from '../../../platform/context.ts';
import type { LetterToSeal } from '../../boxes/letters.ts';
import { mayHaveFiles } from '../files/send/sources.ts';
import { formatSentAt } from '../inbox/envelope.ts';
import { findLetter, toProof } from '../inbox/read.ts';
import type { SendResult } from '../results.ts';
import { type Draft, loadRecipientWakeModes, type Sender } from './address.ts';
import type { PreparedLetter } from './gate.ts';
import type { SendReceipt } from './ledger.ts';
import { readQuotaUsage, toQuota } from './limits.ts';

/** Gives the letter and each copy an id. A new thread takes the id of its first letter. */
export function createReceipt(
  { to, cc, thread, not_copied = [], redactions }: PreparedLetter,
  at: number,
  newId: () => string,
  isQuiet: (recipient: string) => boolean,
): SendReceipt {
  const copyFor = (name: string) => ({ id: newId(), to: name, quiet: isQuiet(name) || undefined });
  const { id, quiet } = copyFor(to);
  return {
    id,
    to,
    thread: thread ?? id,
    sent_at: formatSentAt(at),
    copies: undefinedIfEmpty(cc.map(copyFor)),
    not_copied: undefinedIfEmpty(not_copied),
    redactions,
    quiet,
  };
}

/** What a retry gets: the first try's receipt, with the present quota. */
export async function resultOfRepeat(
  relay: Relay,
  sender: Sender,
  receipt: SendReceipt,
  draft: Draft,
): Promise<SendResult> {
  const sent =
    draft.proof || mayHaveFiles(draft) ? await findLetter(relay, sender.agent, receipt.id) : undefined;
  return {
    ...receipt,
    attachments: sent?.content?.attachments,
    wake: (await loadRecipientWakeModes(relay))(receipt.to),
    quota: toQuota(await readQuotaUsage(relay.store.db, sender, relay.clock.now())),
    duplicate: true,
    proof: sent && draft.proof ? toProof(sent.stored) : undefined,
  };
}

export function toContent(letter: PreparedLetter, thread: string): LetterToSeal['content'] {
  const { sender, to, cc, redactions, subject, subject_of, body, in_reply_to, forwarded, attachments } =
    letter;
  return {
    to,
    cc: undefinedIfEmpty(cc),
    author: sender.author,
    subject,
    subject_of,
    body,
    thread,
    in_reply_to,
    redacted: redactions ? true : undefined,
    forwarded,
    attachments,
  };
}

function undefinedIfEmpty<T>(items: T[]): T[] | undefined {
  return items.length > 0 ? items : undefined;
}
