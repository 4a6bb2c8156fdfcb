// The two ways to settle a finding: accept it into the allowlist, or revoke the access that was found.

import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Tx } from '../../platform/store/store.ts';
import { recordActivity } from '../access/activity.ts';
import { editAllowlist, initAllowlist } from '../access/allowlist/edit.ts';
import { type AccessOptions, raiseAccessAlert, withAccessLock } from '../access/changes.ts';
import { auditAccess } from './access.ts';
import { auditChains } from './chains.ts';
import { AUDIT_PAGE, type AuditFinding, type FindingWithRemedy } from './finding.ts';
import { readChainFindings, readLastAudit, saveLastAudit } from './last-audit.ts';
import { alerts, errors } from './messages.ts';

type SettleOptions = Pick<AccessOptions, 'alertAlways'>;

/** Writes findings into the allowlist: those with these ids, or every one that can be. This is also a full audit. */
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
    for (const each of chosen) await accept(relay, tx, each, {});
    const remaining = [...(await auditAccess(relay, tx)), ...chains];
    await saveLastAudit(tx, relay.clock.now(), remaining);
    return { accepted: chosen.map(({ finding }) => finding), drift: remaining };
  });
}

/** Accepts one finding without checking the chains, which takes too long for a page. */
export function acceptFinding(relay: Relay, id: string, options: SettleOptions): Promise<void> {
  return withAccessLock(relay, async (tx) => {
    await accept(relay, tx, requireAcceptable(await auditAccess(relay, tx), id), options);
    await updateLastAudit(relay, tx);
  });
}

/** Leaves the allowlist as it is: the access that is taken away was never written there. */
export async function revokeFinding(relay: Relay, id: string, { alertAlways }: SettleOptions): Promise<void> {
  const { revoke } = requireCurrent(await withAccessLock(relay, (tx) => auditAccess(relay, tx)), id);
  if (!revoke) throw new Refusal('forbidden', errors.cannotSettle);
  await revoke(relay, { allowlist: false, alertAlways });
  await withAccessLock(relay, (tx) => updateLastAudit(relay, tx));
}

async function accept(
  { home, clock }: Relay,
  tx: Tx,
  { finding: { agent, key_id, code }, detail, edit }: FindingWithRemedy,
  { alertAlways }: SettleOptions,
): Promise<void> {
  const data = { change: 'finding_accepted', agent, key_id, code };
  await recordActivity(tx, clock.now(), { event: 'access', ...data });
  const report = { title: alerts.acceptedTitle, words: alerts.accepted(detail), page: AUDIT_PAGE };
  if (alertAlways) await raiseAccessAlert(tx, clock.now(), report, data);
  if (agent && edit) editAllowlist(home, agent, edit);
  else initAllowlist(home);
}

/** So that `doctor` and the metrics stop reporting a finding that is settled. The audit's time stays. */
async function updateLastAudit(relay: Relay, tx: Tx): Promise<void> {
  const last = await readLastAudit(tx.db);
  if (!last || last.failure) return;
  await saveLastAudit(tx, last.ran_at, [
    ...(await auditAccess(relay, tx)),
    ...(await readChainFindings(tx.db)),
  ]);
}

function requireCurrent(drift: FindingWithRemedy[], id: string): FindingWithRemedy {
  const chosen = drift.find(({ finding }) => finding.id === id);
  if (chosen) return chosen;
  const message = 'An id is not that of a current finding. Nothing was accepted. See: waxbell audit';
  throw new Refusal('not_found', message).withOwnerMessage(errors.findingGone);
}

function requireAcceptable(drift: FindingWithRemedy[], id: string): FindingWithRemedy {
  const chosen = requireCurrent(drift, id);
  if (chosen.edit) return chosen;
  const message = `${id} cannot be accepted: ${chosen.detail.en} ${chosen.remedy.en}`;
  throw new Refusal('forbidden', message).withOwnerMessage(errors.cannotSettle);
}
