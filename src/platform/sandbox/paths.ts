// Path checks for the sandbox. A command can change the mode of what its user owns, so
// only another user's permissions count as a barrier.

import { accessSync, constants, lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { codeOf } from '../errors.ts';

/** Resolves every link. Leaves out paths that are missing, or inside another user's inaccessible folder. */
export function realPaths(paths: string[]): string[] {
  const real = paths.flatMap((path) => {
    try {
      return realpathSync.native(path);
    } catch (error) {
      const closed = codeOf(error) === 'EACCES' && closedFolderOn(path);
      if (closed && isOwn(closed))
        throw new Error(
          `${closed} is closed to its owner, so what it holds cannot be hidden. Give it chmod u+x`,
        );
      return [];
    }
  });
  return [...new Set(real)];
}

/** The folder without search permission that keeps a path from being resolved. */
function closedFolderOn(path: string): string {
  const parent = dirname(path);
  if (accessError(parent, constants.F_OK)) return closedFolderOn(parent);
  if (accessError(parent, constants.X_OK)) return parent;
  return closedFolderOn(resolve(realpathSync.native(parent), readlinkSync(path)));
}

/** Also true if `path` is `folder` itself. */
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

export function canChange(path: string): boolean {
  const code = accessError(path, constants.W_OK);
  return !code || (code === 'EACCES' && isOwn(path));
}

function isOwn(path: string): boolean {
  return statSync(path).uid === process.getuid?.();
}

function accessError(path: string, mode: number): string | undefined {
  try {
    accessSync(path, mode);
    return undefined;
  } catch (error) {
    return codeOf(error);
  }
}
