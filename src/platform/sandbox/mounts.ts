// The file system that a sandboxed command sees, as arguments for bubblewrap. A later mount covers an earlier one.

import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ancestorsOf, canChange, isWithin, linksOnPath, realPaths } from './paths.ts';

export interface SandboxPolicy {
  /** Files and folders that the command can neither read nor replace. */
  hidden: string[];
  /** Like `hidden`, but replacing one from outside does not end the command. For files that are often rewritten. */
  hiddenUntilReplaced?: string[];
  /** Paths that it can read and not change. */
  readOnly: string[];
  /** A folder that it can write to, even inside a hidden one. */
  writable?: string;
  /** Further folders like `writable`, each inside a hidden one. */
  revealed?: string[];
  /** If set, the command can write only to `writable` and to `scratch`. Otherwise it keeps the user's access. */
  isolated?: {
    /** Each is replaced by an empty folder in memory. */
    scratch: string[];
    /** Paths that stay readable inside the scratch folders. */
    visible: string[];
  };
}

/** Other devices are left out: through a disk's device, root could read every file on it. */
const SHARED_DEVICES = /^(?:shm|dri|kfd|kvm|fuse|nvidia.*)$/;

export function mountsFor(sandbox: SandboxPolicy, cwd: string): { args: string[]; hiddenFiles: string[] } {
  const { isolated, writable, revealed = [], hiddenUntilReplaced = [] } = sandbox;
  const [visible, scratch] = [realPaths(isolated?.visible ?? []), realPaths(isolated?.scratch ?? [])];
  const toCover = (paths: string[]) =>
    outermost(realPaths(paths)).filter(
      (path) => !isDevice(path) && (isWithinAny(path, visible) || !isWithinAny(path, scratch)),
    );
  const hidden = toCover(sandbox.hidden);
  const hiddenFolders = hidden.filter(isFolder);
  const hiddenFiles = hidden.filter((path) => !hiddenFolders.includes(path));
  const coveredFiles = [...hiddenFiles, ...toCover(hiddenUntilReplaced).filter((path) => !isFolder(path))];

  const args = [
    isolated ? isolatedRoot(isolated) : sharedRoot(sandbox),
    coveredFiles.map((file) => ['--ro-bind', '/dev/null', file]),
    hiddenFolders.map((path) => ['--tmpfs', path]),
    realPaths([...(writable ? [writable] : []), ...revealed]).map((path) => ['--bind', path, path]),
    hiddenFolders.map((path) => ['--remount-ro', path]),
    ['--proc', '/proc'],
    // Root can write to /proc/sys without any capability, and so make the kernel run a program outside the sandbox.
    process.getuid?.() === 0 ? ['--ro-bind', '/proc/sys', '/proc/sys'] : [],
    ['--chdir', realPaths([cwd])[0] ?? cwd],
  ];
  return { args: args.flat(2), hiddenFiles };
}

function isolatedRoot({ scratch, visible }: NonNullable<SandboxPolicy['isolated']>): string[] {
  const emptied = realPaths(scratch).sort(byDepth);
  // Where a path leads through a link, both of its names have to work.
  const visiblePaths = outermost([...visible.filter(existsSync), ...realPaths(visible)]).filter((path) =>
    isWithinAny(path, emptied),
  );
  return [
    ['--unshare-ipc', '--ro-bind', '/', '/', '--dev', '/dev'],
    emptied.map((path) => ['--perms', '1777', '--tmpfs', path]),
    visiblePaths.map((path) => {
      const [real = path] = realPaths([path]);
      return real === path ? ['--ro-bind', path, path] : ['--symlink', real, path];
    }),
  ].flat(2);
}

function sharedRoot({ hidden, readOnly }: SandboxPolicy): string[] {
  const devices = readdirSync('/dev')
    .filter((name) => SHARED_DEVICES.test(name))
    .map((name) => join('/dev', name));
  const covered = realPaths(hidden);
  const locked = outermost(realPaths(readOnly).filter((path) => !isWithinAny(path, covered)));

  // A link cannot be mounted on. To keep one from being replaced, its folder is mounted read-only, and the folder's other entries writable.
  const linkFolders = hidden
    .flatMap(linksOnPath)
    .map(dirname)
    .filter((path) => canChange(path) && !isWithinAny(path, covered));
  const entries = linkFolders.flatMap((path) =>
    readdirSync(path, { withFileTypes: true })
      .filter((entry) => entry.isFile() || entry.isDirectory())
      .map(({ name }) => join(path, name)),
  );
  // A mount point cannot be renamed, so nobody can move a protected path aside and put another in its place.
  const pinned = [...covered, ...locked, ...linkFolders]
    .flatMap(ancestorsOf)
    .filter((path) => canChange(dirname(path)));

  const folders = [...new Set([...linkFolders, ...entries, ...pinned])]
    .filter((path) => !['/', '/dev', '/proc', '/sys'].includes(path))
    .sort(byDepth);
  return [
    ['--bind', '/', '/', '--dev', '/dev'],
    devices.map((path) => ['--dev-bind-try', path, path]),
    folders.map((path) => [linkFolders.includes(path) ? '--ro-bind' : '--bind-try', path, path]),
    locked.map((path) => ['--ro-bind', path, path]),
  ].flat(2);
}

/** A hidden path can be a link to a device such as /dev/null, which must stay usable. */
const isDevice = (path: string) => statSync(path, { throwIfNoEntry: false })?.isCharacterDevice();
const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory();
const isWithinAny = (path: string, folders: string[]) => folders.some((folder) => isWithin(path, folder));
const byDepth = (a: string, b: string) => a.length - b.length;

function outermost(paths: string[]): string[] {
  return [...new Set(paths)].filter(
    (path) => !paths.some((other) => other !== path && isWithin(path, other)),
  );
}
