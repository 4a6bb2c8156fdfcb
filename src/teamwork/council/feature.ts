import type { Feature } from '../../feature.ts';

/** A team argues and votes, and a signed record keeps the dissent. */
export const council: Feature = {
  settings: () => import('./settings.ts'),
  tables: () => import('./tables.ts'),
  server: () => import('./server.ts'),
  checks: () => import('./checks.ts'),
  console: () => import('./console/section.tsx'),
  commands: {
    council: ['Propose, discuss, vote on, show and export decisions', () => import('./cli/council.ts')],
  },
};
