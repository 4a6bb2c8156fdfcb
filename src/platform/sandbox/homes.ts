// Finds the relay homes on this machine. A worker or a verifier is not given any, so each relay registers its
// home as a symbolic link in the user's state folder.

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, realpathSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { type Home, homeAt } from '../config/home.ts';
import { ancestorsOf, realPaths } from './paths.ts';

/** The home that the systemd unit and the Docker image use. */
const SYSTEM_HOME = '/var/lib/waxbell';

/** The folder of links, created if need be. Undefined for a user with no writable home folder. */
export function homeRegistry({ HOME }: NodeJS.ProcessEnv): string | undefined {
  if (!HOME || !isAbsolute(HOME)) return undefined;
  const registry = join(HOME, '.local', 'state', 'waxbell', 'homes');
  try {
    if (existsSync(HOME)) mkdirSync(registry, { recursive: true, mode: 0o700 });
  } catch {
    // The relay runs as the same user, so it could not have made it either.
  }
  return realPaths([registry]).length > 0 ? registry : undefined;
}

/** Also removes the links to deleted homes. It never fails: a relay can run with a read-only user's home. */
export function registerHome(home: Home, env: NodeJS.ProcessEnv): void {
  try {
    const registry = homeRegistry(env);
    if (!registry) return;
    const root = realpathSync(home.root);
    const name = createHash('sha256').update(root).digest('hex').slice(0, 16);
    if (!existsSync(join(registry, name))) symlinkSync(root, join(registry, name));
    for (const link of linksIn(registry)) if (!statSync(link, { throwIfNoEntry: false })) rmSync(link);
  } catch {
    // The folder is read-only, or `serve` and `doorbell` registered at the same moment.
  }
}

/** The registered homes, the system's, and any that holds one of `places`. */
export function findHomes(places: string[], env: NodeJS.ProcessEnv): Home[] {
  const registry = homeRegistry(env);
  const around = realPaths(places).flatMap((place) => [place, ...ancestorsOf(place)]);
  return realPaths([...(registry ? linksIn(registry) : []), SYSTEM_HOME, ...around])
    .map((folder) => homeAt(folder))
    .filter(({ keys }) => realPaths([join(keys, 'relay-id')]).length > 0);
}

function linksIn(registry: string): string[] {
  return readdirSync(registry).map((name) => join(registry, name));
}
