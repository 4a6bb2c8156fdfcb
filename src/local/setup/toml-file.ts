// waxbell's table in a TOML file that also holds the user's own settings. The file is cut into statements and never
// rewritten from values, so comments and layout stay as they are.

import { UsageError } from '../../platform/errors.ts';
import { type AppFile, whenEmptied } from './changes.ts';

export interface TomlTable {
  path: string;
  holds: string;
  /** Such as mcp_servers.waxbell. */
  table: string;
  values: Record<string, string | boolean | string[]>;
  /** Whether a table of that name, as written, is one that `setup` made. */
  isOurs(text: string): boolean;
}

/** A header, a key with its value, a comment or an empty line, with its line end. */
interface Statement {
  text: string;
  /** The full dotted name of the header or the key. */
  name?: string;
  isHeader: boolean;
}

/** The brackets of a header, if it is one, and the dotted name. */
const STATEMENT_START = /^(\[{0,2})((?:[\w. \t-]|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')+)[\]=]/;
/** Strings and comments are single tokens, so that the brackets and line ends in them do not count. */
const TOKENS =
  /"""(?:[^\\]|\\[\s\S])*?"{3,5}|'''[\s\S]*?'{3,5}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#[^\n]*|[^"'#[\]{}\n]+|[\s\S]/g;
/** A quote that is never closed, or anything but ASCII and a byte order mark outside strings and comments. */
const BAD_TOKEN = /^["']$|^(?!["'#]).*[^\t\r\n -~\uFEFF]/;

/** Keys that the user has added to the table are kept until it is removed. */
export function tomlTable({ path, holds, table, values, isOurs }: TomlTable): AppFile {
  const isInTable = ({ name }: Statement) => name === table || name?.startsWith(`${table}.`) === true;
  const isOurTable = (statements: Statement[]) =>
    statements.some(({ name, isHeader }) => isHeader && name === table) &&
    isOurs(textOf(statements.filter(isInTable)));

  function install(text = ''): string {
    const statements = splitStatements(text, path);
    const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
    const lines = Object.entries(values).map(([key, value]) => `${key} = ${formatValue(value)}${lineEnd}`);
    if (isOurTable(statements)) {
      const ourKeys = Object.keys(values).map((key) => `${table}.${key}`);
      return statements
        .filter(({ name = '' }) => !ourKeys.includes(name))
        .map(({ text, name }) => (name === table ? text + lines.join('') : text))
        .join('');
    }
    if (statements.some(isInTable))
      throw new UsageError(`${path} already has another [${table}]. Remove that first. Nothing was changed.`);
    if (statements.some(({ name, isHeader }) => !isHeader && table.startsWith(`${name}.`)))
      throw new UsageError(
        `${path} has an inline table where [${table}] belongs. Write it as tables. Nothing was changed.`,
      );
    const gap = text.trim() === '' ? '' : lineEnd.repeat(text.endsWith('\n') ? 1 : 2);
    return `${text}${gap}[${table}]${lineEnd}${lines.join('')}`;
  }

  function remove(text: string): string | undefined {
    const statements = splitStatements(text, path);
    if (!isOurTable(statements)) return text;
    const isGapBefore = (statement: Statement, next?: Statement) =>
      /^\r?\n$/.test(statement.text) && next !== undefined && isInTable(next);
    const rest = textOf(
      statements.filter((each, at) => !isInTable(each) && !isGapBefore(each, statements[at + 1])),
    );
    return rest === '' ? whenEmptied(path, '') : rest;
  }
  return { path, holds, install, remove };
}

function splitStatements(source: string, path: string): Statement[] {
  if (/\r(?!\n)/.test(source)) throw notToml(path);
  const texts = [''];
  let depth = 0;
  for (const [token] of source.matchAll(TOKENS)) {
    if (BAD_TOKEN.test(token)) throw notToml(path);
    if (token === '[' || token === '{') depth++;
    if (token === ']' || token === '}') depth--;
    texts[texts.length - 1] += token;
    if (token === '\n' && depth === 0) texts.push('');
  }
  if (depth !== 0) throw notToml(path);

  let table: string | undefined;
  return texts.map((text) => {
    if (/^\s*(?:#|$)/.test(text)) return { text, isHeader: false };
    const [, bracket, written] = STATEMENT_START.exec(text.trim()) ?? [];
    if (!written) throw notToml(path);
    const key = written.replace(/["'\s]/g, '');
    if (bracket) table = key;
    return {
      text,
      isHeader: Boolean(bracket),
      name: bracket || table === undefined ? key : `${table}.${key}`,
    };
  });
}

/** TOML reads a string as JSON writes it. */
function formatValue(value: string | boolean | string[]): string {
  return Array.isArray(value) ? `[${value.map(formatValue).join(', ')}]` : JSON.stringify(value);
}

function textOf(statements: Statement[]): string {
  return statements.map(({ text }) => text).join('');
}

function notToml(path: string): UsageError {
  return new UsageError(`${path} is not valid TOML. Correct it. Nothing was changed.`);
}
