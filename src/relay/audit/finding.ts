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

/** A finding, with the ways to resolve it. */
export interface FindingWithRemedy {
  finding: AuditFinding;
  /** What the owner can do to undo it. */
  remedy: string;
  /** What `audit accept` writes into the agent's allowlist entry. Without one, the finding cannot be accepted. */
  edit?: AllowlistEdit;
}

/** The id is a hash of the finding's content, so an id that the owner saw cannot accept a finding that has since changed. */
export function createFindingWithRemedy(
  { code, agent, key_id, detail }: Omit<AuditFinding, 'id'>,
  remedy: string,
  edit?: AllowlistEdit,
): FindingWithRemedy {
  const hash = createHash('sha256').update(JSON.stringify([code, agent, key_id, detail]));
  return {
    finding: { id: `f_${hash.digest('hex').slice(0, 12)}`, code, agent, key_id, detail },
    remedy,
    edit,
  };
}
