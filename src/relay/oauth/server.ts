import type { FeatureServer } from '../../feature.ts';
import { HOUR } from '../../platform/clock.ts';
import { forgetUnused } from './clients.ts';

export const server: FeatureServer = {
  chores: (relay) => [
    {
      name: 'forget unused clients',
      pauseMs: HOUR,
      run: () => relay.store.write((tx) => forgetUnused(relay, tx)),
    },
  ],
};
