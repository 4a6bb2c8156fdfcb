// A contact that has left the settings keeps its box, so its letters go out if it is put back.

import type { Chore } from '../../platform/chores/chore.ts';
import { DAY } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import type { Tx } from '../../platform/store/store.ts';
import { raiseAlert } from '../../relay/alerts/raise.ts';
import { readBox } from '../../relay/boxes/counters.ts';
import { messages } from './messages.ts';
import { tellSenders } from './notices.ts';
import type { Contact } from './settings.ts';
import { findAgentsNamed } from './status.ts';

export function removedContactsChore(relay: Relay, contacts: Contact[]): Chore {
  let started = false;
  return {
    name: 'tidy contacts',
    pauseMs: DAY,
    async run() {
      // Only when the contacts have just been read: later, another replica may have newer settings than this one.
      if (started) return;
      const known = await relay.store.db.selectFrom('contact_jobs').select('contact').distinct().execute();
      for (const { contact } of known)
        if (!contacts.some(({ name }) => name === contact))
          await relay.store.write((tx) => forget(relay, tx, contact));
      started = true;
    },
  };
}

async function forget(relay: Relay, tx: Tx, contact: string): Promise<void> {
  const deleted = await tx.db
    .deleteFrom('contact_jobs')
    .where('contact', '=', contact)
    .returning('job')
    .execute();
  const { unread } = await readBox(tx.db, contact);
  if (deleted.length === 0 || unread === 0 || (await findAgentsNamed(tx.db, [contact])).length > 0) return;
  await raiseAlert(tx, relay.clock.now(), {
    type: 'contact.removed',
    title: messages.removedTitle(contact),
    text: messages.removedWithLetters(contact, unread),
    data: { contact, undelivered: unread },
  });
  await tellSenders(
    relay,
    tx,
    contact,
    'sending',
    `${contact} is no longer a contact. Your letters to it wait, and go out only if your owner puts it back.`,
  );
}
