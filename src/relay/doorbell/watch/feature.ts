import type { Feature } from '../../../feature.ts';

/** The relay's side of `mail watch`, a bell that calls out. */
export const watch: Feature = {
  settings: () => import('./settings.ts'),
  server: () => import('./server.ts'),
};
