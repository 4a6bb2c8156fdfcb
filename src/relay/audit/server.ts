import type { FeatureServer } from '../../feature.ts';
import { scheduledChore } from '../../platform/chores/scheduled.ts';
import { SECOND } from '../../platform/clock.ts';
import type { Gauge } from '../../platform/gauge.ts';
import { restoreWatchChore } from '../access/identity.ts';
import { runAudit } from './audit.ts';
import { readLastAudit } from './last-audit.ts';
import { auditSettings } from './settings.ts';

type LastAudit = NonNullable<Awaited<ReturnType<typeof readLastAudit>>>;

/** Unknown is not zero, so there is no reading before the first audit. */
function ofLastAudit(name: string, help: string, figure: (last: LastAudit) => number | undefined): Gauge {
  return {
    name: `last_audit_${name}`,
    help,
    async read({ store }) {
      const last = await readLastAudit(store.db);
      const value = last && figure(last);
      return value === undefined ? [] : [{ value }];
    },
  };
}

export const auditGauges = [
  ofLastAudit('timestamp_seconds', 'When the latest audit ended.', ({ ran_at }) => ran_at / SECOND),
  ofLastAudit('finished', '1 if the latest audit ran to its end.', ({ failure }) =>
    Number(failure === undefined),
  ),
  ofLastAudit('findings', 'What the latest audit found, if it finished.', ({ failure, findings }) =>
    failure === undefined ? findings.length : undefined,
  ),
];

export const server: FeatureServer = {
  chores: (relay) => [
    restoreWatchChore(relay),
    scheduledChore(relay, {
      name: 'audit',
      ...relay.settings.get(auditSettings),
      since: relay.identity.createdAt,
      async run(dueAt, stopping) {
        // If it could be foreseen, a planted row could stand for an alert that has yet to be raised.
        const once = relay.identity.derive(16, 'audit', dueAt);
        const { drift } = await runAudit(relay, { once, stopping });
        relay.log[drift.length > 0 ? 'warn' : 'info']({ findings: drift.length }, 'the audit ran');
      },
    }),
  ],
  gauges: auditGauges,
};
