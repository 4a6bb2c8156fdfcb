// A letter as its sender wrote it, and whom it is for.

import type { z } from 'zod';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import { splitAtCommas } from '../../platform/tools/arguments.ts';
import type { Caller } from '../../platform/tools/tool.ts';
import { normalizeName } from '../access/names.ts';
import { findLetter } from './find.ts';
import { checkRecipients } from './recipients.ts';
import { MAX_RECIPIENTS, type sendLetter } from './tools.ts';

export type Draft = z.output<typeof sendLetter.input>;

/** An agent, by its key; or a party that has none, such as the owner. */
export interface Sender extends Pick<Caller, 'agent' | 'grantId' | 'sendsPerHour'> {
  keyId?: string;
  /** Who wrote the letter, where the sender stands for several people. */
  author?: string;
}

export interface Address {
  to: string;
  cc: string[];
  /** Both are set for a reply. */
  thread?: string;
  in_reply_to?: string;
}

export async function address(relay: Relay, sender: string, draft: Draft): Promise<Address> {
  const answered =
    draft.in_reply_to === undefined ? undefined : await findLetter(relay, sender, draft.in_reply_to);
  // An answer to one's own letter follows it to the same recipient.
  const other = answered && (answered.seal.from === sender ? answered.seal.box : answered.seal.from);
  const to = draft.to === undefined ? other : normalizeName(draft.to);
  if (to === undefined)
    throw new Refusal(
      'invalid_argument',
      'to is required unless in_reply_to is given. get_status lists the names.',
    );

  const named = splitAtCommas('cc', draft.cc ?? [], MAX_RECIPIENTS).map(normalizeName);
  const cc = [...new Set(named)].filter((name) => name !== '' && name !== to);
  if (cc.length >= MAX_RECIPIENTS) {
    const message = `A letter can have at most ${MAX_RECIPIENTS} recipients. Name fewer in cc.`;
    throw new Refusal('too_large', message, { limit: MAX_RECIPIENTS });
  }
  await checkRecipients(relay, sender, to, cc);
  return {
    to,
    cc,
    thread: answered && (answered.content?.thread ?? answered.stored.thread),
    in_reply_to: answered?.seal.id,
  };
}
