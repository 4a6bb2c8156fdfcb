// A box's counters. They say nothing of any letter's content, and are all that the doorbell reads.

import { preparedInsert } from '../../platform/store/prepared.ts';
import type { Db, Tables, Tx } from '../../platform/store/store.ts';

export type Box = Tables['boxes'];

const COUNTERS = ['seq', 'hash', 'sent', 'unread', 'unread_bytes', 'first_loud', 'last_loud'] as const;

const COLUMNS = ['name', ...COUNTERS] as const;

const insertOrLock = preparedInsert('boxes', COLUMNS, (insert) =>
  insert
    .onConflict((conflict) => conflict.column('name').doUpdateSet((eb) => ({ seq: eb.ref('boxes.seq') })))
    .returningAll(),
);

const insertOrUpdate = preparedInsert('boxes', COLUMNS, (insert) =>
  insert.onConflict((conflict) =>
    conflict
      .column('name')
      .doUpdateSet((eb) => Object.fromEntries(COUNTERS.map((each) => [each, eb.ref(`excluded.${each}`)]))),
  ),
);

/** A box has no row until its first letter. */
function emptyBox(name: string): Box {
  return { name, seq: 0, hash: '', sent: 0, unread: 0, unread_bytes: 0, first_loud: 0, last_loud: 0 };
}

export async function readBox(db: Db, name: string): Promise<Box> {
  return (
    (await db.selectFrom('boxes').selectAll().where('name', '=', name).executeTakeFirst()) ?? emptyBox(name)
  );
}

/** For each box that exists, a number that rises whenever it receives or sends a letter. */
export async function readBoxVersions(db: Db, names: string[]): Promise<Map<string, number>> {
  const boxes = await db
    .selectFrom('boxes')
    .select(['name', 'seq', 'sent'])
    .where('name', 'in', names)
    .execute();
  return new Map(boxes.map(({ name, seq, sent }) => [name, seq + sent]));
}

/** Locks the boxes until the transaction ends. They are locked in sorted order, to prevent deadlocks. */
export async function lockBoxes({ db }: Tx, names: string[]): Promise<(name: string) => Box> {
  const boxes = await insertOrLock(db, [...new Set(names)].sort().map(emptyBox));
  return (name) => {
    const box = boxes.find((each) => each.name === name);
    if (!box) throw new Error(`The box of ${name} is not locked`);
    return box;
  };
}

/** The caller must have locked them. */
export async function saveBoxes({ db }: Tx, boxes: Box[]): Promise<void> {
  await insertOrUpdate(db, boxes);
}
