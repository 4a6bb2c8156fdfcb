// Adds a contact from a friend's invitation.

import { z } from 'zod';
import type { Relay } from '../../platform/context.ts';
import { Refusal, UsageError } from '../../platform/errors.ts';
import { isName, NAME_RULE, normalizeName, OPERATOR } from '../../relay/access/names.ts';
import { listRecipients, selectMailReaders } from '../../relay/mail/send/recipients.ts';
import { changeSettings, type SettingsPlan } from '../../relay/settings/change.ts';
import { parseObject } from '../../seal/encoding.ts';
import { messages } from './messages.ts';
import { ContactClient } from './remote/client.ts';
import { ContactError } from './remote/errors.ts';
import { requestContact } from './remote/http.ts';
import { contactSettings, contactsIn, isConfidentialUrl } from './settings.ts';
import { findAgentsNamed } from './status.ts';

export interface AddedContacts {
  contacts: string[];
  talks_to: string[];
  /** When the invitation's key stops working. */
  expires_at?: string;
  /** Set if a contact is saved, and could not be reached yet. */
  warning?: string;
}

const invitation = z.object({
  relay_url: z.string(),
  talks_to: z.array(z.string()).max(100),
  expires_at: z.iso.datetime().optional(),
  key: z
    .string()
    .regex(/^[\w-]+$/)
    .optional(),
});

/**
 * An invitation to several agents makes a contact for each, as NAME-AGENT. A new one from the same friend replaces the
 * token. The link works once, so it is spent only when all else is known to succeed.
 */
export async function addContacts(
  relay: Relay,
  givenName: string,
  url: string,
  talksTo?: string[],
): Promise<AddedContacts> {
  const name = normalizeName(givenName);
  const offer = await openInvitation(relay, url, 'GET');
  const cards = cardsOffered(name, url, offer);
  const names = [...cards.keys()];
  await checkNamesFree(relay, cards);
  const existing = contactsIn(relay.settings).find((contact) => cards.has(contact.name));
  const talks_to = await checkTalksTo(relay, talksTo, existing?.talksTo);

  let key = 'placeholder';
  const plan: SettingsPlan = (draft) => {
    const token = draft.storeSecret(`contact_${name}_key`, key);
    for (const [contact, card] of cards) {
      const path = [contactSettings.key, contact];
      if (draft.get(path) === undefined) draft.set(path, { card, token, talks_to });
      else draft.editEntry(path, 0, { token, ...(talksTo && { talks_to }) });
    }
    return {
      change: 'contact_added',
      title: messages.addedTitle,
      fact: messages.added(names.join(', '), new URL(url).host, talks_to.join(', ')),
      undo: `contact remove ${names[0]}`,
      page: '/',
      data: { contacts: names },
      command: `contact add ${name} URL`,
    };
  };
  await changeSettings(relay, plan, async () => {
    key = (await openInvitation(relay, url, 'POST')).key ?? '';
    if (!key) throw new UsageError('The invitation gave no key. Ask for a new one.');
  });
  return { contacts: names, talks_to, expires_at: offer.expires_at, warning: await pinKeys(relay, names) };
}

async function openInvitation(relay: Relay, url: string, method: 'GET' | 'POST') {
  if (!isConfidentialUrl(url)) throw new UsageError('An invitation is a link that begins with https://.');
  const link = Object.assign(new URL(url), { search: 'as=relay' });
  const request = { method, url: link.href, headers: { accept: 'application/json' } };
  const { status, body } = await requestContact(relay, { card: url }, request, { maxBytes: 64 * 1024 }).catch(
    (error) => {
      throw new Refusal('unavailable', `The invitation could not be opened: ${error.message}.`);
    },
  );
  const offer = status === 200 && invitation.safeParse(parseObject(body.toString())).data;
  if (offer) return offer;
  if (status === 404)
    throw new Refusal(
      'not_found',
      'That invitation has been used, has expired, or is mistyped. Ask for a new one.',
    );
  throw new Refusal('unavailable', `That link did not answer as a waxbell invitation does (HTTP ${status}).`);
}

function cardsOffered(
  name: string,
  url: string,
  { relay_url, talks_to }: z.output<typeof invitation>,
): Map<string, string> {
  // A card's origin is trusted, so the other side must not choose it.
  const { origin } = new URL(url);
  const base = URL.parse(relay_url);
  if (base?.origin !== origin)
    throw new UsageError(
      'The invitation names a relay at another address than its own link. Ask for a new one.',
    );
  const agents = talks_to.filter((agent) => isName(agent) && (agent !== OPERATOR || talks_to.length === 1));
  if (agents.length === 0)
    throw new UsageError('The invitation lets you write to nobody. Ask for a new one.');
  const cardOf = (agent: string) =>
    `${origin}${base.pathname.replace(/\/$/, '')}/a2a/${agent}/.well-known/agent-card.json`;
  return new Map(agents.map((agent) => [agents.length === 1 ? name : `${name}-${agent}`, cardOf(agent)]));
}

async function checkNamesFree({ settings, store }: Relay, cards: Map<string, string>): Promise<void> {
  for (const [name, card] of cards) {
    if (!isName(name)) throw new UsageError(`A contact's name must be ${NAME_RULE}.`);
    if ((await findAgentsNamed(store.db, [name])).length > 0)
      throw new UsageError(
        `An agent or a guest is named ${name}. Choose another name, such as ${name}-relay.`,
      );
    if (contactsIn(settings).some((contact) => contact.name === name && contact.card !== card))
      throw new UsageError(
        `${name} is already a contact at another address. Choose another name, or run: waxbell contact remove ${name}`,
      );
  }
}

/** By default, the owner and their own agents of today. A contact learns only the names in the letters that it is sent. */
async function checkTalksTo(relay: Relay, given?: string[], before?: string[]): Promise<string[]> {
  const agents = await selectMailReaders(relay.store.db).orderBy('name').execute();
  const unknown = given?.find((name) => name !== OPERATOR && !agents.some((agent) => agent.name === name));
  if (unknown) throw new UsageError(`--talks-to names ${unknown}, which is not an agent with mail.`);
  const own = (await listRecipients(relay, { agent: OPERATOR })).filter(
    ({ name, guest }) => !guest && isName(name),
  );
  return given ?? before ?? own.map(({ name }) => name);
}

async function pinKeys(relay: Relay, names: string[]): Promise<string | undefined> {
  try {
    for (const contact of contactsIn(relay.settings).filter(({ name }) => names.includes(name)))
      await new ContactClient(relay, contact).isRelay();
    return undefined;
  } catch (error) {
    if (!(error instanceof ContactError)) throw error;
    return `It is saved, but ${error.message}. Letters to it wait until that changes.`;
  }
}
