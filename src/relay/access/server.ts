import type { FeatureServer } from '../../feature.ts';
import { createRateLimits } from '../../platform/rate-limits.ts';
import { syncRevocations } from './revocation-sync.ts';
import { gateRules } from './rules.ts';

export const server: FeatureServer = {
  services: ({ settings }) => ({ floods: createRateLimits(settings.get(gateRules).requests_per_minute) }),
  chores: (relay) => [syncRevocations(relay)],
};
