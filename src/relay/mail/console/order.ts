// The one order of all letters, across boxes: by time, and within an instant as their sender numbered
// them, which keeps the copies of a send side by side.

import type { Expression, ExpressionBuilder, SqlBool } from 'kysely';
import { Refusal } from '../../../platform/errors.ts';
import type { Db, Tables } from '../../../platform/store/store.ts';
import type { Stored } from '../../boxes/letters.ts';

export const PLACE = ['stored_at', 'sender', 'sent_seq'] as const;

export type Place = Pick<Stored, (typeof PLACE)[number]>;

export interface Filter {
  /** Only letters from or to this box. */
  party?: string;
  /** Only letters that lie unread in this box. */
  unreadBy?: string;
  thread?: string;
}

type Condition = (eb: ExpressionBuilder<Tables, 'letters'>) => Expression<SqlBool>;

export function lettersIn(db: Db, { party, unreadBy, thread }: Filter) {
  let letters = db.selectFrom('letters');
  // As one expression, so that the database walks the index of times and does not sort the party's whole box.
  if (party) letters = letters.where((eb) => eb(eb.val(party), 'in', [eb.ref('box'), eb.ref('sender')]));
  if (unreadBy) letters = letters.where('box', '=', unreadBy).where('read_at', 'is', null);
  if (thread !== undefined) letters = letters.where('thread', '=', thread);
  return letters;
}

export function inOrder(db: Db, filter: Filter, direction: 'asc' | 'desc') {
  return PLACE.reduce((letters, column) => letters.orderBy(column, direction), lettersIn(db, filter));
}

/** Without a place, it holds of every letter. */
export function lies(side: '<' | '<=' | '>' | '>=', place: Place | undefined): Condition {
  return (eb) =>
    place
      ? eb(eb.refTuple(...PLACE), side, eb.tuple(place.stored_at, place.sender, place.sent_seq))
      : eb.lit(true);
}

export async function storedLetter(db: Db, id: string): Promise<Stored> {
  const stored = await db.selectFrom('letters').selectAll().where('id', '=', id).executeTakeFirst();
  if (!stored) throw new Refusal('not_found', 'There is no letter with that id.');
  return stored;
}

export async function storedLetters(db: Db, ids: string[]): Promise<Map<string, Stored>> {
  if (ids.length === 0) return new Map();
  const letters = await db.selectFrom('letters').selectAll().where('id', 'in', ids).execute();
  return new Map(letters.map((stored) => [stored.id, stored]));
}
