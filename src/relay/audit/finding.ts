import { createHash } from 'node:crypto';
import type { Relay } from '../../platform/context.ts';
import { composeMessage, type Message } from '../../platform/messages.ts';
import type { AllowlistEdit } from '../access/allowlist/edit.ts';
import type { AccessOptions } from '../access/changes.ts';
import { remedies } from './messages.ts';

/** The audit's page in the console. */
export const AUDIT_PAGE = '/access/audit';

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
  /** `finding.detail`, in every language. */
  detail: Message;
  /** What the owner can do to undo it. */
  remedy: Message;
  /** What `audit accept` writes into the agent's allowlist entry. Without one, the finding cannot be accepted. */
  edit?: AllowlistEdit;
  /** Takes away the access that was found. */
  revoke?(relay: Relay, options: AccessOptions): Promise<unknown>;
}

/** The id is a hash of the finding's content, so an id that the owner saw cannot settle a finding that has since changed. */
export function createFinding({
  code,
  agent,
  key_id,
  ...resolution
}: Pick<AuditFinding, 'code' | 'agent' | 'key_id'> & Omit<FindingWithRemedy, 'finding'>): FindingWithRemedy {
  const detail = resolution.detail.en;
  const hash = createHash('sha256').update(JSON.stringify([code, agent, key_id, detail]));
  return {
    finding: { id: `f_${hash.digest('hex').slice(0, 12)}`, code, agent, key_id, detail },
    ...resolution,
  };
}

/** A finding, and each way to resolve it, on lines of their own. */
export function formatFinding({ finding, detail, remedy, edit }: FindingWithRemedy): Message {
  const advice = edit ? [remedy, remedies.accept(finding.id)] : [remedy];
  return composeMessage((language) =>
    [`${finding.code}: ${detail[language]}`, ...advice.map((line) => line[language])].join('\n  '),
  );
}
