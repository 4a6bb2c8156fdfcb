// What the name of a setting, header, flag or column says of its value, and whether a value lives up to that.

import { type Kind, PASSWORD, TOKEN } from '../finding.ts';
import { wordSet } from '../text.ts';
import { namesAlgorithm } from './identifiers.ts';
import { isCode, isDescription, LIKELY, likeness, NEVER, ODD, STRIKING } from './passwords.ts';
import { isCounting, isPlaceholder } from './placeholders.ts';
import { isHashLike, isRandom, isWordy, wordsOf } from './shapes.ts';

/**
 * A person chooses a `password`, and may choose a `secret`; a `token` is always random. A `key` may also be
 * a hash or an id, and a `pin` is a short number.
 */
export type Sort = 'password' | 'secret' | 'token' | 'key' | 'pin';

export interface Meaning {
  sort: Sort;
  /** False where the name may mean something else, as `pass` and `PASSWORD_FOR` may. */
  sure: boolean;
}

const SORTS: [Sort, RegExp][] = [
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

/** Before `key`, these make it a secret. */
const SECRET_KEYS =
  wordSet(`api access secret private priv auth master app application license licence encryption
  signing shared preshared account admin service subscription session client consumer server deploy hmac aes recovery stream unseal`);

/** Before `key` or `token`, these make it none. */
const HARMLESS =
  wordSet(`public pub publishable anon site idempotency cache foreign partition sort row object s routing
  dedup dedupe lookup index unique composite host issue translation gpg gnupg pgp ssh
  next continuation pagination cursor resume cancel cancellation design lock change message file thread`);

/** So do these in a record. In the environment, as in PAGE_TOKEN, they say what the secret is for. */
const HARMLESS_IN_A_RECORD = wordSet('map project storage search verify page sync delta');

/** After the word for a secret, these make the value a fact about it. */
const ABOUT =
  wordSet(`id ids name names file path dir url uri endpoint host hash hashed digest sha md checksum salt type
  kind format length len size count limit usage ttl expiry expires expiration lifetime timeout age at date time policy
  regex pattern rule rules min max field label hint prompt placeholder error message ref arn version prefix suffix header
  method mode provider algorithm alg fingerprint thumbprint reset required enabled changed updated strength manager env
  var command cmd stdin address contract user username email domain scope issuer audience alias store encryption rate`);

/** After the word for a secret, these change nothing. */
const IDLE = wordSet(
  'value plain plaintext raw text string b base hex new old prod production staging dev test live confirm confirmation code',
);

/** These hold a token, and have no word for one: SonarQube's login, JFrog's header, and a variable named for an API. */
const TOKEN_BY_CUSTOM = /(?:sonar|SONAR)[._](?:login|LOGIN)$|^[Xx]-[\w-]+-(?:[Aa]pi|API)$|^[A-Z\d_]+_API$/;

export function meaningOf(name: string): Meaning | undefined {
  if (TOKEN_BY_CUSTOM.test(name)) return { sort: 'token', sure: false };
  const words = wordsOf(name);
  const index = words.findLastIndex((word) => SORTS.some(([, pattern]) => pattern.test(word)));
  const word = words[index];
  if (word === undefined) return undefined;
  const [earlier, later] = [words.slice(0, index), words.slice(index + 1)];
  const qualifier = earlier.at(-1) ?? '';
  if (later.some((each) => ABOUT.has(each)) || /^(?:hashed|encrypted)$/.test(qualifier)) return undefined;

  let [sort] = SORTS.find(([, pattern]) => pattern.test(word)) as [Sort, RegExp];
  const isPublic = earlier.some((each) => /^(?:public|publishable|anon)$/.test(each));
  const isField =
    HARMLESS_IN_A_RECORD.has(qualifier) && (name !== name.toUpperCase() || earlier.includes('next'));
  if ((sort === 'key' || sort === 'token') && (HARMLESS.has(qualifier) || isField || isPublic))
    return undefined;
  if (word === 'key' && SECRET_KEYS.has(qualifier)) sort = 'secret';
  else if (word === 'key' && qualifier && (name === name.toUpperCase() || qualifier !== 'primary'))
    sort = 'token';
  const mayBeAnother = earlier.length === 0 && /^(?:pass|pwd|passwords|credentials?|creds)$/.test(word);
  return { sort, sure: !mayBeAnother && later.every((each) => IDLE.has(each)) };
}

/** `literal` says that the syntax allows nothing but the value itself there: no variable, type or sentence. */
export function kindOf({ sort, sure }: Meaning, value: string, literal: boolean): Kind | undefined {
  if (sort === 'pin') return sure && /^\d{4,8}$/.test(value) ? PASSWORD : undefined;
  if (sort === 'password') return isPassword(value, sure, literal) || isToken(value) ? PASSWORD : undefined;
  if (isToken(value)) return sort === 'key' && isHashLike(value) ? undefined : TOKEN;
  if (sort === 'key' || !sure || isCounting(value)) return undefined;
  if (value.length >= 10 && isShortToken(value)) return TOKEN;
  const rank = likeness(value);
  if (sort === 'token') return rank === STRIKING && value.length >= 10 ? TOKEN : undefined;
  return rank >= LIKELY || (literal && rank === ODD && value.length >= 10 && !isDescription(value))
    ? TOKEN
    : undefined;
}

export function isPassword(value: string, sure: boolean, literal: boolean): boolean {
  const rank = likeness(value);
  if (rank >= LIKELY || rank === NEVER) return rank !== NEVER;
  if (rank === ODD) return sure || /^[A-Za-z]+\d{2,}\W?$/.test(value) || isRandom(value);
  return sure && literal && !isDescription(value) && !isSentence(value) && !isCode(value);
}

/** A label or a message, as a translation file keeps one under the name `password`. */
function isSentence(value: string): boolean {
  return /^\p{Lu}\p{Ll}+(?: \P{N}*)?$|^[^!-~]+$|[.:?]$/u.test(value);
}

/** However long it is, it is judged by its first characters. */
export function isToken(written: string): boolean {
  const value = written.slice(0, 256);
  return (
    value.length >= 12 &&
    /^[\w+/.~-][\w+/=.~%:|$!*-]*$/.test(value) &&
    !/^[a-z+]+:\/\/|^[\w./-]+\.[a-z]{2,4}$|^[.~]*\/?(?:[a-z_.-]{2,}\/){2}/.test(value) &&
    isRandom(value) &&
    !isCode(value) &&
    !namesAlgorithm(value) &&
    !isCounting(value) &&
    !isPlaceholder(value)
  );
}

/** A number, or letters and digits that make no words. It takes a label that leaves no doubt to call that a token. */
export function isShortToken(value: string): boolean {
  if (!/^[A-Za-z\d][A-Za-z\d:-]{7,40}$/.test(value) || isCounting(value) || likeness(value) < ODD)
    return false;
  // Random letters change case every two or three, and sometimes have no digit among them.
  const isJumble = wordsOf(value).length >= 4 && wordsOf(value).length * 3 >= value.length - 2;
  if (isJumble || /^[A-Za-z]+$/.test(value)) return isJumble || !isWordy(value);
  // Not a date, nor a name with a number after it
  if (/^\d+$/.test(value)) return !/^20\d\d[01]\d[0-3]\d$|0{4}$/.test(value);
  return (
    /^[\da-f:-]+$/.test(value) || (/\d[:-]?[A-Za-z]/.test(value) && !/^v\d/.test(value) && !isWordy(value))
  );
}
