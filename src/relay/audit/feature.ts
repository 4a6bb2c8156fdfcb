import type { Feature } from '../../feature.ts';

/** Compares access with the allowlist, and checks every chain. */
export const audit: Feature = {
  settings: () => import('./settings.ts'),
  tables: () => import('./tables.ts'),
  server: () => import('./server.ts'),
  checks: () => import('./checks.ts'),
  commands: {
    audit: ['Compare access with the allowlist, and check every chain', () => import('./cli/audit.ts')],
  },
};
