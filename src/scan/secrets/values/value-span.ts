// Finds where a value ends. When unsure it takes the longer span, so that redaction leaves no part of a secret.

import type { Span } from '../../finding.ts';
import { anyOf, joinRegExp, matchAt, matchesAt, skipMatch } from '../../text.ts';
import { hasMixedCaseAndDigits, isMostlyWords } from './shapes.ts';

export interface ValueSpan extends Span {
  text: string;
  quoted: boolean;
}

const QUOTED =
  /(?:[bru@]|\$(?='))?(?:"""\s{0,40}(?=\S)([^"]{0,4095}[^\s"])\s*"""|'{3}\s{0,40}(?=\S)([^']{0,4095}[^\s'])\s*'{3}|"((?:[^"\\\n]|\\.|\\\r?\n){0,4096})"|'((?:[^'\n]|''){0,4096})'|`([^`\n]{1,4096})`|“([^”\n]{1,256})”|‘([^’\n]{1,256})’|[«「]([^»」\n]{1,256})[»」]|\*\*(?!\*)([^\s`]{1,256}?)\*\*|<(?:code|b|strong)>([^<\n]{1,256})<\/|\{(?<=;[\w ]{1,24}=.)(?!\{)((?:[^}\n]|\}\}){1,256})\})(?![A-Za-z\d](?<!\/.))/y;

/** An escaped line break or quote, a tag, the end of a string, or the next field of the same line. */
const DELIMITER = anyOf(
  /\\[nrt"]|<\/[\w:.-]{1,48}>|<br ?\/?>/,
  /["'`][,;:)\]}]+(?:["'\s]|$)/,
  /[&;,][A-Za-z][A-Za-z_. -]{1,30}=(?![=\s]|$)/,
);
const MAX_BARE = 160;
const MAX_JOINED = 64;
/** What a Latin keyboard types. Thai is left out, since a sentence puts no space after a value. */
export const LATIN_CHARACTER = '[!-~£¥§€À-ž]';
/** A backslash right after the value continues it on the next line, unless that line starts with a flag or a setting. */
const LINE_CONTINUATION = /\\(?<!\s.)\r?\n[ \t]{0,40}(?![\s-]|[\w.]{1,48}=[^=\s])/;
const BARE = joinRegExp(
  'y',
  `(?:\\w|${LINE_CONTINUATION.source}|(?!${DELIMITER})${LATIN_CHARACTER}){1,${MAX_BARE}}`,
);

/** The rest of a value longer than MAX_BARE, which can only be a token. */
const TAIL = /[\w+/=.~%:-]*/y;
/** What follows an apparent delimiter. If it is random too, the delimiter was part of the value. */
const AFTER_DELIMITER = /(?:\\[nrt]|[&;,]|[ก-๎]{1,2})([!-~]{4,160})/y;

/** Further words joined by backslash-escaped spaces, as in a shell. */
const ESCAPED_SPACES = /(?:\\ [^\s\\]{1,160}){1,32}/y;

/** Thai or an emoji inside a password. The digit after it tells it from the rest of a Thai sentence. */
const MIXED_IN = /(?:[ก-๎]{1,12}|\p{Extended_Pictographic})[A-Za-z]{0,3}\d[!-~]{0,32}(?!\S)/uy;

const OPENERS = '([{<';
const CLOSERS = ')]}>';

/** A value in quotes of any kind, or else a bare one, without the punctuation of the sentence around it. */
export function valueAt(text: string, position: number): ValueSpan | undefined {
  return quotedAt(text, position) ?? bareAt(text, position);
}

function quotedAt(text: string, position: number): ValueSpan | undefined {
  const match = matchAt(QUOTED, text, position);
  if (!match) return undefined;
  const inside = match.findLast((group) => group !== undefined) as string;
  const start = position + match[0].lastIndexOf(inside, match[0].length - inside.length - 1);
  return { start, end: start + inside.length, text: asOneLine(inside), quoted: true };
}

/** A line break reads as a space, or as nothing after a backslash. */
export function asOneLine(written: string): string {
  return written.includes('\n') ? written.replace(/\\\r?\n\s*/g, '').replace(/\s+/g, ' ') : written;
}

function bareAt(text: string, position: number): ValueSpan | undefined {
  const start = matchesAt(/["'`“‘]/y, text, position) ? position + 1 : position;
  const written = text.slice(start, skipMatch(BARE, text, start));
  const length = written.length === MAX_BARE ? MAX_BARE : lengthWithoutPunctuation(written);
  return length > 0
    ? { start, end: start + length, text: asOneLine(written.slice(0, length)), quoted: false }
    : undefined;
}

/** How languages join strings, on one line or over two. */
const OPERATOR = /[\s\\]{0,40}(?:\+|\.\.|\|\||&(?: _)?|<>|\)?\.concat\()[\s\\]{0,40}|\s{1,40}\.\s{1,40}|\./;
/** What joins two string literals: operators, perhaps around a variable; in a shell, nothing or an escaped quote. */
const CONCATENATION = joinRegExp(
  'y',
  /["'`]/,
  anyOf(`${anyOf(OPERATOR)}(?:[\\w$.]{1,40}${anyOf(OPERATOR)})?`, /(?:\\')?/),
  /(?=[bru]?["'`])/,
);
/** Python and C join string literals that are separated only by whitespace. */
const ADJACENT_LITERAL = /["'][\s\\]{1,80}(?=[bru]?(?:"[^"\n]{1,256}"|'[^'\n]{1,256}')(?! ?[:=]))/y;

/** Extends a string literal over those concatenated to it. Whitespace alone joins two only if `inCode`. */
export function withConcatenated(text: string, first: ValueSpan, inCode: boolean): ValueSpan {
  let all = first;
  for (let count = 0, { end } = first; count < MAX_JOINED; count++) {
    const joint = matchAt(CONCATENATION, text, end) ?? (inCode && matchAt(ADJACENT_LITERAL, text, end));
    const next = joint && quotedAt(text, end + joint[0].length);
    if (!next) break;
    end = next.end;
    if (next.text) all = { ...all, end, text: all.text + next.text };
  }
  return all;
}

/** The full span of a value. Call it only for a secret, since it reads a long value to its end. */
export function fullValueSpan(text: string, value: ValueSpan): Span {
  const { start, end } = value.quoted ? withConcatenated(text, value, false) : value;
  if (value.quoted) return { start, end };
  if (end - start >= MAX_BARE) return { start, end: skipMatch(TAIL, text, end) };
  if (matchesAt(ESCAPED_SPACES, text, end))
    return { start, end: endWithoutPunctuation(ESCAPED_SPACES, text, end) };
  const [past = '', rest = ''] = matchAt(AFTER_DELIMITER, text, end) ?? [];
  const continues =
    /^[A-Za-z\d]{4}[^=:"\\]*$/.test(rest) && hasMixedCaseAndDigits(rest) && !isMostlyWords(rest);
  return {
    start,
    end: continues ? end + lengthWithoutPunctuation(past) : endWithoutPunctuation(MIXED_IN, text, end),
  };
}

/** Where a match of a sticky pattern at `position` ends, without the punctuation of the sentence around it. */
export function endWithoutPunctuation(pattern: RegExp, text: string, position: number): number {
  return position + lengthWithoutPunctuation(text.slice(position, skipMatch(pattern, text, position)));
}

function lengthWithoutPunctuation(written: string): number {
  if (written.endsWith('...') && written.length < 24) return written.length;
  let length = written.length;
  for (; length > 0; length--) {
    const last = written.charAt(length - 1);
    const opener = OPENERS.charAt(CLOSERS.indexOf(last));
    if (opener ? written.includes(opener) : !'.,;:"\'`\\'.includes(last)) break;
  }
  return length;
}
