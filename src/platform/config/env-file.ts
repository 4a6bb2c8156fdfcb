// Reads and edits .env. Node's parseEnv is not used: it skips what it cannot read, along with the next variable, and
// cuts a value at any #.

import { UsageError } from '../errors.ts';
import { SourceText } from './source-text.ts';

const BLANK = /[ \t]*(?:#.*)?(?:\n|$)/y;
const NAME = /[ \t]*(?:export[ \t]+)?([\w.-]+)[ \t]*=/y;
/** A quoted value may span lines, and only a comment may follow it. */
const QUOTED = /[ \t]*(?:"([^"]*)"|'([^']*)'|`([^`]*)`)[ \t]*(?:#.*)?(?:\n|$)/y;
/** As in a shell, # starts a comment only after a space. */
const BARE = /(?![ \t]*["'`])([^\n]*)(?:\n|$)/y;
const TRAILING_COMMENT =
  /^[^=]*=(?:[ \t]*(?:"[^"]*"|'[^']*'|`[^`]*`)[ \t]*|(?![ \t]*["'`]).*?[ \t])(#.*\n?)$/;

/** `start` and `end` span its lines, in the text without a BOM and with \n line endings. */
interface Assignment {
  name: string;
  value: string;
  start: number;
  end: number;
}

export function parseEnvFile(path: string, saved: string): Record<string, string> {
  const assignments = parseAssignments(path, new SourceText(saved).text);
  return Object.fromEntries(assignments.map(({ name, value }) => [name, value]));
}

/** The file's text with more variables at its end. Each value must pass `quoteEnvValue`. */
export function withVariables(saved: string, variables: Record<string, string>): string {
  const source = new SourceText(saved);
  const lines = Object.entries(variables).map(([name, value]) => `${name}=${quoteEnvValue(value)}`);
  if (lines.length > 0) source.appendLines(lines);
  return source.toString();
}

/** The file's text without these variables. A comment beside one is kept. */
export function withoutVariables(path: string, saved: string, names: string[]): string {
  const source = new SourceText(saved);
  for (const { name, start, end } of parseAssignments(path, source.text).reverse()) {
    if (!names.includes(name)) continue;
    const comment = TRAILING_COMMENT.exec(source.text.slice(start, end))?.[1];
    source.splice(start, end, comment ?? '');
  }
  return source.toString();
}

/** Nothing if no quote can hold the value, since the format has no escapes. */
export function quoteEnvValue(value: string): string | undefined {
  const quotes = value.includes('\\n') ? ["'", '`'] : ["'", '"', '`'];
  const quote = quotes.find((each) => !value.includes(each));
  return quote && quote + value + quote;
}

function parseAssignments(path: string, text: string): Assignment[] {
  const assignments: Assignment[] = [];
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
    const start = position;
    const name = take(NAME)?.[1] ?? refuse('expected NAME=value. Start a comment with #');
    const [, double, single, backtick] = take(QUOTED) ?? [];
    const value = double?.replaceAll('\\n', '\n') ?? single ?? backtick ?? withoutComment(take(BARE)?.[1]);
    if (value === undefined)
      refuse(`the value of ${name} must end with the quote that opens it, and hold no other such quote`);
    assignments.push({ name, value, start, end: position });
  }
  return assignments;
}

function withoutComment(value: string | undefined): string | undefined {
  return value?.split(/[ \t]#/, 1)[0]?.trim();
}
