import type { FeatureServer } from '../../feature.ts';
import { doorbellGauges } from './gauges.ts';
import { watchdog } from './heartbeat.ts';

export const server: FeatureServer = {
  chores: (relay) => [watchdog(relay)],
  gauges: doorbellGauges,
};
