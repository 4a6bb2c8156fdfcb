import type { Feature } from '../../feature.ts';

/** Edits the settings, and reports where the running processes differ from the files. */
export const settings: Feature = {
  server: () => import('./server.ts'),
  checks: () => import('./checks.ts'),
  console: () => import('./console/section.tsx'),
  commands: {
    settings: [
      'Show and set the public URL, the language and the time zone',
      () => import('./cli/settings.ts'),
    ],
  },
};
