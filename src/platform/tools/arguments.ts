// Parses what a caller sent into a tool's arguments, or throws a refusal that quotes none of their values.

import { z } from 'zod';
import { Refusal } from '../errors.ts';
import { nearestName } from '../nearest-name.ts';
import { type ArgumentPath, type CoercionHooks, coerceToSchema } from './coerce.ts';
import { type JsonSchema, type ToolDeclaration, toJsonSchema } from './tool.ts';

/** The most mistakes of each kind that a refusal lists. */
const MAX_REPORTED = 10;

/** For an agent's call. An unknown argument is refused if the tool writes, and else listed in `ignored`. */
export function createToolArgumentParser<Input extends z.ZodObject>({
  input,
  annotations,
}: ToolDeclaration<Input>): (sent: unknown) => { args: z.output<Input>; ignored: string[] } {
  const schema = toJsonSchema(input);
  return (sent) => {
    const { result, unknown } = parse(input, schema, sent);
    const refused = annotations.readOnlyHint ? [] : unknown;
    if (result.success && refused.length === 0) return { args: result.data, ignored: unknown.map(fullName) };
    // A misspelt name is often why a required argument is missing, so even a read-only tool's refusal lists unknown names.
    throw refusalFor(result.error?.issues ?? [], unknown);
  };
}

/** For forms, flags and protocol messages, which carry more than the arguments. Unknown names are dropped. */
export function createArgumentParser<Input extends z.ZodObject>(
  input: Input,
): (sent: unknown) => z.output<Input> {
  const schema = toJsonSchema(input);
  return (sent) => {
    const { result } = parse(input, schema, sent);
    if (result.success) return result.data;
    throw refusalFor(result.error.issues);
  };
}

function parse<Input extends z.ZodObject>(input: Input, schema: JsonSchema, sent: unknown) {
  const unknown: UnknownArgument[] = [];
  const hooks: CoercionHooks = {
    tooManyItems(path, limit) {
      throw tooManyItems(path, limit);
    },
    unknownName(path, name, known) {
      const argument = { path, name, known };
      if (unknown.length < MAX_REPORTED && !isAlwaysIgnored(argument)) unknown.push(argument);
    },
  };
  return {
    result: input.safeParse(coerceToSchema(schema, sent ?? {}, hooks), { error: describeIssue }),
    unknown,
  };
}

/** The items of a list in which one item may hold several, with commas between them. */
export function splitAtCommas(name: string, list: string[], limit: number): string[] {
  // Only the first part and the last can be blank.
  const parts = list.join(',').split(/,[\s,]*/, limit + 2);
  const items = parts.filter((part) => part.trim() !== '');
  if (items.length > limit) throw tooManyItems([name], limit);
  return items;
}

function tooManyItems(path: ArgumentPath, limit: number): Refusal {
  const message = `${path.join('.')} must have at most ${limit} items. Correct this and call again.`;
  return new Refusal('too_large', message, { limit });
}

/** Text of at most `limit` code points. */
export function textUpTo(limit: number): z.ZodString {
  const fits = (text: string) =>
    text.length <= limit || (text.length <= 2 * limit && [...text].length <= limit);
  return z
    .string()
    .refine(fits, { params: { limit }, error: `is longer than ${limit} characters. Shorten it` });
}

/** Text of at most `limit` bytes in UTF-8. */
export function bytesUpTo(limit: number): z.ZodString {
  const error = `is larger than ${limit} bytes of UTF-8. Shorten it, or send it in parts`;
  return z.string().refine((text) => Buffer.byteLength(text) <= limit, { params: { limit }, error });
}

const TYPES: Record<string, string> = {
  string: 'text',
  int: 'a whole number',
  number: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a JSON object',
};

const UNITS: Record<string, string> = { string: 'characters', array: 'items' };

function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined ? 'is required' : `must be ${TYPES[issue.expected] ?? issue.expected}`;
    case 'invalid_value':
      return `must be one of: ${issue.values.join(', ')}`;
    case 'too_big':
      return bound(issue.origin, `at most ${issue.maximum}`);
    case 'too_small':
      return issue.origin in UNITS && issue.minimum === 1
        ? 'must not be empty'
        : bound(issue.origin, `at least ${issue.minimum}`);
    default:
      return undefined;
  }
}

function bound(type: string, limit: string): string {
  return type in UNITS ? `must have ${limit} ${UNITS[type]}` : `must be ${limit}`;
}

function refusalFor(issues: z.core.$ZodIssue[], unknown: UnknownArgument[] = []): Refusal {
  const sentences = issues
    .slice(0, MAX_REPORTED)
    .map(({ path, message }) => `${path.join('.') || 'The arguments'} ${message}.`);
  const message = [...describeUnknown(unknown), ...sentences, 'Correct this and call again.'].join(' ');
  const limit = issues.map(sizeLimitOf).find((found) => found !== undefined);
  return limit === undefined
    ? new Refusal('invalid_argument', message)
    : new Refusal('too_large', message, { limit });
}

function sizeLimitOf(issue: z.core.$ZodIssue): number | undefined {
  return issue.code === 'custom' ? issue.params?.limit : undefined;
}

// Arguments that a tool does not have. A tool that writes refuses them, since its success would hide that a
// part of the request was not done. A tool that reads answers, and lists them as `ignored`.

interface UnknownArgument {
  /** The path of the object that holds the argument. */
  path: ArgumentPath;
  name: string;
  /** The names that this object can have. */
  known: string[];
}

/** The key alone says who is calling, so `from` has no effect. n8n adds the others to every call. */
const ALWAYS_IGNORED = new Set(['from', 'toolCallId', 'tool', 'sessionId', 'action', 'chatInput']);

function isAlwaysIgnored({ path, name }: UnknownArgument): boolean {
  return path.length === 0 && ALWAYS_IGNORED.has(name);
}

/** Such as `artifacts.0.url`. */
function fullName({ path, name }: UnknownArgument): string {
  return [...path, isQuotable(name) ? name : '(not a name)'].join('.');
}

/** Suggests the nearest known name for each unknown argument, or lists all known names if none is near. */
function describeUnknown(unknown: UnknownArgument[]): string[] {
  const lists = new Set<string>();
  const sentences = unknown.map((argument) => {
    const { path, name, known } = argument;
    const nearest = isQuotable(name) ? nearestName(name, known) : undefined;
    if (nearest) return `${fullName(argument)} is not a known argument. Did you mean ${nearest}?`;
    lists.add(`${path.join('.') || 'This tool'} takes: ${known.join(', ')}.`);
    return `${fullName(argument)} is not a known argument.`;
  });
  return [...sentences, ...lists];
}

/** A key that does not look like a name may be misplaced text of the sender's, which no response may quote. */
function isQuotable(name: string): boolean {
  return /^[a-z_$][a-z_.[\]-]{0,31}\d{0,3}$/i.test(name);
}
