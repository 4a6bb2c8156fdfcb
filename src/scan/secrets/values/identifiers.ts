// Tells identifiers in code from passwords. Both can mix capitals and digits.

import { anyOf, joinRegExp, matchAt, matchesAt } from '../../text.ts';
import { isMostlyWords } from './shapes.ts';
import type { ValueSpan } from './value-span.ts';

const ALGORITHM = joinRegExp(
  'gi',
  anyOf(
    /argon2(?:id)?|pbkdf2|hkdf|hmac|sha(?:3-)?-?(?:1|2(?:24|56)|384|512)|md[45]|ripemd-?160|blake[23][bs]?(?:-\d{3})?/,
    /aes-?(?:128|192|256)|ecd(?:h|sa)|\bp-?(?:256|384|521)\b|rsa-?\d{4}|(?:ed|x|curve)25519|x?chacha20|poly1305|gcm|cbc|siv/,
    /base(?:32|58|64)|utf-?(?:8|16)|oauth2|x509|pkcs\d{1,2}/,
  ),
);

/** Whether its only digits are those of algorithms, and the rest is words: LegacyMD5Password, PBKDF2HMAC-SHA256. */
export function namesAlgorithm(written: string): boolean {
  const value = /^[A-Za-z][\w.-]{3,60}(?=$|\()/.exec(written)?.[0];
  if (!value) return false;
  const rest = value.replace(ALGORITHM, '-');
  return (
    rest !== value && /\d/.test(value) && !/\d/.test(rest) && (!/[A-Za-z]/.test(rest) || isMostlyWords(rest))
  );
}

/** Where a language would have a string in quotes, so that a bare word is a variable or a type. */
const IN_CODE = joinRegExp(
  'y',
  '(?<=',
  anyOf(
    /(?:\b(?:const|let|var) |\b(?:this|self|exports)\.)[\w$]{1,64} = /,
    /\b(?:function|fn|def|func|fun|constructor|interface|struct)\b[^\n(){]{0,60}[({][^(){}"'=]{0,240}/,
  ),
  ')',
);
/** A method's parameters, or the right of an assignment. A log or an INI file has real values in the same places. */
const MAYBE_IN_CODE = /(?<=\w\([^()"'=]{1,200}(?:\)(?::| ->) )?)|(?<= = )\w+(?:;|(?<=Password)\b)/y;
/** A digit between two words, or a size after one: Db2Config and Buffer32, but not Mango99 or S3cret. */
const TYPE_NAME = /^[*&]?(?:[A-Za-z]+\d(?:[A-Z][a-z]+)+|[A-Z][a-z]+(?:16|32|64|128|256))[*&]?$/;
/** A name that is assigned to itself, as an export or a field is. */
const ASSIGNED_TO = /(?<=([\w$]{1,64}) ?[:=] ?)/y;

export function isIdentifier(text: string, { text: word, start, quoted }: ValueSpan): boolean {
  if (quoted || !/^(?:!{1,2}|[*&])?[A-Za-z_$][\w$]*[*&]?$/.test(word) || /\d{4}/.test(word)) return false;
  if (matchAt(ASSIGNED_TO, text, start)?.[1] === word) return true;
  return (
    isMostlyWords(word) &&
    (matchesAt(IN_CODE, text, start) || (TYPE_NAME.test(word) && matchesAt(MAYBE_IN_CODE, text, start)))
  );
}
