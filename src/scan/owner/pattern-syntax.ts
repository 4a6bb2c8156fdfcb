// Reads an owner's regular expression into a tree. What no linear-time matcher can do is refused here.

import { matchAt } from '../text.ts';

export type PatternNode =
  | { type: 'character' | 'anchor'; test: RegExp }
  | { type: 'sequence' | 'choice'; parts: PatternNode[] }
  | { type: 'repeat'; part: PatternNode; min: number; max: number };

/** Its message completes a sentence that starts with the setting's name, and quotes nothing of the pattern. */
export class PatternError extends Error {}

const MAX_LENGTH = 1000;

const GROUP = /\((?:\?:|\?<\w+>)?/y;
const ANCHOR = /[$^]|\\[bB]/y;
const CHARACTER = /\[(?:\\.|[^\]\\])*\]|\\(?:[pPu]\{[^}]*\}|u\w{4}|x\w{2}|c\w|.)|./suy;
const REPEAT = /[*+?]|\{(\d+)(,(\d*))?\}/y;

const UNSUPPORTED: [RegExp, string][] = [
  [/\(\?<?[=!]/y, 'cannot look ahead or behind. Use \\b, or match that text too'],
  [/\\[1-9k]/y, 'cannot refer back to a group'],
  [/\?/y, 'cannot have a lazy repeat: a match always takes all that it can'],
];

/** JavaScript's syntax. `(?i)` at the start, or `/.../i` around it, ignores letter case. */
export function parsePattern(written: string): PatternNode {
  if (written.length > MAX_LENGTH) throw new PatternError(`is longer than ${MAX_LENGTH} characters`);
  const [, slashed, letters = ''] = /^\/(.+)\/([gimu]*)$/s.exec(written) ?? [];
  const flags = written.startsWith('(?i)') || letters.includes('i') ? 'imuy' : 'muy';
  // Unicode mode refuses an escape that is not needed, such as \- or \_, which people write all the time.
  const source = (slashed ?? written.replace(/^\(\?i\)/, '')).replace(/\\(.)/gs, (pair, character) =>
    /[ !"#%&',:;<=>@_`~-]/.test(character) ? `\\x${character.charCodeAt(0).toString(16)}` : pair,
  );
  try {
    RegExp(source, flags);
  } catch (error) {
    throw new PatternError(`is not a regular expression: ${String(error).split(': ').at(-1)?.toLowerCase()}`);
  }
  if (/\[:[a-z]+:\]/.test(source))
    throw new PatternError('cannot use a POSIX class. Write it out, as in [0-9]');

  let position = 0;
  const take = (pattern: RegExp) => {
    const match = matchAt(pattern, source, position);
    position += match?.[0].length ?? 0;
    return match;
  };

  function choice(): PatternNode {
    const parts = [sequence()];
    while (take(/\|/y)) parts.push(sequence());
    return { type: 'choice', parts };
  }

  function sequence(): PatternNode {
    const parts: PatternNode[] = [];
    while (position < source.length && !'|)'.includes(source.charAt(position))) parts.push(repeated(atom()));
    return { type: 'sequence', parts };
  }

  function atom(): PatternNode {
    for (const [pattern, reason] of UNSUPPORTED) if (take(pattern)) throw new PatternError(reason);
    if (take(GROUP)) {
      const inner = choice();
      take(/\)/y);
      return inner;
    }
    const anchor = take(ANCHOR);
    const [piece = ''] = anchor ?? take(CHARACTER) ?? [];
    return { type: anchor ? 'anchor' : 'character', test: new RegExp(piece, flags) };
  }

  function repeated(part: PatternNode): PatternNode {
    const [sign, from, comma, to] = take(REPEAT) ?? [];
    if (sign === undefined) return part;
    if (from === undefined)
      return { type: 'repeat', part, min: sign === '+' ? 1 : 0, max: sign === '?' ? 1 : Infinity };
    return { type: 'repeat', part, min: Number(from), max: Number(comma ? to || Infinity : from) };
  }

  return choice();
}
