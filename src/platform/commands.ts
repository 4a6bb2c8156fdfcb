// The relay's messages end in commands such as "run: waxbell doctor". This makes them ones that the owner can paste.

import type { Home } from './config/home.ts';

/** How the owner runs `waxbell` on this home. */
export interface Install {
  program: 'waxbell' | 'npx waxbell';
  /** Left out where the home is the folder that commands are run in. */
  home?: string;
}

/** These talk to a relay as an agent, or read only the file that they are given. */
const NEEDS_NO_HOME = /^(?:-|(?:login|setup|mcp|hook|mail|verify|worker|verifier)\b)/;

/** Where a command's own arguments end: at another program's, or at a pipe or a redirection. */
const END_OF_ARGUMENTS = / (?:--|\||>|&&) |$/;

/**
 * `cwd` is the folder in which the owner will run the command. The reader of an alert or a page could be in any,
 * unless npm started this process: `npx waxbell` works only in that project.
 */
export function detectInstall(
  { root }: Home,
  env: NodeJS.ProcessEnv,
  cwd = env.npm_config_local_prefix,
): Install {
  return { program: env.npm_command ? 'npx waxbell' : 'waxbell', home: root === cwd ? undefined : root };
}

/** `words` are what follows `waxbell`. */
export function formatCommand({ program, home }: Install, words: string): string {
  if (home === undefined || NEEDS_NO_HOME.test(words) || / --home\b/.test(words))
    return `${program} ${words}`;
  return `${program} ${words.replace(END_OF_ARGUMENTS, (end) => ` --home '${home.replaceAll("'", "'\\''")}'${end}`)}`;
}

/** Rewrites each command that follows a colon and ends a line. It is for the relay's own messages, never for users' text. */
export function adaptCommands(install: Install, text: string): string {
  return text.replace(/(?<=: )waxbell (.+)$/gm, (_, words) => formatCommand(install, words));
}
