import type { Feature } from '../../feature.ts';

/** Deletes rows that have expired, prunes old letters if the owner asks, and erases letters. */
export const retention: Feature = {
  settings: () => import('./settings.ts'),
  tables: () => import('./tables.ts'),
  server: () => import('./server.ts'),
  commands: {
    erase: ['Remove the text and files of a letter and its copies', () => import('./cli/erase.ts')],
  },
};
