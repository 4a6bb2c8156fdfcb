import { createHash } from 'node:crypto';
import type { AllowlistEdit } from '../access/allowlist/edit.ts';

export type AuditFindingCode =
  | 'unknown_agent'
  | 'unknown_key'
  | 'unknown_client'
  | 'excess_rights'
  | 'missing_key'
  | 'allowlist_unreadable'
  | 'broken_chain';

export interface AuditFinding {
  id: string;
  code: AuditFindingCode;
  agent?: string;
  key_id?: string;
  detail: string;
}

export interface Drift {
  finding: AuditFinding;
  /** What the owner can do if it should not be so. */
  remedy: string;
  /** What accepting it writes into its agent's entry. Without one it cannot be accepted that way. */
  amend?: AllowlistEdit;
}

/** The id covers all that was found, so accepting it accepts what the owner saw and nothing newer. */
export function createFinding({ code, agent, key_id, detail }: Omit<AuditFinding, 'id'>): AuditFinding {
  const hash = createHash('sha256').update(JSON.stringify([code, agent, key_id, detail]));
  return { id: `f_${hash.digest('hex').slice(0, 12)}`, code, agent, key_id, detail };
}
