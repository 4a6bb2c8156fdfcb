// Which relays' homes are on this machine. A worker or a verifier is told of none, so a relay registers its
// home in the user's state folder, as a link.

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { type Home, homeAt } from '../config/home.ts';
import { ancestorsOf, realPaths } from './paths.ts';

/** Where the systemd unit and the image keep theirs. */
const SYSTEM_HOME = '/var/lib/waxbell';

/** Made if need be. Nothing for a user who has no home folder that can be written to. */
export function homeRegistry({ HOME }: NodeJS.ProcessEnv): string | undefined {
  if (!HOME || !isAbsolute(HOME) || !existsSync(HOME)) return undefined;
  const registry = join(HOME, '.local', 'state', 'waxbell', 'homes');
  try {
    mkdirSync(registry, { recursive: true, mode: 0o700 });
    return registry;
  } catch {
    return undefined;
  }
}

/** Also forgets the homes that have been deleted. */
export function registerHome(home: Home, env: NodeJS.ProcessEnv): void {
  const registry = homeRegistry(env);
  if (!registry) return;
  try {
    const root = realpathSync(home.root);
    for (const link of linksIn(registry)) if (!existsSync(link)) rmSync(link, { force: true });
    symlinkSync(root, join(registry, createHash('sha256').update(root).digest('hex').slice(0, 16)));
  } catch {
    // It is there already, or the folder is read-only.
  }
}

/** The registered homes, the system's, and any that holds one of `places`. */
export function findHomes(places: string[], env: NodeJS.ProcessEnv): Home[] {
  const registry = homeRegistry(env);
  const around = realPaths(places).flatMap((place) => [place, ...ancestorsOf(place)]);
  return realPaths([...(registry ? linksIn(registry) : []), SYSTEM_HOME, ...around])
    .map(homeAt)
    .filter(({ keys, settingsFile }) => existsSync(join(keys, 'relay-id')) || existsSync(settingsFile));
}

function linksIn(registry: string): string[] {
  return readdirSync(registry).map((name) => join(registry, name));
}
