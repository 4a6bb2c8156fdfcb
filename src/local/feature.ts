import type { Feature } from '../feature.ts';

/** Commands for the agent's own machine. They need no home, and no relay loads them. */
export const local: Feature = {
  commands: {
    login: [
      "Save a relay's URL and an agent's key or pairing code as a profile",
      () => import('./cli/login.ts'),
    ],
    setup: ['Install the tools, the watch and a skill into an app', () => import('./cli/setup.ts')],
    mcp: ["Serve the agent's tools over stdio", () => import('./cli/mcp.ts')],
    hook: [
      'Tell an app of new mail at the end of its turn. `setup` installs it',
      () => import('./cli/hook.ts'),
    ],
  },
};
