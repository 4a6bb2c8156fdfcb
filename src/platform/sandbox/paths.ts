// Questions about paths, as the sandbox asks them. What this user cannot reach, its command cannot either.

import { accessSync, constants, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

/** With every link resolved. Those that are missing or out of reach are left out. */
export function realPaths(paths: string[]): string[] {
  const real = paths.flatMap((path) => {
    try {
      return realpathSync.native(path);
    } catch {
      return [];
    }
  });
  return [...new Set(real)];
}

/** The folder itself counts. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(join(folder, '/'));
}

/** The folders above an absolute path, from the nearest to the root. */
export function ancestorsOf(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...ancestorsOf(parent)];
}

/** Every symbolic link that is followed on the way to a path. */
export function linksOnPath(path: string): string[] {
  return [path, ...ancestorsOf(path)].flatMap((step) => {
    // This also leaves out a loop of links.
    if (realPaths([step]).length === 0 || !lstatSync(step).isSymbolicLink()) return [];
    const folder = realpathSync.native(dirname(step));
    return [join(folder, basename(step)), ...linksOnPath(resolve(folder, readlinkSync(step)))];
  });
}

export function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
