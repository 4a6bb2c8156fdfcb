// What the owner and a letter's sender are told when a contact fails them. It is fixed text, with none of the contact's words.

import { utcDate } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import type { Message } from '../../platform/messages.ts';
import type { Tx } from '../../platform/store/store.ts';
import { raiseAlert } from '../../relay/alerts/raise.ts';
import type { StoredLetter } from '../../relay/boxes/letters.ts';
import { sendNotices } from '../../relay/mail/send/notices.ts';
import { messages, reasons } from './messages.ts';
import type { ContactError } from './remote/errors.ts';
import { type ContactJob, selectWaiting } from './status.ts';

type SentLetter = Pick<StoredLetter, 'id' | 'box' | 'sender' | 'thread'>;

export const SENT_LETTER = ['id', 'box', 'sender', 'thread'] as const;

function noticeAbout({ id, sender, thread }: SentLetter, subject: string, body: string) {
  return { to: sender, thread, in_reply_to: id, subject, body };
}

export function reportUndelivered(
  relay: Relay,
  tx: Tx,
  letters: SentLetter[],
  reason: Message,
): Promise<void> {
  const notices = letters.map((letter) =>
    noticeAbout(
      letter,
      'Not delivered',
      `The letter ${letter.id} was not delivered to ${letter.box}: ${reason.en}. It will not be tried again.`,
    ),
  );
  return sendNotices(relay, tx, notices);
}

export async function reportUnanswered(
  relay: Relay,
  tx: Tx,
  { id }: { id: string },
  reason: Message,
): Promise<void> {
  const letters = await tx.db.selectFrom('letters').select(SENT_LETTER).where('id', '=', id).execute();
  const notices = letters.map((letter) =>
    noticeAbout(letter, 'No answer', `The letter ${id} reached ${letter.box}, but ${reason.en}.`),
  );
  await sendNotices(relay, tx, notices);
}

interface Outage {
  contact: string;
  job: ContactJob;
  error: ContactError;
  /** False if the senders have been told of it. */
  isNew: boolean;
}

/** The owner is reminded each day while a letter waits. Later senders learn of it from their send's `wake`. */
export async function reportDown(
  relay: Relay,
  tx: Tx,
  { contact, job, error, isNew }: Outage,
): Promise<void> {
  if (!isNew && !(await selectHeldUp(tx, contact, job).select('id').limit(1).executeTakeFirst())) return;
  const [now, { reason }] = [relay.clock.now(), error];
  const fact = messages.heldUp(contact, job, reason);
  await raiseAlert(tx, now, {
    type: 'contact.down',
    title: messages.downTitle(contact),
    text: messages.down(fact),
    page: '/',
    data: { contact, job, reason: reason.en },
    once: `${contact}:${reason.en}:${utcDate(now)}`,
  });
  if (isNew && reason !== reasons.nameTaken)
    await tellSenders(
      relay,
      tx,
      contact,
      job,
      `${fact.en} Your owner has been alerted. The relay keeps trying, so do not send it again.`,
    );
}

/** One notice for each agent that waits, in the thread of its latest letter. */
export async function tellSenders(
  relay: Relay,
  tx: Tx,
  contact: string,
  job: ContactJob,
  body: string,
): Promise<void> {
  const letters = await selectHeldUp(tx, contact, job).select(SENT_LETTER).orderBy('seq').execute();
  const latest = new Map(letters.map((letter) => [letter.sender, letter]));
  await sendNotices(
    relay,
    tx,
    [...latest.values()].map((letter) => noticeAbout(letter, 'Contact unavailable', body)),
  );
}

/** The letters that wait to be sent, or for their first answer. */
function selectHeldUp({ db }: Tx, contact: string, job: ContactJob) {
  if (job === 'sending') return selectWaiting(db, contact);
  const open = db
    .selectFrom('contact_letters')
    .select('id')
    .where((eb) => eb.and({ contact, state: 'open' }));
  return db.selectFrom('letters').where('id', 'in', open);
}
