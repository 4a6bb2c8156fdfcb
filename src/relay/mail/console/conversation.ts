// A thread's letters as the owner reads them: opened, with the copies of a send together, and each with
// the ring that announced it. Nothing here marks a letter read.

import type { Relay } from '../../../platform/context.ts';
import type { Db } from '../../../platform/store/store.ts';
import type { Content, Seal } from '../../../seal/format.ts';
import { open, type Stored } from '../../boxes/letters.ts';
import { inOrder, lies, type Place, storedLetters } from './order.ts';

/** Only a sound letter has `content`. */
export interface Letter {
  stored: Stored;
  state: 'sound' | 'pruned' | 'tampered';
  seal?: Seal;
  content?: Content;
}

export interface Delivery extends Letter {
  rungAt?: number;
}

/** A letter and its copies. */
export type Send = [Delivery, ...Delivery[]];

export interface Stretch {
  sends: Send[];
  /** The ids of the nearest letters that are left out. */
  earlier?: string;
  later?: string;
}

export const STRETCH_LETTERS = 40;

export function opened(relay: Relay, stored: Stored): Letter {
  return { stored, ...open(relay, stored) };
}

export function areCopies(one: Letter, other: Letter): boolean {
  const said = ({ stored, content }: Letter) =>
    JSON.stringify([stored.sender, stored.stored_at, { ...content, salt: '' }]);
  return Boolean(one.content?.cc) && one.stored.box !== other.stored.box && said(one) === said(other);
}

/** The newest letters of a thread, or those on both sides of a place in it. Oldest first. */
export async function stretchOf(relay: Relay, thread: string, around?: Place): Promise<Stretch> {
  const { db } = relay.store;
  const side = async (direction: 'asc' | 'desc', count: number) => {
    const rows = await inOrder(db, { thread }, direction)
      .select('id')
      .where(lies(direction === 'asc' ? '>' : '<=', around))
      .limit(count + 1)
      .execute();
    return { ids: rows.slice(0, count).map(({ id }) => id), next: rows[count]?.id };
  };
  const after = around ? await side('asc', STRETCH_LETTERS / 2) : { ids: [], next: undefined };
  const upTo = await side('desc', STRETCH_LETTERS - after.ids.length);

  const ids = [...upTo.ids.reverse(), ...after.ids];
  const stored = await storedLetters(db, ids);
  const letters = ids.flatMap((id) => stored.get(id) ?? []);
  return { sends: bySend(await delivered(relay, letters)), earlier: upTo.next, later: after.next };
}

export async function delivered(relay: Relay, letters: Stored[]): Promise<Delivery[]> {
  const rings = new Map<string, Ring[]>();
  for (const box of new Set(letters.map(({ box }) => box))) {
    const seqs = letters.filter((letter) => letter.box === box).map(({ seq }) => seq);
    rings.set(box, await ringsFrom(relay.store.db, box, Math.min(...seqs)));
  }
  return letters.map((stored) => ({
    ...opened(relay, stored),
    rungAt: rings.get(stored.box)?.find((ring) => stoodFor(ring, stored))?.at,
  }));
}

interface Ring {
  seq: number;
  at: number;
}

function ringsFrom(db: Db, box: string, seq: number): Promise<Ring[]> {
  const rings = db.selectFrom('rings').select(['seq', 'at']).where('bell', 'like', `${box}/%`);
  return rings.where('seq', '>=', seq).orderBy('at').execute();
}

/** A ring names the newest letter that it stands for, and stands for the older ones that are still unread. */
function stoodFor(ring: Ring, { seq, quiet, read_at }: Stored): boolean {
  if (quiet || ring.seq < seq) return false;
  return ring.seq === seq || read_at === null || read_at >= ring.at;
}

function bySend(letters: Delivery[]): Send[] {
  const sends: Send[] = [];
  for (const letter of letters) {
    const send = sends.at(-1);
    if (send?.every((copy) => areCopies(copy, letter))) send.push(letter);
    else sends.push([letter]);
  }
  return sends;
}
