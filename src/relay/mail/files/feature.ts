import type { Feature } from '../../../feature.ts';

/** Files that travel with letters: uploads, storage and downloads. */
export const files: Feature = {
  tables: () => import('./tables.ts'),
  server: () => import('./server.ts'),
};
