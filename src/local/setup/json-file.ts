// waxbell's part of a JSON file that also holds the user's own settings.

import { isDeepStrictEqual } from 'node:util';
import { UsageError } from '../../platform/errors.ts';
import { type AppFile, whenEmptied } from './changes.ts';

type JsonObject = Record<string, unknown>;

export interface JsonEntry {
  path: string;
  holds: string;
  /** The keys that lead to the entry. */
  at: [section: string, key: string];
  /** What a new file starts with. */
  blank?: JsonObject;
  /** Each maps the value at those keys to its new value. Undefined is none. */
  install(value: unknown): unknown;
  remove(value: unknown): unknown;
}

/** Keeps the file's other values, and its byte order mark, indentation and line ends. */
export function jsonEntry({
  path,
  holds,
  at: [section, key],
  blank = {},
  install,
  remove,
}: JsonEntry): AppFile {
  function edit(text: string | undefined, change: (value: unknown) => unknown): string | undefined {
    const settings = text?.trim() ? asObject(parse(text, path), path) : { ...blank };
    const entries = asObject(settings[section] ?? {}, path);
    const value = change(entries[key]);
    if (isDeepStrictEqual(value, entries[key])) return text;

    if (value === undefined) delete entries[key];
    else entries[key] = value;
    if (Object.keys(entries).length === 0) delete settings[section];
    else settings[section] = entries;
    const edited = formatLike(text ?? '', settings);
    return isDeepStrictEqual(settings, blank) ? whenEmptied(path, edited) : edited;
  }
  return { path, holds, install: (text) => edit(text, install), remove: (text) => edit(text, remove) };
}

/** One item in a list that may also have the user's own, such as the hooks of an event. */
export function listItem(path: string, item: unknown, isOurs: (json: string) => boolean) {
  const asList = (value: unknown = []): unknown[] => {
    if (Array.isArray(value)) return value;
    throw wrongShape(path);
  };
  const matches = (each: unknown) => isOurs(JSON.stringify(each));
  return {
    install: (value: unknown) =>
      asList(value).some(matches)
        ? asList(value).map((each) => (matches(each) ? item : each))
        : [...asList(value), item],
    remove(value: unknown) {
      if (!asList(value).some(matches)) return value;
      const others = asList(value).filter((each) => !matches(each));
      return others.length > 0 ? others : undefined;
    },
  };
}

export function formatJson(value: unknown): string {
  return formatLike('', value);
}

function formatLike(original: string, value: unknown): string {
  const text = `${JSON.stringify(value, null, /^[ \t]+(?=")/m.exec(original)?.[0] ?? 2)}\n`;
  const mark = original.startsWith('\uFEFF') ? '\uFEFF' : '';
  return mark + (original.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text);
}

function parse(text: string, path: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch {
    // The parser's own message could quote another server's key.
    throw new UsageError(
      `${path} is not plain JSON. Correct it, or take out its comments. Nothing was changed.`,
    );
  }
}

function asObject(value: unknown, path: string): JsonObject {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value as JsonObject;
  throw wrongShape(path);
}

function wrongShape(path: string): UsageError {
  return new UsageError(
    `${path} does not have the shape that its app documents. Correct it. Nothing was changed.`,
  );
}
