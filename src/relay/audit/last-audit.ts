// The result of the latest audit. A clean audit raises no alert, so this is the only record that it ran.

import type { Db, Tx } from '../../platform/store/store.ts';
import type { FindingWithRemedy } from './finding.ts';

export interface LastAudit {
  ran_at: number;
  /** The findings' codes. */
  findings: string[];
  /** Why it could not finish. */
  failure?: string;
}

export async function saveLastAudit(
  { db }: Tx,
  ran_at: number,
  drift: FindingWithRemedy[],
  failure?: string,
): Promise<void> {
  const row = { ran_at, findings: drift.map(({ finding }) => finding.code).join(), failure: failure ?? null };
  await db
    .insertInto('last_audit')
    .values({ id: 1, ...row })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
    .execute();
}

export async function readLastAudit(db: Db): Promise<LastAudit | undefined> {
  const row = await db.selectFrom('last_audit').selectAll().executeTakeFirst();
  if (!row) return undefined;
  const findings = row.findings.split(',').filter(Boolean);
  return { ran_at: row.ran_at, findings, failure: row.failure ?? undefined };
}
