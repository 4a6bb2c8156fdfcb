// Decides who gets a letter, from `to`, `cc` and `reply_all`. Each recipient is an agent that can read mail, the owner,
// or a feature's recipient such as a room.

import { sql } from 'kysely';
import type { z } from 'zod';
import type { Recipient } from '../../../feature.ts';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { coalesce, nextTick } from '../../../platform/store/coalesce.ts';
import { preparedQuery } from '../../../platform/store/prepared.ts';
import type { Db } from '../../../platform/store/store.ts';
import { splitAtCommas } from '../../../platform/tools/arguments.ts';
import type { Caller } from '../../../platform/tools/tool.ts';
import { isName, normalizeName, OPERATOR, RELAY } from '../../access/names.ts';
import { loadWakeModes, type WakeMode } from '../../doorbell/wake.ts';
import type { FileDrafts } from '../files/send/sources.ts';
import { listParties } from '../inbox/copies.ts';
import type { FoundLetter } from '../inbox/read.ts';
import { MAX_RECIPIENTS, type sendLetter } from '../tools.ts';

export type Draft = Omit<z.output<typeof sendLetter.input>, keyof FileDrafts> & FileDrafts;

/** An agent authenticated by its key, or a party that has no key, such as the owner. */
export interface Sender extends Pick<Caller, 'agent' | 'grantId' | 'sendsPerHour'> {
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

export async function resolveAddress(
  relay: Relay,
  sender: string,
  draft: Draft,
  answered: FoundLetter | undefined,
): Promise<LetterAddress> {
  if (draft.reply_all && !answered)
    throw new Refusal(
      'invalid_argument',
      'reply_all needs in_reply_to. Nothing was sent. Add it, or use cc.',
    );
  const parties = new Set(answered && (await listParties(relay, answered)));
  const others = [...parties].filter((name) => name !== sender && name !== RELAY);
  // The sender did not name these, so one that can no longer be written to is left out, and does not stop the letter.
  const group = draft.reply_all ? await filterRecipients(relay, others) : [];

  const to =
    draft.to === undefined ? answered && defaultRecipient(sender, answered, group) : normalizeName(draft.to);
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
  await checkRecipients(relay, sender, to, cc);
  return { to, cc, not_copied: others.filter((name) => name !== to && !cc.includes(name)) };
}

/** A letter's sender, or the recipient of one's own letter. If that party has left the group, the next one. */
function defaultRecipient(sender: string, { seal }: FoundLetter, group: string[]): string {
  const party = seal.from === sender ? seal.box : seal.from;
  return group.includes(party) ? party : (group[0] ?? party);
}

declare module '../../../platform/context.ts' {
  interface Relay {
    /** The recipients that features add. */
    featureRecipients(): Promise<Recipient[]>;
  }
}

const findMailReader = coalesce(
  nextTick,
  preparedQuery((db, name: string) => selectMailReaders(db).where('name', '=', name)),
);

/** Every recipient except `sender`, with the owner last. */
export async function listRecipients(
  { store, featureRecipients }: Relay,
  sender: string,
): Promise<{ name: string; description?: string }[]> {
  const agents = await selectMailReaders(store.db).select('description').orderBy('name').execute();
  const others = [...agents, ...(await featureRecipients())].filter(({ name }) => name !== sender);
  const described = others.map(({ name, description }) => ({ name, description: description ?? undefined }));
  return [...described, { name: OPERATOR, description: 'Your owner, a person.' }];
}

/** The names that can be written to. */
async function filterRecipients(relay: Relay, names: string[]): Promise<string[]> {
  const found: { name: string }[] = names.every(isName) ? [] : [...(await relay.featureRecipients())];
  for (const name of names.filter(isName)) found.push(...(await findMailReader(relay.store.db, name)));
  return names.filter((name) => name === OPERATOR || found.some((each) => each.name === name));
}

async function checkRecipients(relay: Relay, sender: string, to: string, cc: string[]): Promise<void> {
  const known = await filterRecipients(relay, [to, ...cc]);
  if (known.length === 1 + cc.length) return;

  const recipients = (await listRecipients(relay, sender)).map(({ name }) => name);
  const message = `${known.includes(to) ? 'A name in cc' : 'The name in to'} is not a recipient here: it is unknown, disabled, or has no mail tools. Nothing was sent. Use names from recipients.`;
  throw new Refusal('unknown_recipient', message, { recipients });
}

/** How each recipient learns of its mail. */
export async function loadRecipientWakeModes(relay: Relay): Promise<(recipient: string) => WakeMode> {
  const [featureRecipients, agentWakeModeOf] = [await relay.featureRecipients(), await loadWakeModes(relay)];
  return (recipient) =>
    featureRecipients.find(({ name }) => name === recipient)?.wake ?? agentWakeModeOf(recipient);
}

/** The agents that are enabled and have the toolset `mail`. A letter to any other would never be read. */
export function selectMailReaders(db: Db) {
  return db
    .selectFrom('agents')
    .select('name')
    .where('disabled_at', 'is', null)
    .where(sql<boolean>`',' || toolsets || ',' like '%,mail,%'`);
}
