// What an accepted letter becomes: the receipt that its sender gets, and the content that is sealed.

import type { LetterToSeal } from '../../boxes/letters.ts';
import { formatSentAt } from '../inbox/envelope.ts';
import type { PreparedLetter } from './gate.ts';
import type { SendReceipt } from './ledger.ts';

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

export function toContent(
  { sender, to, cc, subject, body, in_reply_to, redactions, forwarded, attachments }: PreparedLetter,
  thread: string,
): LetterToSeal['content'] {
  return {
    to,
    cc: undefinedIfEmpty(cc),
    author: sender.author,
    subject,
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
