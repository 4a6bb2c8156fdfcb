import type { Feature } from '../../../feature.ts';

/** The index that narrows a search of letters. */
export const search: Feature = {
  tables: () => import('./tables.ts'),
  server: () => import('./server.ts'),
};
