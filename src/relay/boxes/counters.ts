// A box's counters. They say nothing of any letter's content, and are all that the doorbell reads.

import type { Db, Tables, Tx } from '../../platform/store/store.ts';

export type Box = Tables['boxes'];

const COUNTERS = ['seq', 'hash', 'sent', 'unread', 'unread_bytes', 'first_loud', 'last_loud'] as const;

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
  const boxes = await db
    .insertInto('boxes')
    .values([...new Set(names)].sort().map(emptyBox))
    .onConflict((conflict) => conflict.column('name').doUpdateSet((eb) => ({ seq: eb.ref('boxes.seq') })))
    .returningAll()
    .execute();
  return (name) => {
    const box = boxes.find((each) => each.name === name);
    if (!box) throw new Error(`The box of ${name} is not locked`);
    return box;
  };
}

/** Saves all the boxes in one statement. The caller must have locked them. */
export async function saveBoxes(tx: Tx, boxes: Box[]): Promise<void> {
  await tx.db
    .insertInto('boxes')
    .values(boxes)
    .onConflict((conflict) =>
      conflict
        .column('name')
        .doUpdateSet((eb) => Object.fromEntries(COUNTERS.map((each) => [each, eb.ref(`excluded.${each}`)]))),
    )
    .execute();
}
