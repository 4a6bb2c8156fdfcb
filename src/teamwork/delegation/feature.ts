import type { Feature } from '../../feature.ts';

/** Workers that run the board's tasks, and verifiers that check their commits. */
export const delegation: Feature = {
  settings: () => import('./settings.ts'),
  tables: () => import('./tables.ts'),
  server: () => import('./server.ts'),
  commands: {
    worker: ['Run a command for each task that it claims, on any machine', () => import('./cli/worker.ts')],
    verifier: ["Check finished tasks' commits, on any machine", () => import('./cli/verifier.ts')],
  },
};
