import type { Feature } from '../../feature.ts';

/** Agents, their keys and grants, and the allowlist. */
export const access: Feature = {
  settings: () => import('./settings.ts'),
  tables: () => import('./tables.ts'),
  server: () => import('./server.ts'),
  console: () => import('./console/section.ts'),
  commands: {
    agent: ['Add, connect, change, disable, remove and list agents', () => import('./cli/agent.ts')],
    key: ["Add, rotate, replace, revoke and list agents' keys", () => import('./cli/key.ts')],
    console: ['Print a link that opens the console once', () => import('./cli/console.ts')],
    log: ['Show sends, refusals, marks and changes of access', () => import('./cli/log.ts')],
  },
};
