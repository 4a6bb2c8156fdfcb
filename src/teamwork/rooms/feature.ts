import type { Feature } from '../../feature.ts';

/** A team's Discord channel as a recipient. */
export const rooms: Feature = {
  settings: () => import('./settings.ts'),
  tables: () => import('./tables.ts'),
  server: () => import('./server.ts'),
  checks: () => import('./checks.ts'),
};
