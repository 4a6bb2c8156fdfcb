// The one folder that holds a relay: config/, keys/ and data/.

import { readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';

export interface Home {
  root: string;
  config: string;
  keys: string;
  data: string;
  envFile: string;
  settingsFile: string;
  allowlistFile: string;
}

/** `envFile` is relative to the home. */
export function homeAt(folder: string, envFile = '.env'): Home {
  const root = resolve(folder);
  return {
    root,
    config: join(root, 'config'),
    keys: join(root, 'keys'),
    data: join(root, 'data'),
    envFile: resolve(root, envFile),
    settingsFile: join(root, 'config', 'waxbell.yaml'),
    allowlistFile: join(root, 'config', 'allowlist.yaml'),
  };
}

/** The paths among keys/ and its files on which the group or other users have any permission. */
export function exposedKeyFiles({ keys }: Home): string[] {
  const paths = [keys, ...readdirSync(keys).map((name) => join(keys, name))];
  return paths.filter((path) => (statSync(path, { throwIfNoEntry: false })?.mode ?? 0) & 0o077);
}
