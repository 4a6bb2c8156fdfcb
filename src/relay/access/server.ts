import type { FeatureServer } from '../../feature.ts';
import { exposedKeyFiles } from '../../platform/config/home.ts';
import { createRateLimits } from '../../platform/rate-limits.ts';
import { allowlistCopyChore } from './allowlist/last-readable.ts';
import { saveLastUsesChore } from './credentials/last-use.ts';
import { revocationSyncChore } from './credentials/revocation-sync.ts';
import { agentExpiryChore } from './expiry.ts';
import { gateSettings, secretValuesSetting } from './settings.ts';

export const server: FeatureServer = {
  services: ({ settings }) => ({
    rateLimits: createRateLimits(settings.get(gateSettings).requests_per_minute),
    lastUses: new Map(),
  }),
  chores: (relay) => [
    revocationSyncChore(relay),
    saveLastUsesChore(relay),
    agentExpiryChore(relay),
    allowlistCopyChore(relay),
  ],
  // Throws if a variable that `secret_values` names is not set.
  checkStart: ({ settings }) => void settings.get(secretValuesSetting),
  warnings: async ({ home }) =>
    exposedKeyFiles(home).map((path) => `Other users have access to ${path}. Close it with: waxbell init`),
};
