// Whom a sender can write to: agents that can read mail, the owner, and features' recipients such as rooms. If either
// side has a list that lacks the other, the recipient does not exist for that sender.

import { sql } from 'kysely';
import type { Recipient } from '../../../feature.ts';
import type { Context, Relay } from '../../../platform/context.ts';
import { coalesce, nextTick } from '../../../platform/store/coalesce.ts';
import { preparedQuery } from '../../../platform/store/prepared.ts';
import type { Db, Tables } from '../../../platform/store/store.ts';
import { rightsInForce } from '../../access/allowlist/in-force.ts';
import { isName, OPERATOR, ROOM_PREFIX } from '../../access/names.ts';
import { accepts, canTalk, hasExpired, type Party, toParty } from '../../access/restrictions.ts';

declare module '../../../platform/context.ts' {
  interface Relay {
    /** The recipients that features add. */
    featureRecipients(): Promise<Recipient[]>;
  }
}

/** What a sender is shown of a recipient. */
export interface ListedRecipient {
  name: string;
  description?: string;
  guest?: true;
}

type DescribedParty = Party & { description?: string };

const selectMailReader = preparedQuery((db, name: string) => selectMailReaders(db).where('name', '=', name));

const findMailReader = coalesce(nextTick, async (context: Context, name) =>
  toUnexpiredParties(context, await selectMailReader(context.store.db, name)),
);

/** Those of `names` that the sender can write to, in the same order. */
export async function findReachable(relay: Relay, sender: Party, names: string[]): Promise<Party[]> {
  const found: Party[] = [{ agent: OPERATOR }];
  const find = (name: string) => found.find(({ agent }) => agent === name);
  for (const name of names)
    if (isName(name) && !find(name)) found.push(...(await findMailReader(relay, name)));
  if (!names.every(find)) found.push(...(await featureParties(relay)));
  return names.flatMap((name) => find(name) ?? []).filter((party) => canTalk(sender, party));
}

/** Everyone else whom the sender can write to, with the owner last. */
export async function listRecipients(relay: Relay, sender: Party): Promise<ListedRecipient[]> {
  const agents = toUnexpiredParties(relay, await selectMailReaders(relay.store.db).orderBy('name').execute());
  const description = sender.guest ? "This relay's owner, a person, and not yours." : 'Your owner, a person.';
  const all: DescribedParty[] = [
    ...agents,
    ...(await featureParties(relay)),
    { agent: OPERATOR, description },
  ];
  const others = all.filter(({ agent }) => agent !== sender.agent || agent === OPERATOR);
  const reachable = others.filter((party) => canTalk(sender, party));
  const isSafeToShow = sender.guest ? await loadDescriptionFilter(relay, sender, all) : () => true;
  return reachable.map(({ agent, description, guest }) => ({
    name: agent,
    description: description && isSafeToShow(description) ? description : undefined,
    guest: guest || undefined,
  }));
}

/** Undefined if there is none that the sender can write to, whatever the reason. */
export async function findRecipient(
  relay: Relay,
  sender: Party,
  name: string,
): Promise<ListedRecipient | undefined> {
  return (await listRecipients(relay, sender)).find((recipient) => recipient.name === name);
}

/** The owner writes descriptions for their own agents, so one may well mention a name that a guest must not learn. */
async function loadDescriptionFilter(
  { store }: Relay,
  guest: Party,
  parties: Party[],
): Promise<(description: string) => boolean> {
  const agents = await store.db.selectFrom('agents').select('name as agent').execute();
  const hidden = [...agents, ...parties]
    .filter(({ agent }) => agent !== OPERATOR && !accepts(guest, agent))
    .map(({ agent }) => toWords(agent.replace(ROOM_PREFIX, '')));
  return (description) => !hidden.some((name) => toWords(description).includes(name));
}

function toWords(text: string): string {
  return ` ${text.toLowerCase()} `.replace(/[^a-z0-9]+/g, ' ');
}

/** Those of the agents named that can read mail. Takes a transaction's `db` too. */
export async function findMailReaders(context: Context, db: Db, names: string[]): Promise<Party[]> {
  return toUnexpiredParties(context, await selectMailReaders(db).where('name', 'in', names).execute());
}

/** The agents that are enabled and have the toolset `mail`. A letter to any other would never be read. */
export function selectMailReaders(db: Db) {
  return db
    .selectFrom('agents')
    .selectAll()
    .where('disabled_at', 'is', null)
    .where(sql<boolean>`',' || toolsets || ',' like '%,mail,%'`);
}

function toUnexpiredParties(context: Context, rows: Tables['agents'][]): DescribedParty[] {
  return rows.flatMap((row) => {
    const rights = rightsInForce(context, row);
    if (hasExpired(rights, context.clock.now())) return [];
    return { ...toParty(row.name, rights), description: row.description ?? undefined };
  });
}

async function featureParties({ featureRecipients }: Relay): Promise<DescribedParty[]> {
  return (await featureRecipients()).map((recipient) => ({ ...recipient, agent: recipient.name }));
}
