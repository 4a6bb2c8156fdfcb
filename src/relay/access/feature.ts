import type { Feature } from '../../platform/feature.ts';
import { agentsExpiries } from './expiries.ts';
import type { Keyed } from './identity.ts';
import { syncRevocations } from './revocation-sync.ts';
import { gateRules, secretValues } from './rules.ts';
import { agentsMigration, grantsMigration } from './tables.ts';

export const agents: Feature<Keyed> = {
  settings: [gateRules, secretValues],
  migrations: [agentsMigration, grantsMigration],
  expiries: agentsExpiries,
  chores: (context) => [syncRevocations(context)],
};
