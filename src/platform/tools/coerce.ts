// Converts arguments as models write them to the types that a schema asks for. A value that cannot be
// converted is left as it is, for the schema to refuse.

import { isDeepStrictEqual } from 'node:util';
import type { JsonSchema } from './tool.ts';

const BOOLEANS = new Map<string, boolean>([
  ['true', true],
  ['1', true],
  ['false', false],
  ['0', false],
]);

export type ArgumentPath = (string | number)[];

export interface CoercionHooks {
  /** Called before any item is read, so that it can throw at little cost. */
  tooManyItems(path: ArgumentPath, limit: number): void;
  /** Called for a non-empty argument that the schema lacks. The argument is left out of the result. */
  unknownName(path: ArgumentPath, name: string, known: string[]): void;
}

export function coerceToSchema(
  schema: JsonSchema,
  value: unknown,
  hooks?: CoercionHooks,
  path: ArgumentPath = [],
): unknown {
  // Only a safe integer is turned into text. Any other number may have lost digits, or a final zero, when it was parsed.
  const text = typeof value === 'string' || Number.isSafeInteger(value) ? String(value) : undefined;
  switch (schema.type) {
    case 'object':
      return coerceObject(schema, parseIfSmallJson(value, '{'), hooks, path);
    case 'array':
      return coerceList(schema, parseIfSmallJson(value, '['), hooks, path);
    case 'integer':
    case 'number':
      return text?.trim() && Number.isFinite(Number(text)) ? Number(text) : value;
    case 'boolean':
      return BOOLEANS.get(text?.trim().toLowerCase() ?? '') ?? value;
    case 'string':
      return (schema.enum ? text?.trim().toLowerCase() : text) ?? value;
    default:
      return value;
  }
}

function coerceList(
  schema: JsonSchema,
  value: unknown,
  hooks: CoercionHooks | undefined,
  path: ArgumentPath,
): unknown[] {
  const { items = {}, maxItems = Infinity } = schema;
  const list = Array.isArray(value) ? value : [value];
  if (list.length > maxItems) hooks?.tooManyItems(path, maxItems);
  return list.map((item, index) => coerceToSchema(items, item, hooks, [...path, index]));
}

function coerceObject(
  schema: JsonSchema,
  value: unknown,
  hooks: CoercionHooks | undefined,
  path: ArgumentPath,
): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const { properties = {}, required = [] } = schema;
  const remaining = new Map(Object.entries(value));
  const result: Record<string, unknown> = {};
  for (const [name, property] of Object.entries(properties)) {
    if (remaining.size === 0) break;
    const spellings = [name, name.replace(/_(\w)/g, (_, initial) => initial.toUpperCase())];
    const values = spellings.map((spelling) => remaining.get(spelling));
    if (values.every((each) => each === undefined)) continue;
    const argument = values.find((each) => !isEmpty(each)) ?? values[0] ?? values[1];
    // A second spelling with a different value is reported as unknown.
    for (const spelling of spellings)
      if (isDeepStrictEqual(remaining.get(spelling), argument)) remaining.delete(spelling);
    const absent =
      argument === undefined ||
      argument === null ||
      (isBlank(property, argument) && !required.includes(name));
    if (!absent) result[name] = coerceToSchema(property, argument, hooks, [...path, name]);
  }
  for (const [name, argument] of remaining)
    if (!isEmpty(argument)) hooks?.unknownName(path, name, Object.keys(properties));
  return result;
}

/** Some models fill in every argument, and write an object that they do not mean with all its fields empty. */
function isBlank({ required }: JsonSchema, value: unknown): boolean {
  return (
    value === '' ||
    (required !== undefined && typeof value === 'object' && Object.values(value ?? {}).every(isEmpty))
  );
}

function isEmpty(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  if (typeof value === 'object' && value !== null) return Object.keys(value).length === 0;
  return [undefined, null, '', '[]', '{}'].includes(value as string);
}

/** For a caller's arguments, which must not be slow to parse. */
export function parseIfSmallJson(value: unknown, opening: '{' | '['): unknown {
  return typeof value === 'string' && hasTooManyNodes(value) ? value : parseIfJson(value, opening);
}

export function parseIfJson(value: unknown, opening: '{' | '['): unknown {
  if (typeof value !== 'string' || !value.trimStart().startsWith(opening)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/**
 * Far more than the arguments of any tool hold. The time to parse JSON depends on its objects, lists and keys more
 * than on its bytes: 2 MiB of `[[[[` take 400 ms.
 */
export const MAX_JSON_NODES = 10_000;

/** Whether the text has more objects, lists and keys than MAX_JSON_NODES. It need not be valid JSON. */
export function hasTooManyNodes(json: string): boolean {
  if (json.length <= MAX_JSON_NODES) return false;
  // First a quick count that includes characters inside strings. It is ten times faster, and nearly always enough.
  if (json.split(/[{[:]/, MAX_JSON_NODES + 1).length <= MAX_JSON_NODES) return false;
  let nodes = 0;
  let quoted = false;
  for (let index = 0; index < json.length && nodes <= MAX_JSON_NODES; index++) {
    const character = json[index];
    if (character === '\\') index++;
    else if (character === '"') quoted = !quoted;
    else if (!quoted && (character === '{' || character === '[' || character === ':')) nodes++;
  }
  return nodes > MAX_JSON_NODES;
}
