// Arguments as models write them, brought to the types that a schema asks for. What cannot be
// understood is left as it is, for the schema to refuse.

import { isDeepStrictEqual } from 'node:util';
import { hasTooManyNodes } from './json-size.ts';
import type { JsonSchema } from './tool.ts';

const BOOLEANS = new Map<string, boolean>([
  ['true', true],
  ['1', true],
  ['false', false],
  ['0', false],
]);

export type Path = (string | number)[];

export interface Observer {
  /** Called before any item is read, so that it can throw at little cost. */
  tooManyItems(path: Path, limit: number): void;
  /** A name that has a value, and is left out of the result. */
  unknownName(path: Path, name: string, known: string[]): void;
}

export function readLeniently(
  schema: JsonSchema,
  value: unknown,
  observer?: Observer,
  path: Path = [],
): unknown {
  // Any other number may have lost digits, or a final zero, when it was parsed.
  const word = typeof value === 'string' || Number.isSafeInteger(value) ? String(value) : undefined;
  switch (schema.type) {
    case 'object':
      return readObject(schema, fromSmallJson(value, '{'), observer, path);
    case 'array':
      return readList(schema, fromSmallJson(value, '['), observer, path);
    case 'integer':
    case 'number':
      return word?.trim() && Number.isFinite(Number(word)) ? Number(word) : value;
    case 'boolean':
      return BOOLEANS.get(word?.trim().toLowerCase() ?? '') ?? value;
    case 'string':
      return (schema.enum ? word?.trim().toLowerCase() : word) ?? value;
    default:
      return value;
  }
}

function readList(schema: JsonSchema, value: unknown, observer: Observer | undefined, path: Path): unknown[] {
  const { items = {}, maxItems = Infinity } = schema;
  const list = Array.isArray(value) ? value : [value];
  if (list.length > maxItems) observer?.tooManyItems(path, maxItems);
  return list.map((item, index) => readLeniently(items, item, observer, [...path, index]));
}

function readObject(schema: JsonSchema, value: unknown, observer: Observer | undefined, path: Path): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const { properties = {}, required = [] } = schema;
  const unread = new Map(Object.entries(value));
  const result: Record<string, unknown> = {};
  for (const [name, property] of Object.entries(properties)) {
    const spellings = [name, name.replace(/_(\w)/g, (_, initial) => initial.toUpperCase())];
    const values = spellings.map((spelling) => unread.get(spelling));
    const argument = values.find((each) => !isEmpty(each)) ?? values[0] ?? values[1];
    // A second spelling that says something else stays unread.
    for (const spelling of spellings)
      if (isDeepStrictEqual(unread.get(spelling), argument)) unread.delete(spelling);
    const absent =
      argument === undefined || argument === null || (argument === '' && !required.includes(name));
    if (!absent) result[name] = readLeniently(property, argument, observer, [...path, name]);
  }
  for (const [name, argument] of unread)
    if (!isEmpty(argument)) observer?.unknownName(path, name, Object.keys(properties));
  return result;
}

function isEmpty(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  if (typeof value === 'object' && value !== null) return Object.keys(value).length === 0;
  return [undefined, null, '', '[]', '{}'].includes(value as string);
}

/** For a caller's arguments, which must not be slow to parse. */
export function fromSmallJson(value: unknown, opening: '{' | '['): unknown {
  return typeof value === 'string' && hasTooManyNodes(value) ? value : fromJson(value, opening);
}

export function fromJson(value: unknown, opening: '{' | '['): unknown {
  if (typeof value !== 'string' || !value.trimStart().startsWith(opening)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}
