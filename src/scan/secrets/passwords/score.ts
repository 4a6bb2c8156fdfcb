// Scores how much a value looks like a password. Rules with weaker context require a higher score.

import { anyOf, joinRegExp, wordSet } from '../../text.ts';
import { namesAlgorithm } from '../values/identifiers.ts';
import { isPlaceholder } from '../values/placeholders.ts';
import { hasMixedCaseAndDigits, isMostlyWords, isRandom, splitIdentifier, UUID } from '../values/shapes.ts';

/** Not a password wherever it stands. */
export const NOT_A_PASSWORD = 0;
/** Plain words, such as sunshine. */
export const PLAIN_WORDS = 1;
/** Not language, such as hunter2 or 482913. */
export const POSSIBLE_PASSWORD = 2;
/** Made to satisfy a password rule, such as Mango2024. */
export const LIKELY_PASSWORD = 3;
/** Almost certainly a password, such as Mango#2024 or q7Xk2Lp9. */
export const CERTAIN_PASSWORD = 4;

const URL_OR_PATH = joinRegExp(
  '',
  anyOf(
    /[a-z]:\/\/|^(?:\/\/[\w-]+|www)\.|\]\([\w#./-]{4}|^\d{2,5}\/[a-z]/,
    /^(?:~|\.{1,2})?\/[a-z.][a-z\d._-]*(?:\/|$)|^\/[A-Z][a-z]{2,}\/[\w.-]+\/|^~\/|^[A-Z]:\\|^\.[a-z][a-z.]*$/,
    /^[\w./-]+\.(?:txt|json|ya?ml|toml|env|ini|conf|cfg|md|pem|key|kdbx|gpg|[jt]sx?|py|go|rs|sh|php|java|html|xlsx?|docx?|pdf|csv|zip|log|lock)(?::\d+)*(?:#[\w-]+)?$/,
    // A link to a heading, and the prompts of ssh and of a shell
    /^#[a-z]+(?:-[a-z]+)+$|^\[?[\w.-]+@[\w.-]+(?:'s|:[~/].*)$|^\[[\w.-]+@[\w.-]+$|^\(?[a-z][\w.-]*@[a-z\d.-]+\.(?:test|example)\)?$/,
  ),
);

/** Text that ends in a colon: the next label, or a prompt. */
const LABEL_OR_PROMPT = /^[A-Za-z ]+: ?$/;

/** What a package's manifest or lock file holds under the name of a dependency, such as pgpass. */
const VERSION = joinRegExp(
  '',
  anyOf(
    /^(?:[\^~v]|[<>]=? ?)?\d{1,4}\.(?:\d{1,4}\.(?:\d{1,4}|[x*])|[x*])(?:[+-][\w.]+)?(?: [<|-].*)?$|^(?:[\^~]|[<>]=? ?)\d[\d.]*$/,
    /^(?:latest$|(?:workspace|npm|link|github|catalog):)/,
  ),
);

const NAMES_AND_NUMBERS = joinRegExp(
  '',
  anyOf(
    /^(?:[\w.+-]+@)?(?:[a-z\d-]+\.)+(?:com|net|org|io|dev|app|ai|co|th|edu|gov|internal|local|lan)(?:[:/].*)?$/,
    // A date, a time, a version, an amount, a ticket, a flag, a handle, a package
    /^\d{1,4}[/.-]\d{1,2}[/.-]\d{1,4}(?:T.*)?$|^\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?:[ap]m|Z)?$|^[v^~]?\d+(?:\.\d+)+(?:[+-][\w.]+)?$/,
    /^[<>=~]*\d{1,4}(?:[-–/]\d{1,4})?(?:\+|%|st|nd|rd|th|ms|px|[smhdx]|[ap]m|[KMG]i?B|\+?-?(?:char|bit|byte|digit|day|hour|min|sec|week|month|year|word|letter|factor|step)[a-z-]*)$/,
    /^[A-Z]{2,8}-\d{1,6}(?:-\d+[A-Z]?)?$|^(?:PR|issue)?#\d+$|^--?[a-z][a-z-]*(?:=.*)?$|^[@#][a-z][a-z_-]*[!?]?$|^[@\w/-]+@[\^~v]?\d+\.[\d.x]+$/,
  ),
);

/** A call, a member, an index, a generic type, a tag, or a regular expression. */
const CODE =
  /^[!&*(]*[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*)*(?:!?\(|\[|<[A-Za-z]|[!?]$|(?<=(?:\.|::|->)[\w$]+)$)|^<\/?[a-z]+\b|^\/?\^/;

/** Characters that are common in code and rare in passwords made of words. */
const SYNTAX = /[()[\]{}<>|"`\\]|'[^st]|\w=[^=]|\.\*|%[sd]\b/;
/** An unopened closing bracket between letters or digits, which code does not have. */
const UNOPENED_BRACKET = /^[A-Za-z\d]+[)\]}][A-Za-z\d]+$/;
const MEMBER =
  /^(?:this|self|cls)\.|^[a-z]\w+\.#[a-z]\w+$|^[a-z_]+=(?:None|True|False|null|true|false|[a-z_]+)$/;
const REGEX = /\\[dwsWS][\]{*+\\]|\(\?[=:!]|\[[aA0]-[zZ9]|^%[sd]\W%[sd]/;

/** Capitalised words, digits and a symbol: the usual way to satisfy a password policy. */
const POLICY_SHAPED = /^(?:[A-Z][a-z]{2,}){1,3}(?:\d{2,}!|[._-]\d{3,}!?|[([]\d{2,}[)\]])$/;

/** Terms with digits in them that come up in talk about passwords. */
const JARGON =
  /\b(?:argon2(?:id|[id])?|pbkdf2|(?:hmac)?sha-?\d{1,3}|md5|aes-?\d{3}|rsa-?\d{4}|[ehr]s\d{3}|(?:ed|x|curve)25519|chacha20|poly1305|base(?:32|58|64)(?:url)?|utf-?(?:8|16)|wpa[23]|802\.1x|oauth2?|tls ?1\.\d|x\.?509|pkcs#?\d+|fido2|u2f|[a-z]*2fa|1password|auth0|k[38]s|s3|ec2|[om]365|(?:office|microsoft)365|log4j|ipv[46]|i18n|e2e|win(?:dows)?1[01]|iso-?\d+|rfc-?\d+|soc-?2|ntlmv2|u?int\d+(?:array)?|socks[45]|varchar2|v\d{1,2}|q[1-4])\b/gi;

export function withoutJargon(value: string): string {
  return value.replace(JARGON, '');
}

/** Words that make a joined value a description, such as single-use-only, and not a passphrase. */
const DESCRIPTION_WORDS =
  wordSet(`password passwd pass pwd secret secrets token key keys auth credential credentials env var
  config file path name ref field input string str type hash hashed encrypted encoded generated protected sensitive based
  specific use only time not to of in on by for and or the per as is be from with than up same non auto self least
  stored vault manager prod production staging dev user admin reset required expired plain text`);

/** A lower-case word that could be a password when it is alone after a label. Excludes remarks and type names. */
export const LONE_WORD = joinRegExp(
  'y',
  /(?!(?:correct|incorrect|invalid|missing|separate|follows|forgot|forgotten|given|chosen|written|elsewhere|inside|whatever|unclear|unsure|various|problem|tomorrow|yesterday)\b)/,
  /(?!(?:varchar|bytes|number|object|integer|binary|bcrypt|scrypt|argon|keychain|keyring|bitwarden|keepass|lastpass|prompt|success|failure|manual|automatic|unique|complex|simple|medium)\b)/,
  /[a-z]{6,24}\b(?<!ed|ing|ble|tory|ent|ary|own|ean|ly|ion|ive|less)/,
);

export function passwordScore(value: string): number {
  if (value.length < 4 || value.length > 128 || LABEL_OR_PROMPT.test(value)) return NOT_A_PASSWORD;
  if (isPlaceholder(value) || URL_OR_PATH.test(value) || VERSION.test(value)) return NOT_A_PASSWORD;
  if (/^\d+$/.test(value)) return value.length >= 6 ? POSSIBLE_PASSWORD : PLAIN_WORDS;
  if (POLICY_SHAPED.test(value) && value.length >= 8) return CERTAIN_PASSWORD;
  if (/\s/.test(value)) return isPhrase(value) ? POSSIBLE_PASSWORD : PLAIN_WORDS;
  if (NAMES_AND_NUMBERS.test(value) || isSourceCode(value) || namesAlgorithm(value)) return PLAIN_WORDS;

  const plain = withoutJargon(value).replace(/[!?:]$/, '');
  const symbols = /[^A-Za-zÀ-ž\d_./,:;'’"()–—-]/.test(plain);
  if (!/\d/.test(plain) && !symbols)
    return isPassphrase(plain) || isRandomLetters(plain) ? POSSIBLE_PASSWORD : PLAIN_WORDS;
  if (value.length < 6) return PLAIN_WORDS;
  if (value.length < 8 || UUID.test(value) || !/[A-Za-z]/.test(value)) return POSSIBLE_PASSWORD;
  if (symbols ? /\d/.test(plain) || !isMostlyWords(plain) : hasMixedCaseAndDigits(plain) && isRandom(plain))
    return CERTAIN_PASSWORD;
  return hasMixedCaseAndDigits(plain) || symbols || /\d!$/.test(value) ? LIKELY_PASSWORD : POSSIBLE_PASSWORD;
}

/** Code is made of words and has few digits, where a random password may hold a dot or a bracket. */
export function isSourceCode(value: string): boolean {
  if (!/[^\w+/-]/.test(value) || UNOPENED_BRACKET.test(value)) return false;
  if (MEMBER.test(value) || REGEX.test(value) || (SYNTAX.test(value) && isWordsIgnoringNumbers(value)))
    return true;
  const [head] = CODE.exec(value) ?? [];
  if (head === undefined) return false;
  if (!/\w\w/.test(head) || /^<|^\[/.test(head))
    return !isRandom(value) && !/^\w\W\w*\d/.test(value) && /^[a-z]\.|[\]>$)]/.test(value);
  const name = withoutJargon(head);
  if (/[!?]$/.test(name)) return /^[a-z]+[A-Z.]/.test(name) && !/\d/.test(name) && isMostlyWords(name);
  return (
    !/\d\d|\d[a-z]/.test(name) &&
    (isMostlyWords(name) || /^[a-z_.]+[([]?$/.test(name)) &&
    !/^[A-Z]\w*[([]\d{2}/.test(value)
  );
}

/** Whether its letters are words, leaving aside the numbers that code has: indexes, sizes and versions. */
function isWordsIgnoringNumbers(value: string): boolean {
  return isMostlyWords(withoutJargon(value).replace(/\b\d+\b/g, '')) && /[a-z]{4}|[A-Z]{5}/.test(value);
}

/** Three or more joined words that are not a description, such as correct-horse-battery. */
function isPassphrase(value: string): boolean {
  const words = splitIdentifier(value);
  const joinedUp = /^[A-Za-z]+(?:[._-][A-Za-z]+){2,}$|^(?:[A-Z][a-z]{2,}){3,}$/.test(value);
  return (
    joinedUp &&
    value.length >= 14 &&
    /[a-z]/.test(value) &&
    !words.some((word) => DESCRIPTION_WORDS.has(word))
  );
}

/** Words with spaces between them that make no sentence: a list of four or more, or some with a password among them. */
export function isPhrase(value: string): boolean {
  if (!/^[!-~]{3,}(?: [!-~]{3,}){1,9}$/.test(value) || /[(){}[\]<>|=,;:]/.test(value)) return false;
  if (isPlaceholder(value) || isDescription(value) || SENTENCE_WORD.test(value)) return false;
  const pieces = value.split(' ');
  return (
    (pieces.length >= 4 && /^[a-z]+(?: [a-z]+| \d+)+$|^[A-Z][a-z ]+ \d+$/.test(value)) ||
    pieces.some((piece) => passwordScore(piece) === CERTAIN_PASSWORD)
  );
}

const SENTENCE_WORD =
  /\b(?:must|should|will|can|cannot|may|was|are|has|have|does|you|her|his|our|their|this|that|too|see|ask|when|after|before|every|via|minimum|maximum|characters|[a-z]{3,}(?:ed|ly))\b/i;

/** Words that are common in remarks about passwords, and keywords of programming languages. */
const REMARK_WORDS =
  wordSet(`needs need works work wrong still same old new none no yes ok fine good bad weak strong long short empty blank
  set sent send get got check change enter type reminder later soon today tomorrow yesterday again here there below above
  now just also any all some one two eight twelve char chars letters digits numbers symbols special upper lower case min max
  my me we they them it its if else but at an a please unknown missing optional default await yield lambda return typeof
  forgot lost contact support team owner policy rotate random bcrypt argon scrypt salt sorry ticket email chat call leave fill`);

export function isCommonWordNearPassword(word: string): boolean {
  return (
    REMARK_WORDS.has(word.toLowerCase()) ||
    DESCRIPTION_WORDS.has(word.toLowerCase()) ||
    SENTENCE_WORD.test(word)
  );
}

/** Three or more plain words that are not a remark, and so may be a passphrase. */
export function isWordList(value: string): boolean {
  return (
    /^[a-z]{3,}(?: [a-z]{3,}| \d+){2,23}$/.test(value) &&
    isLiteralPhrase(value) &&
    !SENTENCE_WORD.test(value) &&
    !value.split(' ').some((word) => REMARK_WORDS.has(word) || word.endsWith('ing'))
  );
}

/** Words, and among them one that is almost certainly a password. */
export function containsPassword(value: string): boolean {
  return (
    !/[(){}[\]<>|=,;:"`]/.test(value) &&
    value.split(' ', 10).some((word) => passwordScore(word) === CERTAIN_PASSWORD)
  );
}

/** Whether words in a value's position are the value itself, and not a placeholder or a note. */
export function isLiteralPhrase(value: string): boolean {
  return (
    /^[A-Za-z\d][\w!#%&*+@^?' -]{3,200}$/.test(value) &&
    !isPlaceholder(value) &&
    !isDescription(value) &&
    !/\b(?:see|ask|same|must|should|will|you|via|characters|[a-z]{3,}ed)\b/i.test(value)
  );
}

function isRandomLetters(value: string): boolean {
  return (
    /^[A-Za-z]{8,}$/.test(value) &&
    !isMostlyWords(value) &&
    (value.length >= 12 || splitIdentifier(value).length > 3)
  );
}

/** Whether plain words name or describe a password, as DB_PASSWORD does. */
export function isDescription(value: string): boolean {
  return (
    splitIdentifier(value).some((word) => DESCRIPTION_WORDS.has(word)) || /^[A-Z]+(?:_[A-Z\d]+)+$/.test(value)
  );
}

/** Whether a known secret is unusual enough that it would not appear in a text by chance. */
export function isDistinctive(value: string): boolean {
  return value.length >= 20 || passwordScore(value) >= POSSIBLE_PASSWORD;
}
