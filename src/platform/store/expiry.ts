// How a feature says which of its rows are of no more use, and the deleting of them in short transactions.

import { setImmediate } from 'node:timers/promises';
import { type Expression, type ExpressionBuilder, expressionBuilder, type SqlBool, sql } from 'kysely';
import type { Store, Tables } from './store.ts';

export interface ExpiryCutoffs {
  now: number;
  /** What is kept only for the owner to look back on may go if it is older than this instant. */
  historyFrom: number;
}

export interface Expiry {
  table: keyof Tables;
  /** The columns of the table's primary key. */
  key: string[];
  isOver(horizon: ExpiryCutoffs): Expression<SqlBool>;
}

const BATCH = 1000;

export function defineExpiry<Table extends keyof Tables>(
  table: Table,
  key: (keyof Tables[Table] & string)[],
  isOver: (eb: ExpressionBuilder<Tables, Table>, horizon: ExpiryCutoffs) => Expression<SqlBool>,
): Expiry {
  return { table, key, isOver: (horizon) => isOver(expressionBuilder(), horizon) };
}

/** Takes no lock while nothing is due. */
export async function deleteExpired(
  store: Store,
  { table, key, isOver }: Expiry,
  horizon: ExpiryCutoffs,
  stopping: AbortSignal,
): Promise<void> {
  const columns = sql.join(key.map((column) => sql.ref(column)));
  const expired = sql`from ${sql.table(table)} where (${isOver(horizon)})`;
  // The condition stands twice, because PostgreSQL asks only the outer one of a row that changed meanwhile.
  const deletion = sql`delete ${expired} and (${columns}) in (select ${columns} ${expired} limit ${BATCH})`;

  while (!stopping.aborted && (await sql`select 1 ${expired} limit 1`.execute(store.db)).rows.length > 0) {
    const { numAffectedRows } = await store.write(async ({ db, lock }) => {
      await lock(`expiry:${table}`);
      return deletion.execute(db);
    });
    if (!numAffectedRows) return;
    // SQLite answers without leaving the event loop, and requests are waiting on it.
    await setImmediate();
  }
}
