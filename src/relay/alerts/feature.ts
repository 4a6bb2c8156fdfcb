import type { Feature } from '../../platform/feature.ts';
import { alertChannels } from './channels.ts';
import { deliveryChores } from './delivery.ts';
import { alertsExpiries } from './expiries.ts';
import { undeliveredAlerts } from './gauges.ts';
import { alertsMigration, channelFingerprintsMigration } from './tables.ts';

export const alerts: Feature = {
  settings: [alertChannels],
  migrations: [alertsMigration, channelFingerprintsMigration],
  expiries: alertsExpiries,
  chores: deliveryChores,
  checks: () => import('./checks.ts'),
  gauges: [undeliveredAlerts],
};
