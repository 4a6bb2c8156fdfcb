// Resolves a letter's recipients. Each is an agent that can read mail, the owner, or a feature's recipient such as a room.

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
import { isName, normalizeName, OPERATOR } from '../../access/names.ts';
import { loadWakeModes, type WakeMode } from '../../doorbell/wake.ts';
import { findLetter } from '../inbox/read.ts';
import { MAX_RECIPIENTS, type sendLetter } from '../tools.ts';

export type Draft = z.output<typeof sendLetter.input>;

/** An agent authenticated by its key, or a party that has no key, such as the owner. */
export interface Sender extends Pick<Caller, 'agent' | 'grantId' | 'sendsPerHour'> {
  keyId?: string;
  /** The person who wrote it, when the sender is shared, such as a room. */
  author?: string;
}

export interface LetterAddress {
  to: string;
  cc: string[];
  /** Both are set for a reply. */
  thread?: string;
  in_reply_to?: string;
}

export async function resolveAddress(relay: Relay, sender: string, draft: Draft): Promise<LetterAddress> {
  const answered =
    draft.in_reply_to === undefined ? undefined : await findLetter(relay, sender, draft.in_reply_to);
  // A reply to one's own letter goes to that letter's recipient.
  const defaultTo = answered && (answered.seal.from === sender ? answered.seal.box : answered.seal.from);
  const to = draft.to === undefined ? defaultTo : normalizeName(draft.to);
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

async function checkRecipients(relay: Relay, sender: string, to: string, cc: string[]): Promise<void> {
  const names = [to, ...cc];
  const found: { name: string }[] = names.every(isName) ? [] : [...(await relay.featureRecipients())];
  for (const name of names.filter(isName)) found.push(...(await findMailReader(relay.store.db, name)));
  const known = (name: string) => name === OPERATOR || found.some((each) => each.name === name);
  if (names.every(known)) return;

  const recipients = (await listRecipients(relay, sender)).map(({ name }) => name);
  const message = `${known(to) ? 'A name in cc' : 'The name in to'} is not a recipient here: it is unknown, disabled, or has no mail tools. Nothing was sent. Use names from recipients.`;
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
