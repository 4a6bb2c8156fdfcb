import { HOUR } from '../../platform/clock.ts';
import type { Feature } from '../../platform/feature.ts';
import { forgetUnused } from './clients.ts';
import { oauthMigration } from './tables.ts';

export const oauth: Feature = {
  migrations: [oauthMigration],
  chores: (context) => [
    {
      name: 'forget unused clients',
      pauseMs: HOUR,
      run: () => context.store.write((tx) => forgetUnused(context, tx)),
    },
  ],
};
