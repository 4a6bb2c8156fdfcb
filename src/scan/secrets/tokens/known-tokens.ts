// Tokens that are recognised by their format: those in the table of formats, JWTs, and waxbell's own.

import type { FindingKind, RuleMatch } from '../../finding.ts';
import {
  anyOf,
  eachLongRun,
  eachMatch,
  joinRegExp,
  matchAt,
  matchesAt,
  skipMatch,
  textBefore,
} from '../../text.ts';
import { isMasked, isPublicJwt } from '../values/placeholders.ts';
import { isHashLike, isMostlyWords, isRandom } from '../values/shapes.ts';
import { TOKEN_FORMATS, type TokenFormat } from './formats.ts';

const JWT: TokenFormat = [
  'jwt',
  'docs',
  'eyJ',
  /[\w-]{8,2000}\.[\w-]{0,8000}\.[\w-]{16}[\w-]*(?:\.[\w-]{8,8000}\.[\w-]{16,})?/,
];

const ROWS = [...TOKEN_FORMATS, JWT].flatMap(([provider, , starts, rest, lead]) =>
  alternativesOf(starts).map((start) => ({
    kind: `secret/${provider}` as FindingKind,
    keepsStart: lead !== undefined,
    /** The prefix's first character, or empty if that can vary. */
    initial: /^\w/.exec(start)?.[0] ?? '',
    source: `${start}${lead?.source ?? ''}${anyOf(rest)}`,
    pattern: joinRegExp('y', start, lead ?? '', `(${rest.source})`),
  })),
);

type Row = (typeof ROWS)[number];

/** Expands a prefix that starts with alternatives: (?:a|b)_ gives a_ and b_. */
function alternativesOf(start: string): string[] {
  const [, choice, rest] = /^\(\?:([^()]+)\)(?!\?)(.*)/.exec(start) ?? [];
  return choice?.split('|').map((each) => each + rest) ?? [start];
}

export const FORMAT_KINDS: FindingKind[] = ['secret/waxbell', ...ROWS.map(({ kind }) => kind)];

const rowsOf = (initial: string) => ROWS.filter((row) => row.initial === initial);
const ANY_INITIAL = rowsOf('');
const BY_INITIAL = new Map(ROWS.flatMap(({ initial }) => (initial ? [[initial, rowsOf(initial)]] : [])));

/** Every row at once. The engine tries one alternative after another, so they are grouped by their first character. */
const ANY_ROW = joinRegExp(
  'g',
  /(?<![A-Za-z\d])/,
  anyOf(
    ...[...BY_INITIAL].map(
      ([initial, rows]) => initial + anyOf(...rows.map(({ source }) => source.slice(1))),
    ),
    ...ANY_INITIAL.map(({ source }) => source),
  ),
);

/** Finds the format that matched at `index`. `rest` is the token without its prefix. */
function rowAt(run: string, index: number): { kind: FindingKind; keepsStart: boolean; rest: string } {
  const matchesHere = ({ pattern }: Row) => matchesAt(pattern, run, index);
  const { kind, keepsStart, pattern } = (BY_INITIAL.get(run.charAt(index))?.find(matchesHere) ??
    ANY_INITIAL.find(matchesHere)) as Row;
  return { kind, keepsStart, rest: matchAt(pattern, run, index)?.[1] ?? '' };
}

/** Providers lengthen their tokens, so a match extends over any further token characters. */
const REST = /(?:[\w-]*[A-Za-z\d])?/y;

/** A full line after another, as mail and PEM wrap base64. One in a large attachment starts with a prefix by chance. */
const WRAPPED_BASE64 = joinRegExp(
  'y',
  anyOf(...[64, 76].map((width) => `(?<=\\n[A-Za-z\\d+/]{${width}}\\r?\\n)[A-Za-z\\d+/]{${width}}\\r?\\n`)),
);

const WAXBELL_TOKEN = /wxb_[\w-]{20}[\w-]*/g;

export function findTokens(text: string): RuleMatch[] {
  const hits: RuleMatch[] = [];
  eachMatch(WAXBELL_TOKEN, text, ({ 0: credential, index }) => {
    if (!isMasked(credential) && !isMostlyWords(credential.slice(-20)))
      hits.push({ kind: 'secret/waxbell', start: index, end: index + credential.length });
  });
  eachLongRun(text, (run, offset) => {
    eachMatch(ANY_ROW, run, ({ 0: token, index }) => {
      const { kind, keepsStart, rest } = rowAt(run, index);
      if (isExampleToken(rest) || isPublicJwt(token) || isAmidBase64(run, index)) return;
      if (matchesAt(WRAPPED_BASE64, text, offset)) return;
      const end = index + token.length;
      const reached = skipMatch(REST, run, end);
      hits.push({ kind, start: offset + (keepsStart ? end - rest.length : index), end: offset + reached });
      return reached;
    });
  });
  return hits;
}

/** Whether what follows a provider's prefix is a mask or words. */
export function isExampleToken(rest: string): boolean {
  if (isMasked(rest.slice(0, 400)) || /123456789|abcdefghi/i.test(rest.slice(-24))) return true;
  // A placeholder may end in digits, but does not alternate digits and letters.
  if (/\d[A-Za-z]+\d+[A-Za-z]/.test(rest.slice(0, 400))) return false;
  return (
    isMostlyWords(rest) && (!/\d/.test(rest) || !isRandom(rest)) && (rest.length < 24 || !isJumbled(rest))
  );
}

/** Whether the case changes too often for real words. Random letters can pass for short words. */
function isJumbled(letters: string): boolean {
  return (letters.match(/[a-z][A-Z]/g)?.length ?? 0) > letters.length / 4;
}

/** In a long run of base64, some short prefix follows a + or a - by chance. */
function isAmidBase64(run: string, index: number): boolean {
  const lead = textBefore(run, index, 24);
  return /^[\w+/-]{24}$/.test(lead) && !isHashLike(lead) && !isMostlyWords(lead) && isRandom(lead.slice(-13));
}
