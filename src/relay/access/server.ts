import type { FeatureServer } from '../../feature.ts';
import { createRateLimits } from '../../platform/rate-limits.ts';
import { revocationSyncChore } from './credentials/revocation-sync.ts';
import { gateSettings } from './settings.ts';

export const server: FeatureServer = {
  services: ({ settings }) => ({ floods: createRateLimits(settings.get(gateSettings).requests_per_minute) }),
  chores: (relay) => [revocationSyncChore(relay)],
};
