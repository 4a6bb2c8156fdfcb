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
    /** Empty where it can be one of several. */
    initial: /^\w/.exec(start)?.[0] ?? '',
    source: `${start}${lead?.source ?? ''}${anyOf(rest)}`,
    pattern: joinRegExp('y', start, lead ?? '', `(${rest.source})`),
  })),
);

type Row = (typeof ROWS)[number];

/** A start that opens with a choice, as (?:a|b)_ does, once for each. */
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

/** The row of a token that has been found, and what follows the token's start. */
function rowAt(run: string, index: number): { kind: FindingKind; keepsStart: boolean; rest: string } {
  const isIt = ({ pattern }: Row) => matchesAt(pattern, run, index);
  const { kind, keepsStart, pattern } = (BY_INITIAL.get(run.charAt(index))?.find(isIt) ??
    ANY_INITIAL.find(isIt)) as Row;
  return { kind, keepsStart, rest: matchAt(pattern, run, index)?.[1] ?? '' };
}

/** Providers lengthen their tokens, so one goes on as far as its alphabet does. */
const REST = /(?:[\w-]*[A-Za-z\d])?/y;

const OWN = /wxb_[\w-]{20}[\w-]*/g;

export function findTokens(text: string): RuleMatch[] {
  const hits: RuleMatch[] = [];
  eachMatch(OWN, text, ({ 0: credential, index }) => {
    if (!isMasked(credential) && !isMostlyWords(credential.slice(-20)))
      hits.push({ kind: 'secret/waxbell', start: index, end: index + credential.length });
  });
  eachLongRun(text, (run, offset) => {
    eachMatch(ANY_ROW, run, ({ 0: token, index }) => {
      const { kind, keepsStart, rest } = rowAt(run, index);
      if (isExampleToken(rest) || isPublicJwt(token) || isAmidBase64(run, index)) return;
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
  // A placeholder may end in a number, but has none strewn through it.
  if (/\d[A-Za-z]+\d+[A-Za-z]/.test(rest.slice(0, 400))) return false;
  return (
    isMostlyWords(rest) && (!/\d/.test(rest) || !isRandom(rest)) && (rest.length < 24 || !isJumbled(rest))
  );
}

/** Random letters sometimes read as words, but only as short ones. */
function isJumbled(letters: string): boolean {
  return (letters.match(/[a-z][A-Z]/g)?.length ?? 0) > letters.length / 4;
}

/** In a long run of base64, some short prefix follows a + or a - by chance. */
function isAmidBase64(run: string, index: number): boolean {
  const lead = textBefore(run, index, 24);
  return /^[\w+/-]{24}$/.test(lead) && !isHashLike(lead) && !isMostlyWords(lead) && isRandom(lead.slice(-13));
}
