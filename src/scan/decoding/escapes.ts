// Undoes the escaping and splitting of values by URLs, JSON, HTML, Markdown, terminals, keyboards, code and line wrapping.

import { isMostlyWords } from '../secrets/values/shapes.ts';
import { anyOf, joinRegExp, matchAt, textBefore } from '../text.ts';
import { type DecodedText, decodeMatches } from './decoded-text.ts';

const PERCENT = /(?:%[\dA-Fa-f]{2}){1,300}/;
const COLOUR = String.raw`(?:\x1b|\\(?:u001[bB]|x1[bB]|033|e))\[[\d;]{0,20}[mK]`;
const BACKSLASH = /\\(?:u[\dA-Fa-f]{4}|x[\dA-Fa-f]{2}|[nrt"'\\/_.*:@#!+=-])/;
/** Runs of `\\` (from nested quoting) and of `\n` (from blank lines), each decoded as one piece. */
const REPEATED = /(?:\\\\){2,300}|(?:\\n){2,300}/;
const ENTITY = /&(?:#\d{1,6}|#[xX][\dA-Fa-f]{1,5}|amp|lt|gt|quot|apos|nbsp);/;
const DEFANGED_DOT = /\[\.\]/;
const INVISIBLE = /[\u00AD\u180E\u200B-\u200F\u202A-\u202E\u2060-\u2064\u2066-\u2069\uFEFF]|\uFE0F|\u034F/;
/** Spaces, hyphens and dots of other widths; Thai, Lao and Arabic digits; full-width ASCII. */
const LOOKALIKE =
  /[\u00A0\u2000-\u200A\u202F\u3000\u2010-\u2012\u2212\u2024\u3002\uFF61\u0E50-\u0E59\u0ED0-\u0ED9\u0660-\u0669\uFF01-\uFF5E]/g;
const WRAP = /(?:\\|=)?\r?\n(?<=[\w+/-]{10}[\\=]?\r?\n)[ \t>]{0,16}(?=[\w+/-]{2})/;
/** What joins two string literals in code: an operator or a line break. CONCATENATION excludes a next field's name. */
const CONCAT_OPERATOR = anyOf(/\s{0,40}\+\s{0,40}| \.{1,2} |(?: \\)?\r?\n[ \t]{1,40}/);
const CONCATENATION = `(?:"${CONCAT_OPERATOR}"|'${CONCAT_OPERATOR}')(?=[^\\s"',;)])(?![^"'\\n]{1,80}["'] {0,40}[:=])`;

const ANY_ESCAPE = joinRegExp(
  'g',
  anyOf(
    PERCENT,
    COLOUR,
    REPEATED,
    BACKSLASH,
    ENTITY,
    DEFANGED_DOT,
    `${anyOf(INVISIBLE)}{1,300}`,
    WRAP,
    CONCATENATION,
  ),
);

const ESCAPED: Record<string, string> = { n: '\n', r: '\r', t: '\t' };
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ' };

const UTF8 = new TextDecoder();

/** The text with one layer of escapes taken off, or nothing if it has none. */
export function unescapeOnce(decoding: DecodedText): DecodedText | undefined {
  // This replaces one character with one, so positions do not change.
  const text = decoding.text.replace(LOOKALIKE, plainCharacter);
  const normalized = text === decoding.text ? undefined : { text, origin: decoding.origin };
  return decodeMatches(normalized ?? decoding, ANY_ESCAPE, plain) ?? normalized;
}

function plain(written: string, index: number, text: string): string | undefined {
  const first = written.charAt(0);
  if (first === '%') return percentDecoded(written);
  if (first === '[') return '.';
  if (first === '&')
    return ENTITIES[written.slice(1, -1)] ?? String.fromCodePoint(Number(`0${written.slice(2, -1)}`));
  if (first !== '"' && first !== "'" && written.includes('\n'))
    return isWrapped(text, index, index + written.length) ? '' : undefined;
  // Terminal colour codes, string concatenations and invisible characters are removed. The rest are backslash escapes.
  if (first !== '\\' || written.includes('[')) return '';
  const letter = written.charAt(1);
  if (letter === 'u' || letter === 'x') return String.fromCharCode(Number.parseInt(written.slice(2), 16));
  return (ESCAPED[letter] ?? letter).repeat(written.length / 2);
}

function plainCharacter(character: string): string {
  if ('\u2010\u2011\u2012\u2212'.includes(character)) return '-';
  if ('\u3002\uFF61'.includes(character)) return '.';
  const code = character.charCodeAt(0);
  // Each of these scripts has its zero at a multiple of 16.
  return code >= 0x660 && code <= 0xed9 ? String(code % 16) : character.normalize('NFKC');
}

/** A single %XX that is not a text character is left alone: its % is probably a literal one in a decoded value. */
function percentDecoded(written: string): string {
  if (/^(?:%(?:[2-6].|7[^F]|0[9AD]|1B))+$/i.test(written)) return decodeURIComponent(written);
  if (written.length === 3) return written;
  return UTF8.decode(Uint8Array.from(written.slice(1).split('%'), (hex) => Number.parseInt(hex, 16)));
}

/** The rest of a wrapped value. Excludes the next setting's name, and the number or dash of the next list item. */
const CONTINUATION = /(?!--)[\w+/-]{2,24}(?:(?<=[\w+/-]{24})|={0,2}(?=$|[\s"'`]|(?<=[\w+/-]{6})[.,;)]))/y;

/** Whether this line break splits a run of random-looking characters. */
function isWrapped(text: string, start: number, end: number): boolean {
  const rest = matchAt(CONTINUATION, text, end)?.[0];
  if (!rest || /^(?:[A-Z]?[a-z]{1,7}|[A-Z]{1,5}|[\d/_+-]+)$/.test(rest)) return false;
  // A trailing = is base64 padding and ends the value, unless the line has 76 characters, as quoted-printable wraps.
  if (text[start] === '=' && textBefore(text, start, 76).lastIndexOf('\n') !== 0) return false;
  return !isMostlyWords(rest) && !isMostlyWords(textBefore(text, start, 10));
}
