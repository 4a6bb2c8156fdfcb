// How bubblewrap runs the parsers: with Node.js, waxbell's code, libraries and fonts to read, and no other file or network.

import { existsSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { findProgram } from '../../../../platform/spawn.ts';

const SYSTEM = [
  '/lib',
  '/lib64',
  '/usr/lib',
  '/usr/lib64',
  '/usr/local/lib',
  '/usr/share',
  '/etc/ld.so.cache',
];
const FONTS = ['/etc/fonts', '/var/cache/fontconfig'];
const ISOLATION = ['--unshare-pid', '--new-session', '--die-with-parent', '--cap-drop', 'ALL'];

/** What comes before Node's own arguments. */
export interface Sandbox {
  program: string;
  args: string[];
}

/** The strictest first, since a system may deny a network namespace and allow the rest. None without bubblewrap. */
export function findSandboxes(root: URL): Sandbox[] {
  const program = findProgram('bwrap', ['/usr/bin', '/usr/local/bin']);
  if (!program) return [];
  const code = ['dist', 'package.json'].map((name) => fileURLToPath(new URL(name, root)));
  const modules = (createRequire(root).resolve.paths('sharp') ?? [])
    .filter((folder) => folder.endsWith('/node_modules') && existsSync(folder))
    .flatMap((folder) => [folder, realpathSync(folder)]);
  const readable = new Set([...SYSTEM, ...FONTS, process.execPath, ...code, ...modules]);
  const mounts = [...readable].flatMap((path) => ['--ro-bind-try', path, path]);
  const args = [...ISOLATION, ...mounts, '--proc', '/proc', '--dev', '/dev', '--', process.execPath];
  return [
    { program, args: ['--unshare-net', ...args] },
    { program, args },
  ];
}
