// Which paths a sandbox protects: the secrets of every home, the profiles, and the code that waxbell runs. They are
// computed for each command, since a home can appear or change while a worker runs.

import { existsSync, lstatSync, readdirSync, realpathSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { makeFile, makeFolder } from '../config/files.ts';
import type { Home } from '../config/home.ts';
import { profilesFolder } from '../profiles/store.ts';
import { orSandboxError } from './error.ts';
import { findHomes, homeRegistry } from './homes.ts';
import type { SandboxPolicy } from './mounts.ts';
import { ancestorsOf, canChange, isWithin, realPaths } from './paths.ts';

export interface SandboxOptions {
  /** A home to hide, besides those that are found. */
  home?: Home;
  /** Further paths to hide, such as the file that holds the runner's key. */
  hidden?: string[];
  readOnly?: string[];
}

const PACKAGE = dirname(fileURLToPath(new URL('../../../package.json', import.meta.url)));
/** Made read-only when running as root. The rest of /usr is left out, since containers keep projects in /usr/src. */
const SYSTEM = ['/', '/usr/', '/usr/local/']
  .flatMap((prefix) => ['bin', 'sbin', 'lib', 'lib64', 'libexec'].map((name) => prefix + name))
  .concat('/etc', '/boot', '/sys');
/** Users' own files, and the sockets of services that would run a program outside the sandbox. */
const PRIVATE = ['/home', '/root', '/media', '/mnt', '/tmp', '/var/tmp', '/run'];
/** A key that was exported in a shell is in its history. */
const SHELL_HISTORIES = ['.bash_history', '.zsh_history', '.local/share/fish/fish_history'];
const SQLITE_SUFFIXES = ['-wal', '-shm', '-journal'];

/** For a command that needs the user's own files, such as a coding CLI's saved sign-in. */
export function sharedSandbox(options: SandboxOptions, cwd: string, env: NodeJS.ProcessEnv): SandboxPolicy {
  return orSandboxError(() => protectedPaths(options, cwd, env));
}

function protectedPaths(options: SandboxOptions, cwd: string, env: NodeJS.ProcessEnv): SandboxPolicy {
  const { home, hidden = [], readOnly = [] } = options;
  const homes = [
    ...(home && realPaths([home.root]).length > 0 ? [home] : []),
    ...findHomes([cwd, PACKAGE], env),
  ];
  const registry = homeRegistry(env);
  return {
    hidden: [...homes.flatMap(secretPaths), ...profileFolders(env), ...hidden],
    hiddenUntilReplaced: env.HOME ? SHELL_HISTORIES.map((name) => join(env.HOME ?? '', name)) : [],
    readOnly: [
      ...installation(),
      // In a project, `npx waxbell` runs whatever package.json, .npmrc and node_modules say.
      ...homes.map(({ root }) => root).filter((root) => existsSync(join(root, 'package.json'))),
      ...programFolders(cwd, env),
      ...(process.getuid?.() === 0 ? SYSTEM : []),
      ...(registry ? [registry] : []),
      ...readOnly,
    ],
  };
}

/** For a command that sees nothing of the user's own but `visible` and Node.js. Its `home` is empty and temporary. */
export function isolatedSandbox(
  shared: SandboxPolicy,
  visible: string[],
  { HOME }: NodeJS.ProcessEnv,
): { sandbox: SandboxPolicy; home: string } {
  const homes = realPaths([HOME ?? '/', accountHome()]).filter(
    (path) => path !== '/' && !SYSTEM.some((folder) => isWithin(path, folder)),
  );
  const isolated = {
    scratch: [...PRIVATE, tmpdir(), ...homes],
    // The resolver's settings are often a link into /run.
    visible: [...visible, ...nodeToolchain(), '/etc/resolv.conf'],
  };
  // The temporary home has the real home's path, where a toolchain such as rustup looks for its files.
  return { sandbox: { ...shared, isolated }, home: homes[0] ?? '/tmp' };
}

/** The home folder of the user's account, which can differ from HOME. In a container a user often has no account. */
function accountHome(): string {
  try {
    return userInfo().homedir;
  } catch {
    return '/';
  }
}

function secretPaths({ keys, data, config, envFile }: Home): string[] {
  const folders = [keys, data, config];
  // Only an existing path can be hidden, so missing ones are created here, before the command could create them.
  for (const folder of folders.filter(canBeMade)) makeFolder(folder);
  // A database that is linked to from data/ has its journals beside its real file.
  const journals = realPaths([join(data, 'waxbell.db')])
    .filter((file) => !realPaths([data]).includes(dirname(file)))
    .flatMap((file) => SQLITE_SUFFIXES.map((suffix) => file + suffix));
  for (const file of [envFile, ...journals].filter(canBeMade)) makeFile(file);
  return [...folders, envFile, ...journals, ...folders.flatMap((folder) => linksUnder(folder))];
}

/** Made if need be, so that a later login is hidden too. A service often lacks the XDG_CONFIG_HOME of a shell. */
function profileFolders(env: NodeJS.ProcessEnv): string[] {
  const folders = [env, { HOME: env.HOME }].flatMap((each) => profilesFolder(each) ?? []);
  for (const folder of folders) {
    try {
      // Not where the user's home itself is missing.
      if (existsSync(join(folder, '../../..'))) makeFolder(folder);
    } catch {
      // Then this user cannot log in there either.
    }
  }
  // Real paths, since ~/.config is often a link, and guarding that would make the user's home read-only.
  return realPaths(folders);
}

function canBeMade(path: string): boolean {
  return canChange(dirname(path)) && !lstatSync(path, { throwIfNoEntry: false });
}

function linksUnder(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return linksUnder(path);
      return entry.isSymbolicLink() ? [path] : [];
    });
  } catch {
    return [];
  }
}

/** waxbell's package, every node_modules folder from which it could load a package, and Node.js. */
function installation(): string[] {
  const modules = [PACKAGE, ...ancestorsOf(PACKAGE)].map((folder) => join(folder, 'node_modules'));
  return [PACKAGE, ...modules, ...nodeToolchain()];
}

/** The user's own folders on the PATH, where a fake `node` or `bwrap` could be planted. A project's stay writable. */
function programFolders(cwd: string, { PATH = '', HOME }: NodeJS.ProcessEnv): string[] {
  if (!HOME) return [];
  return PATH.split(delimiter).filter(
    (folder) =>
      isAbsolute(folder) &&
      isWithin(folder, HOME) &&
      !isWithin(cwd, folder) &&
      !folder.includes('node_modules') &&
      (cwd === HOME || !isWithin(folder, cwd)),
  );
}

/** The Node.js that runs this process, with its npm, and nothing else of the folder that it is installed in. */
function nodeToolchain(): string[] {
  const node = realpathSync(process.execPath);
  const parts = ['bin/npm', 'bin/npx', 'bin/corepack', 'lib/node_modules/npm', 'lib/node_modules/corepack'];
  return [node, ...[...parts, 'include/node'].map((part) => join(node, '../..', part))];
}
