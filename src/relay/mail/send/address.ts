// Decides who gets a letter, from `to`, `cc` and `reply_all`.

import type { z } from 'zod';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { Message } from '../../../platform/messages.ts';
import { splitAtCommas } from '../../../platform/tools/arguments.ts';
import type { Caller } from '../../../platform/tools/tool.ts';
import type { ForwardedLetter } from '../../../seal/format.ts';
import { normalizeName, RELAY } from '../../access/names.ts';
import { accepts, type Party } from '../../access/restrictions.ts';
import { forwardedLetters } from '../../boxes/text.ts';
import { loadWakeModes, type WakeMode } from '../../doorbell/wake.ts';
import type { FileDrafts } from '../files/send/sources.ts';
import { listParties } from '../inbox/copies.ts';
import type { FoundLetter } from '../inbox/read.ts';
import { MAX_RECIPIENTS, type sendLetter } from '../tools.ts';
import { checkNamesShown, checkNotOnlyToItself } from './guests.ts';
import { findReachable, listRecipients } from './recipients.ts';

declare module '../../../platform/context.ts' {
  interface Relay {
    /** Provided by A2A: refuses a letter that a guest would never fetch. */
    checkLetterToGuest?(guest: string, sender: string, answered?: FoundLetter): Promise<void>;
  }
}

export type Draft = Omit<z.output<typeof sendLetter.input>, keyof FileDrafts> & FileDrafts;

/** An agent authenticated by its key, or a party that has no key, such as the owner. */
export interface Sender extends Party, Pick<Caller, 'grantId' | 'sendsPerHour'> {
  keyId?: string;
  /** The person who wrote it, when the sender is shared, such as a room. */
  author?: string;
}

export interface LetterAddress {
  to: string;
  cc: string[];
  /** Who was in the answered letter, and is not in this one. */
  not_copied?: string[];
}

const UNKNOWN_TO_OWNER: Message = {
  en: 'A recipient is unknown, is disabled, has no mail tools, or is a guest whose list lacks operator. Nothing was sent.',
  th: 'มีผู้รับที่ไม่รู้จัก ถูกปิดใช้งาน ไม่มีเครื่องมือจดหมาย หรือเป็นแขกที่ไม่มี operator ในรายชื่อที่คุยด้วยได้ จึงยังไม่ได้ส่ง',
};

/** `addsGuest` says that a reply goes to a guest or a contact who was not in the answered letter. */
export async function resolveAddress(
  relay: Relay,
  sender: Sender,
  draft: Draft,
  { answered, forwarded }: { answered?: FoundLetter; forwarded?: ForwardedLetter },
): Promise<{ address: LetterAddress; addsGuest: boolean }> {
  if (draft.reply_all && !answered)
    throw new Refusal(
      'invalid_argument',
      'reply_all needs in_reply_to. Nothing was sent. Add it, or use cc.',
    );
  const parties = new Set(answered && (await listParties(relay, answered)));
  const others = [...parties].filter((name) => name !== sender.agent && name !== RELAY);
  // The sender did not name these, so one that can no longer be written to is left out, and does not stop the letter.
  const group = draft.reply_all ? (await findReachable(relay, sender, others)).map(({ agent }) => agent) : [];

  const to =
    draft.to === undefined
      ? answered && defaultRecipient(sender.agent, answered, group)
      : normalizeName(draft.to);
  if (to === undefined)
    throw new Refusal(
      'invalid_argument',
      'to is required unless in_reply_to is given. get_status lists the names.',
    );

  const named = splitAtCommas('cc', draft.cc ?? [], MAX_RECIPIENTS).map(normalizeName);
  const cc = [...new Set([...group, ...named])].filter((name) => name !== '' && name !== to);
  if (cc.length >= MAX_RECIPIENTS) {
    const message = `A letter can have at most ${MAX_RECIPIENTS} recipients. Name fewer in cc.`;
    throw new Refusal('too_large', message, { limit: MAX_RECIPIENTS });
  }
  const recipients = await requireRecipients(relay, sender, to, cc);
  checkNotOnlyToItself(sender, recipients);
  checkNamesShown(recipients, forwardedLetters({ forwarded }));
  for (const { agent, guest } of recipients)
    if (guest) await relay.checkLetterToGuest?.(agent, sender.agent, answered);
  const left = others.filter((name) => name !== to && !cc.includes(name));
  // A guest's list may have been narrowed since the letter that it answers.
  const not_copied = sender.guest ? left.filter((name) => accepts(sender, name)) : left;
  const addsGuest =
    answered !== undefined && recipients.some(({ agent, guest }) => guest && !parties.has(agent));
  return { address: { to, cc, not_copied }, addsGuest };
}

/** A letter's sender, or the recipient of one's own letter. If that party has left the group, the next one. */
function defaultRecipient(sender: string, { seal }: FoundLetter, group: string[]): string {
  const party = seal.from === sender ? seal.box : seal.from;
  return group.includes(party) ? party : (group[0] ?? party);
}

/** Says the same of every name that cannot be written to, so that it does not tell which ones exist. */
async function requireRecipients(relay: Relay, sender: Sender, to: string, cc: string[]): Promise<Party[]> {
  const found = await findReachable(relay, sender, [to, ...cc]);
  if (found.length === 1 + cc.length) return found;

  const recipients = (await listRecipients(relay, sender)).map(({ name }) => name);
  const message = `${found[0]?.agent === to ? 'A name in cc' : 'The name in to'} is not a recipient here: it is unknown, disabled, or has no mail tools. Nothing was sent. Use names from recipients.`;
  throw new Refusal('unknown_recipient', message, { recipients }).withOwnerMessage(UNKNOWN_TO_OWNER);
}

/** How each recipient learns of its mail. */
export async function loadRecipientWakeModes(relay: Relay): Promise<(recipient: string) => WakeMode> {
  const [featureRecipients, agentWakeModeOf] = [await relay.featureRecipients(), await loadWakeModes(relay)];
  return (recipient) =>
    featureRecipients.find(({ name }) => name === recipient)?.wake ?? agentWakeModeOf(recipient);
}
