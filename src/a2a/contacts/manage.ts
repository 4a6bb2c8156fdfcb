// The owner removes a contact, and lists contacts and the seals of other relays.

import { iso } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import { selectCredentials } from '../../relay/access/credentials/credentials.ts';
import { normalizeName } from '../../relay/access/names.ts';
import { readBox } from '../../relay/boxes/counters.ts';
import { markLettersRead, NEVER_READ } from '../../relay/boxes/letters.ts';
import { changeSettings, type SettingsPlan } from '../../relay/settings/change.ts';
import { readPin } from '../seals/pins.ts';
import { messages, reasons } from './messages.ts';
import { reportUndelivered, SENT_LETTER, tellSenders } from './notices.ts';
import { contactSettings } from './settings.ts';
import { loadStatuses, selectWaiting } from './status.ts';

/** The letters that still wait are given up, so that no later contact of that name gets them. */
export async function removeContact(
  relay: Relay,
  givenName: string,
): Promise<{ contact: string; undelivered: number }> {
  const name = normalizeName(givenName);
  const status = (await loadStatuses(relay)).find(({ contact }) => contact.name === name);
  if (!status)
    throw new Refusal(
      'not_found',
      'There is no contact of that name. To see them, run: waxbell contact list',
    );
  let undelivered = 0;
  const plan: SettingsPlan = (draft) => {
    const written = Object.keys(draft.get([contactSettings.key]) ?? {}).find(
      (key) => normalizeName(key) === name,
    );
    draft.set([contactSettings.key, written ?? name], undefined);
    return {
      change: 'contact_removed',
      title: messages.removedTitle(name),
      fact: messages.removed(name),
      undo: 'contact list',
      page: '/',
      data: { contact: name },
      command: `contact remove ${name}`,
    };
  };
  await changeSettings(relay, plan, async () => {
    if (!status.isNameTaken) undelivered = await abandonLetters(relay, name);
  });
  return { contact: name, undelivered };
}

function abandonLetters(relay: Relay, contact: string): Promise<number> {
  return relay.store.write(async (tx) => {
    const letters = await selectWaiting(tx.db, contact).select(SENT_LETTER).execute();
    await reportUndelivered(relay, tx, letters, reasons.removed);
    for (const { id } of letters) await markLettersRead(tx, contact, [id], NEVER_READ);
    await tellSenders(
      relay,
      tx,
      contact,
      'fetching',
      `The owner has removed the contact ${contact}, so no answer will come.`,
    );
    const ended = { state: 'ended', check_at: null, context_id: null } as const;
    await tx.db.updateTable('contact_letters').set(ended).where('contact', '=', contact).execute();
    return letters.length;
  });
}

export async function listContacts(relay: Relay) {
  return Promise.all(
    (await loadStatuses(relay)).map(async ({ contact: { name, card, talksTo }, isNameTaken, faults }) => ({
      name,
      card,
      talks_to: talksTo,
      waiting: isNameTaken ? 0 : (await readBox(relay.store.db, name)).unread,
      problem: isNameTaken ? reasons.nameTaken.en : (faults.sending ?? faults.fetching),
    })),
  );
}

/** The other relay's seals: on each letter that it took, and on each of its answers. */
export async function listReceipts({ store: { db } }: Relay, givenName: string) {
  const letters = db.selectFrom('contact_letters').where('contact', '=', normalizeName(givenName));
  const taken = db.selectFrom('contact_answers').selectAll().where('letter_id', 'is not', null);
  const answers = await taken.where('answers', 'in', letters.select('id')).orderBy('letter_id').execute();
  const byLetter = new Map<string, { id: string | null; seal?: string }[]>();
  for (const { answers: id, letter_id, seal } of answers)
    byLetter.set(id, [...(byLetter.get(id) ?? []), { id: letter_id, seal: seal ?? undefined }]);
  return (await letters.selectAll().orderBy('seq').execute()).map(({ id, delivered_at, receipt }) => ({
    id,
    delivered_at: iso(delivered_at),
    receipt: receipt ?? undefined,
    answers: byLetter.get(id) ?? [],
  }));
}

/** Another relay's seals on the letters that it sent as a guest. It may have no address at which to ask for its `keys`. */
export async function listSenderSeals(relay: Relay, givenName: string) {
  const [{ db }, guest] = [relay.store, normalizeName(givenName)];
  const letters = await db
    .selectFrom('a2a_tasks')
    .select(['id', 'recipient as to', 'sender_seal as seal'])
    .where('caller', '=', guest)
    .where('sender_seal', 'is not', null)
    .orderBy('recipient')
    .orderBy('seq')
    .execute();
  const credentials = await selectCredentials(db, 'key').where('owner', '=', guest).execute();
  const pins = await Promise.all(credentials.map(({ id }) => readPin(relay, db, `key:${id}`)));
  const keys = pins.flatMap((pin) => (pin && pin !== 'altered' ? pin.keys : []));
  return { letters, keys: [...new Map(keys.map((key) => [key.x, key])).values()] };
}
