import type { Feature } from '../feature.ts';

/** Every box as an A2A agent. */
export const a2a: Feature = {
  tables: () => import('./tables.ts'),
  server: () => import('./server.ts'),
};
