// The command by which an app starts this installation of waxbell. An app's PATH and variables are often not a shell's.

import { delimiter, isAbsolute } from 'node:path';
import { fileURLToPath } from 'node:url';
import { realPaths } from '../../platform/sandbox/paths.ts';
import { type CommandLine, findProgram } from '../../platform/spawn.ts';

export function ownProgram({ PATH = '', XDG_CONFIG_HOME = '' }: NodeJS.ProcessEnv): CommandLine {
  const main = fileURLToPath(new URL('../../../dist/main.js', import.meta.url));
  // A package manager's link outlasts an upgrade, and the real path has the version in it.
  const linked = findProgram(
    'node',
    PATH.split(delimiter).filter((folder) => /^\/(?:usr|opt)\//.test(folder)),
  );
  const node = linked && realPaths([linked, process.execPath]).length === 1 ? linked : process.execPath;
  return isAbsolute(XDG_CONFIG_HOME)
    ? ['env', `XDG_CONFIG_HOME=${XDG_CONFIG_HOME}`, node, main]
    : [node, main];
}

export function shellLine(words: readonly string[]): string {
  return words
    .map((word) => (/^[\w@+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(' ');
}
