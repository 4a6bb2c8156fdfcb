// Someone who can read and write every row of a test's database, and has nothing of keys/, config/ or data/.

import { runAudit } from '../../src/relay/audit/audit.ts';

export function intruderOn(relay) {
  const matching = (where) => (eb) => eb.and(where);
  return {
    read: (table, where = {}) =>
      relay.owner.store.db.selectFrom(table).selectAll().where(matching(where)).executeTakeFirstOrThrow(),
    plant: (table, row) => relay.edit((db) => db.insertInto(table).values(row)),
    remove: (table, where = {}) => relay.edit((db) => db.deleteFrom(table).where(matching(where))),
    /** Throws if no row matches, so that no test passes on an edit that was not made. */
    async change(table, where, columns) {
      const [{ numUpdatedRows }] = await relay.edit((db) =>
        db.updateTable(table).set(columns).where(matching(where)),
      );
      if (!numUpdatedRows) throw new Error(`No row of ${table} has ${JSON.stringify(where)}`);
    },
  };
}

export async function findingsIn({ owner }) {
  return (await runAudit(owner)).drift.map(({ finding }) => finding);
}
