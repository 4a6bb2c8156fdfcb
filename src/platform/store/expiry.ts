// Declares which rows of a table have expired, and deletes them in short transactions.

import { setImmediate } from 'node:timers/promises';
import { type Expression, type ExpressionBuilder, expressionBuilder, type SqlBool, sql } from 'kysely';
import type { Store, Tables } from './store.ts';

export interface ExpiryCutoffs {
  now: number;
  /** Rows that are kept only as history for the owner may be deleted if they are older than this. */
  historyFrom: number;
}

export interface Expiry {
  table: keyof Tables;
  /** The columns of the table's primary key. */
  key: string[];
  isExpired(cutoffs: ExpiryCutoffs): Expression<SqlBool>;
}

const BATCH = 1000;

export function defineExpiry<Table extends keyof Tables>(
  table: Table,
  key: (keyof Tables[Table] & string)[],
  isExpired: (eb: ExpressionBuilder<Tables, Table>, cutoffs: ExpiryCutoffs) => Expression<SqlBool>,
): Expiry {
  return { table, key, isExpired: (cutoffs) => isExpired(expressionBuilder(), cutoffs) };
}

/** Takes no lock while nothing is due. */
export async function deleteExpired(
  store: Store,
  { table, key, isExpired }: Expiry,
  cutoffs: ExpiryCutoffs,
  stopping: AbortSignal,
): Promise<void> {
  const columns = sql.join(key.map((column) => sql.ref(column)));
  const expired = sql`from ${sql.table(table)} where (${isExpired(cutoffs)})`;
  // The condition appears twice, because PostgreSQL checks only the outer one again for a row that changed meanwhile.
  const deletion = sql`delete ${expired} and (${columns}) in (select ${columns} ${expired} limit ${BATCH})`;

  while (!stopping.aborted && (await sql`select 1 ${expired} limit 1`.execute(store.db)).rows.length > 0) {
    const { numAffectedRows } = await store.write(async ({ db, lock }) => {
      await lock(`expiry:${table}`);
      return deletion.execute(db);
    });
    if (!numAffectedRows) return;
    // SQLite's queries are synchronous, so yield to the event loop to let requests run.
    await setImmediate();
  }
}
