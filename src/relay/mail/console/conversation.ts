// Loads letters for the console: verifies their seals, groups the copies of each send, and finds when a
// bell rang for each. Nothing here marks a letter read.

import type { Relay } from '../../../platform/context.ts';
import type { Db } from '../../../platform/store/store.ts';
import type { Content, Seal } from '../../../seal/format.ts';
import { openLetter, type StoredLetter } from '../../boxes/letters.ts';

/** Only a valid letter has `content`. */
export interface LetterView {
  stored: StoredLetter;
  state: 'valid' | 'pruned' | 'tampered';
  seal?: Seal;
  content?: Content;
}

export interface DeliveredLetter extends LetterView {
  rungAt?: number;
  /** Its box is a contact's. */
  toContact?: boolean;
}

/** A letter and its copies. */
export type LetterWithCopies = [DeliveredLetter, ...DeliveredLetter[]];

export function toLetterView(relay: Relay, stored: StoredLetter): LetterView {
  return { stored, ...openLetter(relay, stored) };
}

export function areCopies(one: LetterView, other: LetterView): boolean {
  const fingerprint = ({ stored, content }: LetterView) =>
    JSON.stringify([stored.sender, stored.stored_at, { ...content, salt: '' }]);
  return (
    Boolean(one.content?.cc) && one.stored.box !== other.stored.box && fingerprint(one) === fingerprint(other)
  );
}

export async function loadDeliveredLetters(
  relay: Relay,
  letters: StoredLetter[],
): Promise<DeliveredLetter[]> {
  const rings = new Map<string, Ring[]>();
  for (const box of new Set(letters.map(({ box }) => box))) {
    const seqs = letters.filter((letter) => letter.box === box).map(({ seq }) => seq);
    rings.set(box, await loadRings(relay.store.db, box, Math.min(...seqs)));
  }
  const contacts = await listContacts(relay);
  return letters.map((stored) => ({
    ...toLetterView(relay, stored),
    toContact: contacts.includes(stored.box),
    rungAt: rings.get(stored.box)?.find((ring) => announced(ring, stored))?.at,
  }));
}

export async function listContacts({ featureRecipients }: Relay): Promise<string[]> {
  return (await featureRecipients()).flatMap(({ name, guest }) => (guest ? name : []));
}

interface Ring {
  seq: number;
  at: number;
}

function loadRings(db: Db, box: string, seq: number): Promise<Ring[]> {
  const rings = db.selectFrom('rings').select(['seq', 'at']).where('bell', 'like', `${box}/%`);
  return rings.where('seq', '>=', seq).orderBy('at').execute();
}

/** A ring covers the letter whose `seq` it records, and every older letter that was unread when it rang. */
function announced(ring: Ring, { seq, quiet, read_at }: StoredLetter): boolean {
  if (quiet || ring.seq < seq) return false;
  return ring.seq === seq || read_at === null || read_at >= ring.at;
}

/** Copies are pruned one by one. A copy that still has the text comes first in its group. */
export function groupCopies(letters: DeliveredLetter[]): LetterWithCopies[] {
  const sends: LetterWithCopies[] = [];
  for (const letter of letters) {
    const send = sends.at(-1);
    if (!send?.every((copy) => areCopies(copy, letter) || isPrunedCopy(copy, letter))) sends.push([letter]);
    else if (letter.content && !send[0].content) send.unshift(letter);
    else send.push(letter);
  }
  return sends;
}

function isPrunedCopy(one: LetterView, other: LetterView): boolean {
  const states = [one.state, other.state];
  const isSameSend = one.stored.thread_seq === other.stored.thread_seq && one.seal?.from === other.seal?.from;
  return isSameSend && states.includes('pruned') && !states.includes('tampered');
}
