import type { Feature } from '../../feature.ts';

/** An outside A2A agent as a recipient. */
export const contacts: Feature = {
  settings: () => import('./settings.ts'),
  tables: () => import('./tables.ts'),
  server: () => import('./server.ts'),
  checks: () => import('./checks.ts'),
  commands: { contact: ["Let your agents write to a friend's assistant", () => import('./cli/contact.ts')] },
};
