import type { Feature } from '../../feature.ts';

/** Tells the owner of trouble, on each channel in the settings. */
export const alerts: Feature = {
  settings: () => import('./channels.ts'),
  tables: () => import('./tables.ts'),
  server: () => import('./server.ts'),
  checks: () => import('./checks.ts'),
  commands: {
    alert: ['Add, remove and test alert channels, and list alerts', () => import('./cli/alert.ts')],
  },
};
