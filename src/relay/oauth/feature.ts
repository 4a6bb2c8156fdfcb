import type { Feature } from '../../feature.ts';

/** Signs apps in to agents by OAuth, with a pairing code. */
export const oauth: Feature = {
  tables: () => import('./tables.ts'),
  server: () => import('./server.ts'),
  commands: {
    client: ['Preset, list and remove OAuth clients', () => import('./cli/client.ts')],
  },
};
