// Runs the audit, alerts the owner to its findings, and writes accepted findings into the allowlist.

import type { Relay } from '../../platform/context.ts';
import { Refusal, reasonOf } from '../../platform/errors.ts';
import { recordActivity } from '../access/activity.ts';
import { editAllowlist, initAllowlist } from '../access/allowlist/edit.ts';
import { withAccessLock } from '../access/changes.ts';
import { type Alert, raiseAlertInOwnTransaction } from '../alerts/raise.ts';
import { auditAccess } from './access.ts';
import { auditChains, type ChainAuditOptions } from './chains.ts';
import type { AuditFinding, FindingWithRemedy } from './finding.ts';
import type { SignedHeads } from './heads.ts';
import { saveLastAudit } from './last-audit.ts';
import { auditSettings } from './settings.ts';

export interface AuditResult {
  drift: FindingWithRemedy[];
  heads: SignedHeads;
}

/** `once` deduplicates the alert, for a run that is repeated after a crash. */
export async function runAudit(
  relay: Relay,
  { once, ...options }: { once?: string } & ChainAuditOptions = {},
): Promise<AuditResult> {
  const { store, clock } = relay;
  try {
    const access = await withAccessLock(relay, (tx) => auditAccess(relay, tx));
    const { drift: chains, heads, save } = await auditChains(relay, options);
    const result = { drift: [...access, ...chains], heads };
    const alert = alertFor(result, relay.settings.get(auditSettings).report === 'always');
    if (alert) await raiseAlertInOwnTransaction(relay, { ...alert, once });
    await store.write((tx) => saveLastAudit(tx, clock.now(), result.drift));
    // Save the heads only after the alert: once they are replaced, letters lost in a restore can no longer be detected.
    save();
    return result;
  } catch (error) {
    if (options.stopping?.aborted) throw error;
    const text = `The audit could not run, so nothing is known to be in order: ${reasonOf(error)}\nTo try again, run: waxbell audit`;
    await raiseAlertInOwnTransaction(relay, { type: 'audit.failed', text, once }).catch(() => {});
    await store.write((tx) => saveLastAudit(tx, clock.now(), [], reasonOf(error))).catch(() => {});
    throw error;
  }
}

/** Writes findings into the allowlist: those with these ids, or every one that can be. */
export async function acceptFindings(
  relay: Relay,
  ids: string[] | 'all',
): Promise<{ accepted: AuditFinding[]; drift: FindingWithRemedy[] }> {
  const { drift: chains } = await auditChains(relay);
  return withAccessLock(relay, async (tx) => {
    const drift = [...(await auditAccess(relay, tx)), ...chains];
    const chosen =
      ids === 'all'
        ? drift.filter(({ edit }) => edit)
        : [...new Set(ids)].map((id) => requireAcceptable(drift, id));
    for (const { finding, edit } of chosen) {
      const { agent, key_id, code } = finding;
      if (agent && edit) editAllowlist(relay.home, agent, edit);
      else initAllowlist(relay.home);
      const change = 'finding_accepted';
      await recordActivity(tx, relay.clock.now(), { event: 'access', agent, key_id, change, code });
    }
    const remaining = [...(await auditAccess(relay, tx)), ...chains];
    await saveLastAudit(tx, relay.clock.now(), remaining);
    return { accepted: chosen.map(({ finding }) => finding), drift: remaining };
  });
}

function requireAcceptable(drift: FindingWithRemedy[], id: string): FindingWithRemedy {
  const chosen = drift.find(({ finding }) => finding.id === id);
  if (!chosen)
    throw new Refusal(
      'not_found',
      'An id is not that of a current finding. Nothing was accepted. See: waxbell audit',
    );
  if (!chosen.edit)
    throw new Refusal('forbidden', `${id} cannot be accepted: ${chosen.finding.detail} ${chosen.remedy}`);
  return chosen;
}

/** A finding, and each way to resolve it, on lines of their own. */
export function formatFinding({ finding, remedy, edit }: FindingWithRemedy): string {
  const acceptLine = edit ? [`If it is as you want it, run: waxbell audit accept ${finding.id}`] : [];
  return [`${finding.code}: ${finding.detail}`, remedy, ...acceptLine].join('\n  ');
}

function alertFor({ drift, heads }: AuditResult, always: boolean): Alert | undefined {
  const signed = Object.entries(heads).map(([box, head]) => `${box}: ${head}`);
  const headLines =
    always && signed.length > 0
      ? ['Keep these signed heads. They expose a later rewriting of history.', ...signed]
      : [];
  const data = { findings: drift.map(({ finding }) => finding), ...(always && { heads }) };
  if (drift.length > 0) {
    const count = `The audit has ${drift.length === 1 ? '1 finding' : `${drift.length} findings`}.`;
    return { type: 'audit.drift', text: [count, ...drift.map(formatFinding), ...headLines].join('\n'), data };
  }
  const clean = 'The audit is clean: agents, keys and rights match the allowlist, and every chain is whole.';
  return always ? { type: 'audit.clean', text: [clean, ...headLines].join('\n'), data } : undefined;
}
