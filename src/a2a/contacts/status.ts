// How each contact is doing, for senders, the owner and the metrics.

import type { Context } from '../../platform/context.ts';
import type { Db, Tables } from '../../platform/store/store.ts';
import { type Contact, contactsIn } from './settings.ts';

export type ContactJob = Tables['contact_jobs']['job'];

export const JOBS: ContactJob[] = ['sending', 'fetching'];

export interface ContactStatus {
  contact: Contact;
  isNameTaken: boolean;
  /** The reason, for each job whose failures have been reported. */
  faults: Partial<Record<ContactJob, string>>;
}

export async function loadStatuses({ settings, store: { db } }: Context): Promise<ContactStatus[]> {
  const contacts = contactsIn(settings);
  if (contacts.length === 0) return [];
  const down = await db.selectFrom('contact_jobs').selectAll().where('down', '=', 1).execute();
  const taken = await findAgentsNamed(
    db,
    contacts.map(({ name }) => name),
  );
  return contacts.map((contact) => ({
    contact,
    isNameTaken: taken.includes(contact.name),
    faults: Object.fromEntries(
      down.filter((row) => row.contact === contact.name).map(({ job, reason }) => [job, reason]),
    ),
  }));
}

/** A contact with such a name is never used, since it would be sent that agent's mail. Removed agents count too. */
export async function findAgentsNamed(db: Db, names: string[]): Promise<string[]> {
  const agents = await db.selectFrom('agents').select('name').where('name', 'in', names).execute();
  return agents.map(({ name }) => name);
}

/** The letters that have yet to be delivered. Delivering one, or giving it up, marks it as read. */
export function selectWaiting(db: Db, contact: string) {
  return db.selectFrom('letters').where('box', '=', contact).where('read_at', 'is', null);
}
