// Reads .env. Node's parseEnv is not used: it skips what it cannot read, along with the next variable, and
// cuts a value at any #.

import { UsageError } from '../errors.ts';
import { readText } from './files.ts';

const BLANK = /[ \t]*(?:#.*)?(?:\n|$)/y;
const NAME = /[ \t]*(?:export[ \t]+)?([\w.-]+)[ \t]*=/y;
/** A quoted value may span lines, and only a comment may follow it. */
const QUOTED = /[ \t]*(?:"([^"]*)"|'([^']*)'|`([^`]*)`)[ \t]*(?:#.*)?(?:\n|$)/y;
/** As in a shell, # starts a comment only after a space. */
const BARE = /(?![ \t]*["'`])([^\n]*)(?:\n|$)/y;

export function readEnvFile(path: string): Record<string, string> {
  const text = (readText(path) ?? '').replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const variables = new Map<string, string>();
  let position = 0;

  function take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = position;
    const match = pattern.exec(text);
    if (match) position = pattern.lastIndex;
    return match;
  }

  // The line is never quoted, since it may hold a secret.
  function refuse(problem: string): never {
    throw new UsageError(`${path}:${text.slice(0, position).split('\n').length}: ${problem}`);
  }

  while (position < text.length) {
    if (take(BLANK)) continue;
    const name = take(NAME)?.[1] ?? refuse('expected NAME=value. Start a comment with #');
    const [, double, single, backtick] = take(QUOTED) ?? [];
    const value = double?.replaceAll('\\n', '\n') ?? single ?? backtick ?? withoutComment(take(BARE)?.[1]);
    variables.set(
      name,
      value ??
        refuse(`the value of ${name} must end with the quote that opens it, and hold no other such quote`),
    );
  }
  return Object.fromEntries(variables);
}

function withoutComment(value: string | undefined): string | undefined {
  return value?.split(/[ \t]#/, 1)[0]?.trim();
}
