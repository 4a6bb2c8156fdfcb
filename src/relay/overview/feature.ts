import type { Feature } from '../../feature.ts';

/** The console's first page. */
export const overview: Feature = {
  tables: () => import('./tables.ts'),
  console: () => import('./console/section.tsx'),
};
