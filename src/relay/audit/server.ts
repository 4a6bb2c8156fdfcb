import type { FeatureServer } from '../../feature.ts';
import { scheduledChore } from '../../platform/chores/scheduled.ts';
import { followRestores } from '../access/identity.ts';
import { audit } from './audit.ts';
import { auditGauges } from './gauges.ts';
import { auditSettings } from './settings.ts';

export const server: FeatureServer = {
  chores: (relay) => [
    followRestores(relay),
    scheduledChore(relay, {
      name: 'audit',
      ...relay.settings.get(auditSettings),
      since: relay.identity.createdAt,
      async run(dueAt, stopping) {
        // If it could be foreseen, a planted row could stand for an alert that has yet to be raised.
        const once = relay.identity.derive(16, 'audit', dueAt);
        const { drift } = await audit(relay, { once, stopping });
        relay.log[drift.length > 0 ? 'warn' : 'info']({ findings: drift.length }, 'the audit ran');
      },
    }),
  ],
  gauges: auditGauges,
};
