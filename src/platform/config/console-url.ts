// Where the owner reaches the console. It is in platform/ because alerts link to its pages.

import { httpUrl } from './schema.ts';
import { scalarSetting } from './settings.ts';

export const consoleUrl = scalarSetting(
  'console_url',
  httpUrl
    .refine(
      (url) => !URL.canParse(url) || new URL(url).pathname === '/',
      'must have no path: the console needs a host or a port of its own',
    )
    .transform((url) => new URL(url).origin)
    .optional()
    .describe('Where you reach the private port, if through a proxy. It has no path.'),
);
