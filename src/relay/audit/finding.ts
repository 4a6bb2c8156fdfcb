import { createHash } from 'node:crypto';
import type { Amendment } from '../access/allowlist-edit.ts';

export type FindingCode =
  | 'unknown_agent'
  | 'unknown_key'
  | 'unknown_client'
  | 'excess_rights'
  | 'missing_key'
  | 'allowlist_unreadable'
  | 'broken_chain';

export interface Finding {
  id: string;
  code: FindingCode;
  agent?: string;
  key_id?: string;
  detail: string;
}

export interface Drift {
  finding: Finding;
  /** What the owner can do if it should not be so. */
  remedy: string;
  /** What accepting it writes into its agent's entry. Without one it cannot be accepted that way. */
  amend?: Amendment;
}

/** The id covers all that was found, so accepting it accepts what the owner saw and nothing newer. */
export function found({ code, agent, key_id, detail }: Omit<Finding, 'id'>): Finding {
  const hash = createHash('sha256').update(JSON.stringify([code, agent, key_id, detail]));
  return { id: `f_${hash.digest('hex').slice(0, 12)}`, code, agent, key_id, detail };
}
