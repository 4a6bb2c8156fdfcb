import type { Feature } from '../../feature.ts';

/** The gate, and the five mail tools. */
export const mail: Feature = {
  tables: () => import('./tables.ts'),
  server: () => import('./server.ts'),
  console: () => import('./console/sections.tsx'),
  commands: {
    mail: ['Use the five tools as an agent, or watch for mail', () => import('./cli/mail.ts')],
    scan: ['Try text on the scanner, with no relay', () => import('./cli/scan.ts')],
  },
};
