// How bubblewrap runs the parsers: with Node.js, waxbell's code, libraries and fonts to read, and no other file or network.

import { spawnSync } from 'node:child_process';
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

/** By program. Each is tried once, since the relay waits for the answer. */
const canUnshareNetwork = new Map<string, boolean>();

/** A systemd unit may deny this namespace and allow the others. The rest of the sandbox is then still used. */
function networkIsolation(program: string): string[] {
  const trial = ['--unshare-net', '--ro-bind', '/', '/', '--', program, '--version'];
  if (!canUnshareNetwork.has(program))
    canUnshareNetwork.set(program, spawnSync(program, trial, { env: {}, stdio: 'ignore' }).status === 0);
  return canUnshareNetwork.get(program) ? ['--unshare-net'] : [];
}

/** What comes before Node's own arguments. Undefined if bubblewrap is not installed. */
export function sandboxedNode(
  root: URL,
  program = findProgram('bwrap', ['/usr/bin', '/usr/local/bin']),
): { program: string; args: string[] } | undefined {
  if (!program) return undefined;
  const code = ['dist', 'package.json'].map((name) => fileURLToPath(new URL(name, root)));
  const modules = (createRequire(root).resolve.paths('sharp') ?? [])
    .filter((folder) => folder.endsWith('/node_modules') && existsSync(folder))
    .flatMap((folder) => [folder, realpathSync(folder)]);
  const readable = new Set([...SYSTEM, ...FONTS, process.execPath, ...code, ...modules]);
  const mounts = [...readable].flatMap((path) => ['--ro-bind-try', path, path]);
  return {
    program,
    args: [
      ...ISOLATION,
      ...networkIsolation(program),
      ...mounts,
      '--proc',
      '/proc',
      '--dev',
      '/dev',
      '--',
      process.execPath,
    ],
  };
}
