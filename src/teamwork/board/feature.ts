import type { Feature } from '../../feature.ts';

/** The task board. */
export const board: Feature = {
  settings: () => import('./settings.ts'),
  tables: () => import('./tables.ts'),
  server: () => import('./server.ts'),
  console: () => import('./console/section.ts'),
  commands: {
    task: ['Decide on tasks as the owner, or work on them as an agent', () => import('./cli/task.ts')],
  },
};
