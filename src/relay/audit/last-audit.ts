// The outcome of the latest audit. A clean one raises no alert, so nothing else says that it ran.

import { type Migration, notNull, primaryKey } from '../../platform/store/migrate.ts';
import type { Db, Tx } from '../../platform/store/store.ts';
import type { Drift } from './finding.ts';

declare module '../../platform/store/store.ts' {
  interface Tables {
    /** At most one row. `findings` is their codes, joined by commas; `failure` is why it could not finish. */
    last_audit: { id: number; ran_at: number; findings: string; failure: string | null };
  }
}

export const lastAuditMigration: Migration = {
  name: '0014-last-audit',
  up: (db) =>
    db.schema
      .createTable('last_audit')
      .addColumn('id', 'integer', primaryKey)
      .addColumn('ran_at', 'bigint', notNull)
      .addColumn('findings', 'text', notNull)
      .addColumn('failure', 'text')
      .execute(),
};

export async function saveLastAudit(
  { db }: Tx,
  ran_at: number,
  drift: Drift[],
  failure?: string,
): Promise<void> {
  const row = { ran_at, findings: drift.map(({ finding }) => finding.code).join(), failure: failure ?? null };
  await db
    .insertInto('last_audit')
    .values({ id: 1, ...row })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
    .execute();
}

export async function readLastAudit(
  db: Db,
): Promise<{ ran_at: number; findings: string[]; failure?: string } | undefined> {
  const row = await db.selectFrom('last_audit').selectAll().executeTakeFirst();
  return (
    row && {
      ran_at: row.ran_at,
      findings: row.findings.split(',').filter(Boolean),
      failure: row.failure ?? undefined,
    }
  );
}
