// Runs the audit, and alerts the owner to its findings.

import type { Relay } from '../../platform/context.ts';
import { reasonOf } from '../../platform/errors.ts';
import { composeMessage, type Message } from '../../platform/messages.ts';
import { withAccessLock } from '../access/changes.ts';
import { type Alert, raiseAlertInOwnTransaction } from '../alerts/raise.ts';
import { auditAccess } from './access.ts';
import { auditChains, type ChainAuditOptions } from './chains.ts';
import { AUDIT_PAGE, type FindingWithRemedy, formatFinding } from './finding.ts';
import type { SignedHeads } from './heads.ts';
import { saveLastAudit } from './last-audit.ts';
import { alerts } from './messages.ts';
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
    if (alert) await raiseAlertInOwnTransaction(relay, { ...alert, page: AUDIT_PAGE, once });
    await store.write((tx) => saveLastAudit(tx, clock.now(), result.drift));
    // Save the heads only after the alert: once they are replaced, letters lost in a restore can no longer be detected.
    save();
    return result;
  } catch (error) {
    if (options.stopping?.aborted) throw error;
    const failed = { title: alerts.failedTitle, text: alerts.failed(reasonOf(error)), page: AUDIT_PAGE };
    await raiseAlertInOwnTransaction(relay, { type: 'audit.failed', ...failed, once }).catch(() => {});
    await store.write((tx) => saveLastAudit(tx, clock.now(), [], reasonOf(error))).catch(() => {});
    throw error;
  }
}

function alertFor({ drift, heads }: AuditResult, always: boolean): Alert | undefined {
  const signed = always ? Object.entries(heads).map(([box, head]) => `${box}: ${head}`) : [];
  const textOf = (...parts: Message[]) =>
    composeMessage((language) => {
      const headLines = signed.length > 0 ? [alerts.keepHeads[language], ...signed] : [];
      return [...parts.map((part) => part[language]), ...headLines].join('\n');
    });
  const data = { findings: drift.map(({ finding }) => finding), ...(always && { heads }) };
  if (drift.length > 0) {
    const text = textOf(alerts.drift(drift.length), ...drift.map(formatFinding));
    return { type: 'audit.drift', title: alerts.driftTitle, text, data };
  }
  return always
    ? { type: 'audit.clean', title: alerts.cleanTitle, text: textOf(alerts.clean), data }
    : undefined;
}
