import type { Feature } from '../../feature.ts';

/** Deletes rows that have expired, and prunes old letters if the owner asks. */
export const retention: Feature = {
  settings: () => import('./settings.ts'),
  tables: () => import('./tables.ts'),
  server: () => import('./server.ts'),
};
