// Building blocks for the schemas of both YAML files. Every scalar arrives as text, exactly as it was
// typed, so that a long id keeps its digits and "20" from the environment equals 20 in the file.

import { z } from 'zod';
import { nearestName } from '../nearest-name.ts';

/** A mapping that refuses an unknown key and names the nearest known one. */
export function mapping<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape);
  const keys = `keys from: ${known.join(', ')}`;
  return z.strictObject(shape, {
    error(issue) {
      if (issue.code !== 'unrecognized_keys') return `must be a mapping with ${keys}`;
      const nearest = nearestName(issue.keys[0] ?? '', known);
      return `is not a known key. ${nearest ? `Did you mean ${nearest}?` : `Use ${keys}`}`;
    },
  });
}

/** A list, or one item standing alone. */
export function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.preprocess((value) => (Array.isArray(value) ? value : [value ?? []].flat()), z.array(item));
}

export const text = z.string({
  error: (issue) => (issue.input === undefined ? 'is missing' : 'must be text'),
});

export function oneOf<const Word extends string>(words: readonly Word[]): z.ZodType<Word> {
  const error = `must be one of: ${words.join(', ')}`;
  return z.string({ error }).trim().toLowerCase().pipe(z.enum(words, { error })) as z.ZodType<Word>;
}

export const boolean = oneOf(['true', 'false']).transform((word) => word === 'true');

export function wholeNumber(min: number, max = 1_000_000_000): z.ZodType<number> {
  return numberInRange(/^\d+$/, min, max, `must be a whole number from ${min} to ${max}`);
}

export function decimal(min: number, max: number): z.ZodType<number> {
  return numberInRange(/^\d+(?:\.\d+)?$/, min, max, `must be a number from ${min} to ${max}`);
}

function numberInRange(form: RegExp, min: number, max: number, error: string): z.ZodType<number> {
  const inRange = z.number().min(min, error).max(max, error);
  return z.string({ error }).trim().regex(form, error).transform(Number).pipe(inRange);
}

/** A password with an unescaped / or #: user:/secret@host parses as the host "user" and a path, which messages would show. */
const UNESCAPED_PASSWORD = /^(?!http)\w+:\/\/[^/?#@]*:\d*[/#][^?]*@/i;

export function url(...schemes: string[]): z.ZodType<string> {
  const starts = schemes.map((scheme) => `${scheme}://`);
  return text
    .trim()
    .refine((value) => starts.some((start) => value.toLowerCase().startsWith(start)), {
      error: `must be a URL that starts with ${starts.join(' or ')}`,
      abort: true,
    })
    .refine((value) => URL.canParse(value) && !UNESCAPED_PASSWORD.test(value), {
      error: 'is not a valid URL. In a password, write / as %2F, ? as %3F and # as %23',
      abort: true,
    });
}

const NOT_A_LIST = 'must be a list of a program and its arguments, such as [claude, -p]. No shell reads it';

export const commandLine = z.tuple([z.string(NOT_A_LIST).min(1, NOT_A_LIST)], text, NOT_A_LIST);

export const httpUrl = url('https', 'http');

/** The error message for a union that is discriminated by `kind`. */
export function kindError(...kinds: string[]): { error: string } {
  return { error: `needs a kind from: ${kinds.join(', ')}` };
}
