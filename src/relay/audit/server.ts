import type { FeatureServer } from '../../feature.ts';
import { scheduledChore } from '../../platform/chores/scheduled.ts';
import { SECOND } from '../../platform/clock.ts';
import type { Gauge } from '../../platform/gauge.ts';
import { reloadAfterRestoreChore } from '../access/identity.ts';
import { runAudit } from './audit.ts';
import { type LastAudit, readLastAudit } from './last-audit.ts';
import { auditSettings } from './settings.ts';

/** Has no value before the first audit: a zero would read as a clean result. */
function lastAuditGauge(name: string, help: string, pick: (last: LastAudit) => number | undefined): Gauge {
  return {
    name: `last_audit_${name}`,
    help,
    async read({ store }) {
      const last = await readLastAudit(store.db);
      const value = last && pick(last);
      return value === undefined ? [] : [{ value }];
    },
  };
}

const gauges = [
  lastAuditGauge('timestamp_seconds', 'When the latest audit ended.', ({ ran_at }) => ran_at / SECOND),
  lastAuditGauge('finished', '1 if the latest audit ran to its end.', ({ failure }) =>
    Number(failure === undefined),
  ),
  lastAuditGauge('findings', 'What the latest audit found, if it finished.', ({ failure, findings }) =>
    failure === undefined ? findings.length : undefined,
  ),
];

export const server: FeatureServer = {
  chores: (relay) => [
    reloadAfterRestoreChore(relay),
    scheduledChore(relay, {
      name: 'audit',
      ...relay.settings.get(auditSettings),
      since: relay.identity.createdAt,
      async run(dueAt, stopping) {
        // The alert's deduplication key. If it were predictable, a row inserted in advance could suppress the alert.
        const once = relay.identity.derive(16, 'audit', dueAt);
        const { drift } = await runAudit(relay, { once, stopping });
        relay.log[drift.length > 0 ? 'warn' : 'info']({ findings: drift.length }, 'the audit ran');
      },
    }),
  ],
  gauges,
};
