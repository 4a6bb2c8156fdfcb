import type { FeatureServer } from '../../feature.ts';
import { HOUR } from '../../platform/clock.ts';
import { deleteUnusedClients } from './clients.ts';
import { KNOWN_ORIGINS } from './known-apps.ts';
import { oauthRoutes } from './routes.ts';

export const server: FeatureServer = {
  routes: oauthRoutes,
  origins: KNOWN_ORIGINS,
  chores: (relay) => [
    {
      name: 'forget unused clients',
      pauseMs: HOUR,
      run: () => relay.store.write((tx) => deleteUnusedClients(relay, tx)),
    },
  ],
};
