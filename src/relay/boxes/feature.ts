import type { Feature } from '../../feature.ts';

/** Each agent's chain of sealed letters, and the keys that sign them. */
export const boxes: Feature = {
  tables: () => import('./tables.ts'),
  server: () => import('./server.ts'),
  checks: () => import('./checks.ts'),
  commands: {
    export: ["Write a box's sealed letters to standard output", () => import('./cli/export.ts')],
    verify: ['Check an export, offline', () => import('./cli/verify.ts')],
    'signing-key': ['Replace the key that seals letters', () => import('./cli/signing-key.ts')],
  },
};
