// The result of the latest audit. A clean audit raises no alert, so this is the only record that it ran.

import type { Db, Tx } from '../../platform/store/store.ts';
import { createFinding, type FindingWithRemedy } from './finding.ts';
import { details, remedies } from './messages.ts';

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
  const row = {
    ran_at,
    findings: drift.map(({ finding }) => finding.code).join(),
    chain_findings: JSON.stringify(drift.filter(({ finding }) => finding.code === 'broken_chain')),
    failure: failure ?? null,
  };
  await db
    .insertInto('last_audit')
    .values({ id: 1, ...row })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
    .execute();
}

/** Checking the chains is slow, so a page shows what the last audit found in them. */
export async function readChainFindings(db: Db): Promise<FindingWithRemedy[]> {
  const row = await db.selectFrom('last_audit').selectAll().executeTakeFirst();
  if (!row?.findings.includes('broken_chain')) return [];
  if (row.chain_findings) return JSON.parse(row.chain_findings);
  return [
    createFinding({ code: 'broken_chain', detail: details.someChainBroken, remedy: remedies.auditAgain }),
  ];
}

export async function readLastAudit(db: Db): Promise<LastAudit | undefined> {
  const row = await db.selectFrom('last_audit').selectAll().executeTakeFirst();
  if (!row) return undefined;
  const findings = row.findings.split(',').filter(Boolean);
  return { ran_at: row.ran_at, findings, failure: row.failure ?? undefined };
}
