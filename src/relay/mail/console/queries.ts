// The console's queries on letters. Across boxes, letters are ordered by time, and within one millisecond by
// their sender's numbering, which keeps the copies of a send together.

import type { Expression, ExpressionBuilder, SqlBool } from 'kysely';
import { Refusal } from '../../../platform/errors.ts';
import type { Db, Tables } from '../../../platform/store/store.ts';
import type { StoredLetter } from '../../boxes/letters.ts';
import { messages } from './messages.ts';

export const ORDER_COLUMNS = ['stored_at', 'sender', 'sent_seq'] as const;

export type LetterPosition = Pick<StoredLetter, (typeof ORDER_COLUMNS)[number]>;

export interface LetterFilter {
  /** Only letters from or to this box. */
  party?: string;
  /** Only letters that are unread in this box. */
  unreadBy?: string;
  thread?: string;
}

type Condition = (eb: ExpressionBuilder<Tables, 'letters'>) => Expression<SqlBool>;

export function selectLetters(db: Db, { party, unreadBy, thread }: LetterFilter) {
  let letters = db.selectFrom('letters');
  // As one expression, so that the database scans the index on time and does not sort the party's whole box.
  if (party) letters = letters.where((eb) => eb(eb.val(party), 'in', [eb.ref('box'), eb.ref('sender')]));
  if (unreadBy) letters = letters.where('box', '=', unreadBy).where('read_at', 'is', null);
  if (thread !== undefined) letters = letters.where('thread', '=', thread);
  return letters;
}

export function selectLettersInOrder(db: Db, filter: LetterFilter, direction: 'asc' | 'desc') {
  return ORDER_COLUMNS.reduce(
    (letters, column) => letters.orderBy(column, direction),
    selectLetters(db, filter),
  );
}

/** Without a position, the condition is always true. */
export function compareToPosition(
  operator: '<' | '<=' | '>' | '>=',
  position: LetterPosition | undefined,
): Condition {
  return (eb) =>
    position
      ? eb(
          eb.refTuple(...ORDER_COLUMNS),
          operator,
          eb.tuple(position.stored_at, position.sender, position.sent_seq),
        )
      : eb.lit(true);
}

export async function loadLetterIfAny(db: Db, id: string | undefined): Promise<StoredLetter | undefined> {
  return id ? db.selectFrom('letters').selectAll().where('id', '=', id).executeTakeFirst() : undefined;
}

export async function loadLetter(db: Db, id: string): Promise<StoredLetter> {
  const stored = await loadLetterIfAny(db, id);
  if (!stored) throw new Refusal('not_found', messages.noSuchLetter);
  return stored;
}

export async function loadLetters(db: Db, ids: string[]): Promise<Map<string, StoredLetter>> {
  if (ids.length === 0) return new Map();
  const letters = await db.selectFrom('letters').selectAll().where('id', 'in', ids).execute();
  return new Map(letters.map((stored) => [stored.id, stored]));
}
