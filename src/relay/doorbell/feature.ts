import type { Feature } from '../../feature.ts';

/** Wakes recipients. The bells ring in a process of their own: app/doorbell.ts. */
export const doorbell: Feature = {
  settings: () => import('./settings.ts'),
  tables: () => import('./tables.ts'),
  server: () => import('./server.ts'),
  checks: () => import('./checks.ts'),
  commands: {
    bell: ['Add, remove, list, test, pause and resume bells', () => import('./cli/bell.ts')],
  },
};
