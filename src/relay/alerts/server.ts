import type { FeatureServer } from '../../feature.ts';
import { deliveryChores } from './delivery.ts';
import { undeliveredAlerts } from './gauges.ts';

export const server: FeatureServer = {
  chores: deliveryChores,
  gauges: [undeliveredAlerts],
};
