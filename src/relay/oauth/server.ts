import type { FeatureServer } from '../../feature.ts';
import { HOUR } from '../../platform/clock.ts';
import { deleteUnusedClients } from './clients.ts';

export const server: FeatureServer = {
  chores: (relay) => [
    {
      name: 'forget unused clients',
      pauseMs: HOUR,
      run: () => relay.store.write((tx) => deleteUnusedClients(relay, tx)),
    },
  ],
};
