import { scheduled } from '../../platform/chores/scheduled.ts';
import type { Feature } from '../../platform/feature.ts';
import { followRestores } from '../access/identity.ts';
import type { Sealing } from '../boxes/notary.ts';
import { auditGauges } from './gauges.ts';
import { lastAuditMigration } from './last.ts';
import { restoresMigration } from './restores.ts';
import { auditSettings } from './settings.ts';

export const audit: Feature<Sealing> = {
  settings: [auditSettings],
  migrations: [restoresMigration, lastAuditMigration],
  chores: (context) => [
    followRestores(context),
    scheduled(context, {
      name: 'audit',
      ...context.settings.get(auditSettings),
      since: context.identity.createdAt,
      async run(dueAt, stopping) {
        // Loaded here, because the doorbell reads the list of features and must load nothing of seal/.
        const { audit } = await import('./audit.ts');
        // If it could be foreseen, a planted row could stand for an alert that has yet to be raised.
        const once = context.identity.derive(16, 'audit', dueAt);
        const { drift } = await audit(context, { once, stopping });
        context.log[drift.length > 0 ? 'warn' : 'info']({ findings: drift.length }, 'the audit ran');
      },
    }),
  ],
  gauges: auditGauges,
  checks: () => import('./checks.ts'),
};
