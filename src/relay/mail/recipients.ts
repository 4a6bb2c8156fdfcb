// Who can be written to: the agents that can read mail, the owner, and whomever a feature offers.

import { sql } from 'kysely';
import type { Recipient } from '../../feature.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import { prepared } from '../../platform/store/prepared.ts';
import { shared, thisTick } from '../../platform/store/shared.ts';
import type { Db } from '../../platform/store/store.ts';
import { isName, OPERATOR } from '../access/names.ts';
import { wakes as bellWakes, type Wake } from '../doorbell/wake.ts';

declare module '../../platform/context.ts' {
  interface Relay {
    /** The recipients that features add. */
    offered(): Promise<Recipient[]>;
  }
}

const readerNamed = shared(
  thisTick,
  prepared((db, name: string) => mailReaders(db).where('name', '=', name)),
);

/** Everyone but the sender, the owner last. */
export async function recipientsFor(
  { store, offered }: Relay,
  sender: string,
): Promise<{ name: string; description?: string }[]> {
  const agents = await mailReaders(store.db).select('description').orderBy('name').execute();
  const others = [...agents, ...(await offered())].filter(({ name }) => name !== sender);
  const described = others.map(({ name, description }) => ({ name, description: description ?? undefined }));
  return [...described, { name: OPERATOR, description: 'Your owner, a person.' }];
}

export async function checkRecipients(
  directory: Relay,
  sender: string,
  to: string,
  cc: string[],
): Promise<void> {
  const names = [to, ...cc];
  const found: { name: string }[] = names.every(isName) ? [] : [...(await directory.offered())];
  for (const name of names.filter(isName)) found.push(...(await readerNamed(directory.store.db, name)));
  const known = (name: string) => name === OPERATOR || found.some((each) => each.name === name);
  if (names.every(known)) return;

  const recipients = (await recipientsFor(directory, sender)).map(({ name }) => name);
  const message = `${known(to) ? 'A name in cc' : 'The name in to'} is not a recipient here: it is unknown, disabled, or has no mail tools. Nothing was sent. Use names from recipients.`;
  throw new Refusal('unknown_recipient', message, { recipients });
}

/** How each recipient learns of its mail. */
export async function wakes(directory: Relay): Promise<(recipient: string) => Wake> {
  const [offered, byBell] = [await directory.offered(), await bellWakes(directory)];
  return (recipient) => offered.find(({ name }) => name === recipient)?.wake ?? byBell(recipient);
}

/** The agents that are enabled and have the toolset `mail`. A letter to any other would never be read. */
export function mailReaders(db: Db) {
  return db
    .selectFrom('agents')
    .select('name')
    .where('disabled_at', 'is', null)
    .where(sql<boolean>`',' || toolsets || ',' like '%,mail,%'`);
}
