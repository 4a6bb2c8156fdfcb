// Classifies the name of a setting, header, flag or column as a type of secret, and tests a value against that type.

import { type FindingKind, PASSWORD_KIND, TOKEN_KIND } from '../../finding.ts';
import { wordSet } from '../../text.ts';
import {
  CERTAIN_PASSWORD,
  isDescription,
  isSourceCode,
  LIKELY_PASSWORD,
  NOT_A_PASSWORD,
  POSSIBLE_PASSWORD,
  passwordScore,
} from '../passwords/score.ts';
import { namesAlgorithm } from './identifiers.ts';
import { isPlaceholder, isSequential } from './placeholders.ts';
import { isHashLike, isMostlyWords, isRandom, splitIdentifier } from './shapes.ts';

/**
 * A person chooses a `password`, and may choose a `secret`; a `token` is always random. A `key` may also be
 * a hash or an id, and a `pin` is a short number.
 */
export type SecretType = 'password' | 'secret' | 'token' | 'key' | 'pin';

export interface NameMeaning {
  type: SecretType;
  /** False where the name may mean something else, as `pass` and `PASSWORD_FOR` may. */
  certain: boolean;
}

const TYPE_PATTERNS: [SecretType, RegExp][] = [
  [
    'password',
    /(?:password|passwd|passphrase|passcode|pwd)s?$|^(?:(?:db|pg|(?:my)?sql|ftp|mail|ssh|smtp|admin|root|user|require|store|key|my|wifi)?pass|(?:root|bind|my|db|admin)?pw|psk|masterauth)$/,
  ],
  [
    'secret',
    /secret$|(?:api|access|secret|private|auth|master|app|license|encryption)key$|^(?:credentials?|creds)$/,
  ],
  [
    'token',
    /token$|^(?:auth|authorization|authentication|bearer|jwt|pat|sessionid|sessid|phpsessid|jsessionid|secrets|apikeys|unseal)$/,
  ],
  ['key', /^(?:keys?|tokens|sig|cookie)$/],
  ['pin', /^pin$/],
];

/** Words that, before `key`, name a secret: api_key. */
const SECRET_QUALIFIERS =
  wordSet(`api access secret private priv auth master app application license licence encryption
  signing shared preshared account admin service subscription session client consumer server deploy hmac aes recovery stream unseal`);

/** Words that, before `key` or `token`, name something harmless: cache_key. */
const HARMLESS_QUALIFIERS =
  wordSet(`public pub publishable anon site idempotency cache foreign partition sort row object s routing
  dedup dedupe lookup index unique composite host issue translation gpg gnupg pgp ssh
  next continuation pagination cursor resume cancel cancellation design lock change message file thread`);

/** Harmless in a field's name (pageToken), but not in an environment variable's (PAGE_TOKEN). */
const HARMLESS_IN_A_RECORD = wordSet('map project storage search verify page sync delta');

/** Words that, after the word for a secret, name metadata about it: password_length. */
const METADATA_SUFFIXES =
  wordSet(`id ids name names file path dir url uri endpoint host hash hashed digest sha md checksum salt type
  kind format length len size count limit usage ttl expiry expires expiration lifetime timeout age at date time policy
  regex pattern rule rules min max field label hint prompt placeholder error message ref arn version prefix suffix header
  method mode provider algorithm alg fingerprint thumbprint reset required enabled changed updated strength manager env
  var command cmd stdin address contract user username email domain scope issuer audience alias store encryption rate`);

/** Words that, after the word for a secret, still name the secret: password_value. */
const NEUTRAL_SUFFIXES = wordSet(
  'value plain plaintext raw text string b base hex new old prod production staging dev test live confirm confirmation code',
);

/** Names that hold a token without saying so: SonarQube's login, JFrog's header, and variables such as FOO_API. */
const CONVENTIONAL_TOKEN_NAME =
  /(?:sonar|SONAR)[._](?:login|LOGIN)$|^[Xx]-[\w-]+-(?:[Aa]pi|API)$|^[A-Z\d_]+_API$/;

export function classifyName(name: string): NameMeaning | undefined {
  if (CONVENTIONAL_TOKEN_NAME.test(name)) return { type: 'token', certain: false };
  const words = splitIdentifier(name);
  const index = words.findLastIndex((word) => TYPE_PATTERNS.some(([, pattern]) => pattern.test(word)));
  const word = words[index];
  if (word === undefined) return undefined;
  const [earlier, later] = [words.slice(0, index), words.slice(index + 1)];
  const qualifier = earlier.at(-1) ?? '';
  if (later.some((each) => METADATA_SUFFIXES.has(each)) || /^(?:hashed|encrypted)$/.test(qualifier))
    return undefined;

  let [type] = TYPE_PATTERNS.find(([, pattern]) => pattern.test(word)) as [SecretType, RegExp];
  const isPublic = earlier.some((each) => /^(?:public|publishable|anon)$/.test(each));
  const isField =
    HARMLESS_IN_A_RECORD.has(qualifier) && (name !== name.toUpperCase() || earlier.includes('next'));
  if ((type === 'key' || type === 'token') && (HARMLESS_QUALIFIERS.has(qualifier) || isField || isPublic))
    return undefined;
  if (word === 'key' && SECRET_QUALIFIERS.has(qualifier)) type = 'secret';
  else if (word === 'key' && qualifier && (name === name.toUpperCase() || qualifier !== 'primary'))
    type = 'token';
  const isAmbiguous = earlier.length === 0 && /^(?:pass|pwd|passwords|credentials?|creds)$/.test(word);
  return { type, certain: !isAmbiguous && later.every((each) => NEUTRAL_SUFFIXES.has(each)) };
}

/** `literal` says that the syntax allows nothing but the value itself there: no variable, type or sentence. */
export function classifyValue(
  { type, certain }: NameMeaning,
  value: string,
  literal: boolean,
): FindingKind | undefined {
  if (type === 'pin') return certain && /^\d{4,8}$/.test(value) ? PASSWORD_KIND : undefined;
  if (type === 'password')
    return isPassword(value, certain, literal) || isToken(value) ? PASSWORD_KIND : undefined;
  if (isToken(value)) return type === 'key' && isHashLike(value) ? undefined : TOKEN_KIND;
  if (type === 'key' || !certain || isSequential(value)) return undefined;
  if (value.length >= 10 && isShortToken(value)) return TOKEN_KIND;
  const score = passwordScore(value);
  if (type === 'token') return score === CERTAIN_PASSWORD && value.length >= 10 ? TOKEN_KIND : undefined;
  return score >= LIKELY_PASSWORD ||
    (literal && score === POSSIBLE_PASSWORD && value.length >= 10 && !isDescription(value))
    ? TOKEN_KIND
    : undefined;
}

export function isPassword(value: string, certain: boolean, literal: boolean): boolean {
  const score = passwordScore(value);
  if (score >= LIKELY_PASSWORD || score === NOT_A_PASSWORD) return score !== NOT_A_PASSWORD;
  if (score === POSSIBLE_PASSWORD) return certain || /^[A-Za-z]+\d{2,}\W?$/.test(value) || isRandom(value);
  return certain && literal && !isDescription(value) && !isSentence(value) && !isSourceCode(value);
}

/** Whether it is UI text, which a translation file may keep under the name `password`. */
function isSentence(value: string): boolean {
  return /^\p{Lu}\p{Ll}+(?: \P{N}*)?$|^[^!-~]+$|[.:?]$/u.test(value);
}

/** Only the first 256 characters are examined. */
export function isToken(written: string): boolean {
  const value = written.slice(0, 256);
  return (
    value.length >= 12 &&
    /^[\w+/.~-][\w+/=.~%:|$!*-]*$/.test(value) &&
    !/^[a-z+]+:\/\/|^[\w./-]+\.[a-z]{2,4}$|^[.~]*\/?(?:[a-z_.-]{2,}\/){2}/.test(value) &&
    isRandom(value) &&
    !isSourceCode(value) &&
    !namesAlgorithm(value) &&
    !isSequential(value) &&
    !isPlaceholder(value)
  );
}

/** A number, or letters and digits that form no words. Weak evidence, so callers also require an explicit label. */
export function isShortToken(value: string): boolean {
  if (
    !/^[A-Za-z\d][A-Za-z\d:-]{7,40}$/.test(value) ||
    isSequential(value) ||
    passwordScore(value) < POSSIBLE_PASSWORD
  )
    return false;
  // Random letters change case every two or three, and sometimes have no digit among them.
  const isJumble =
    splitIdentifier(value).length >= 4 && splitIdentifier(value).length * 3 >= value.length - 2;
  if (isJumble || /^[A-Za-z]+$/.test(value)) return isJumble || !isMostlyWords(value);
  // Not a date, nor a name with a number after it
  if (/^\d+$/.test(value)) return !/^20\d\d[01]\d[0-3]\d$|0{4}$/.test(value);
  return (
    /^[\da-f:-]+$/.test(value) ||
    (/\d[:-]?[A-Za-z]/.test(value) && !/^v\d/.test(value) && !isMostlyWords(value))
  );
}
