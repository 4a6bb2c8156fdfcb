import type { Feature } from '../../platform/feature.ts';
import { doorbells } from './bells.ts';
import { doorbellExpiries } from './expiries.ts';
import { doorbellGauges } from './gauges.ts';
import { watchdog } from './heartbeat.ts';
import { doorbellMigration, fingerprintMigration, markerMigration } from './tables.ts';

/** The bells themselves ring in another process: app/doorbell.ts. */
export const doorbell: Feature = {
  expiries: doorbellExpiries,
  settings: [doorbells],
  migrations: [doorbellMigration, markerMigration, fingerprintMigration],
  chores: (context) => [watchdog(context)],
  gauges: doorbellGauges,
  checks: () => import('./checks.ts'),
};
