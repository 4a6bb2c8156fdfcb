// A secret under its name, in any common syntax: .env, JSON, YAML, TOML, XML, code, headers, flags, queries
// and connection strings.

import { type FindingKind, PASSWORD_KIND, type RuleMatch } from '../../finding.ts';
import {
  anyOf,
  characterSet,
  eachMatch,
  joinRegExp,
  matchAt,
  matchesAt,
  memoize,
  runStart,
  skipMatch,
} from '../../text.ts';
import { containsPassword, isLiteralPhrase, isPhrase, isWordList, LONE_WORD } from '../passwords/score.ts';
import { toSentenceEnd } from '../passwords/sentence-ends.ts';
import { isIdentifier } from '../values/identifiers.ts';
import { classifyName, classifyValue, type NameMeaning } from '../values/names.ts';
import { fullValueSpan, type ValueSpan, valueAt } from '../values/value-span.ts';
import {
  type Assignment,
  type AssignmentSyntax,
  extendValue,
  isOpenEnded,
  isRemark,
} from './extend-value.ts';

/** A substring that every secret's name has, and the rest of that name. */
const NAME_END =
  /(?:pass|pw|psk|secret|token|key|auth|cred|bearer|jwt|sess|sig|cookie|pin|pat(?![a-z])|[_-]api(?![\w.-])|sonar[._]login|unseal|(?:code|appid)(?==))[\w.-]{0,48}/gi;
const NAME_CHARACTER = characterSet(/[\w.-]/);

/** What closes a name: a quote, a bracket, Markdown's emphasis, or a remark such as (staging). */
const CLOSE = /(?:\\?["'`]\]?|\]|\*\*|__|<\/(?:b|strong)>)?(?: ?\([\w .-]{1,24}\))?/;
const TYPE = /(?:\??: ?&?[A-Za-z][\w.<>[\]]{1,24}| string|\[\])?/;
const GAP = /[ \t]{0,80}/;
const VALUE_FIELD =
  /["']?[ \t]{0,8}(?:,\s{0,40}|\{[^{}]{0,120}?|\r?\n[ \t]{0,40}|>)?["'<]?(?:[Vv]alue|ParameterValue|default)["']?[ \t]{0,8}[:=>]/;

/** The separators between a name and its value, by syntax. The first match wins. */
const SEPARATORS: [AssignmentSyntax, string][] = [
  // The value is a field of its own: name: DB_PASSWORD, value: ...
  ['field', anyOf(VALUE_FIELD)],
  [
    'next-line',
    anyOf(
      /["']?:[ \t]{0,8}\r?\n(?=[ \t]{1,40}(?:\S+|(?![#*-])[^\s:=]+(?: [^\s:=]+){1,11})[ \t]*(?:\r?\n|$))/,
    ),
  ],
  ['block', anyOf(/["']?:[ \t]{1,8}[|>][1-9+-]{0,2}[ \t]{0,8}(?:#.{0,80})?\r?\n(?=[ \t])/)],
  ['here-document', anyOf(/ ?= ?<<[<~-]?["']?[A-Z_]{2,16}["']?\r?\n/)],
  ['equals', `${CLOSE.source}${TYPE.source}${GAP.source}(?:=>|[:?+.]?=(?![=~]))`],
  [
    'colon',
    `${CLOSE.source}${GAP.source}:(?!:)(?:-(?=[^\\s}]{1,160}\\}))?(?:\\*\\*(?= )|__|<\\/(?:b|strong)>)?`,
  ],
  [
    'element',
    anyOf(
      /"?(?: [\w:]{1,20}="[^"\n]{0,40}"){0,3}>(?<=(?<!\(\?P?)<[^<>]{1,300}>)(?=[^<]{1,4096}<)(?:\s{1,80}(?=\S)(?=[^<]*<\/))?/,
      /<\/(?:key|t[dh])>\s{0,40}<(?:string|td)>/,
    ),
  ],
  // A call's argument, or a default after ||, ?? or `or`
  [
    'argument',
    anyOf(
      /(?:["'](?<=(?:\(\s{0,16}|["'][Ss]tring["'], ?|\bproperty )["'][\w.-]{1,96}["']) ?,|\(|["']?[)\]]? ?(?:\|\||\?\?|or))(?= ?["'])/,
    ),
  ],
  ['cell', `${CLOSE.source}${GAP.source}[|│](?<=[|│][^|│\\n]{1,100}.)(?<=(?:^|\\n) {0,8}[|│][^\\n]{1,200})`],
  ['space', anyOf(/["']?[ \t]/)],
];
const SEPARATOR = joinRegExp('y', anyOf(...SEPARATORS.map(([, source]) => `(${source})`)), GAP);

/** The word that an Authorization header has before its credential. */
const SCHEME =
  /["']?(?:Bearer|Basic|Token|Bot|Api-?Key|Key|OAuth|SSWS|DPoP|Negotiate|NTLM|[A-Z][\w-]{1,20}(?:Key|Token)) +/iy;

/** A flag, or a directive that takes a name and a value with only a space between them. */
const TAKES_VALUE = /(?<=(?:^|\s)(?:--?|-D )|\b(?:ENV|ARG|set|setx|setenv|SetEnv|config|add-) ?)/y;
const OPENS_LINE = /(?<=(?:^|\n)[ \t]{0,16})/y;
const ENDS_LINE = /[ \t]*(?:\r?\n|$|#)/y;
const AFTER_HASH_CALL = /(?<=(?:crypt|argon2|kdf|hash|hmac|derive|digest)\w{0,16}\(\s{0,16}["'])/iy;
const IN_QUERY = /(?<=[?&])/y;

/** A quick way to skip the commonest match: an ordinary word in the middle of a sentence. */
const IN_A_SENTENCE =
  /(?<=[^\s-] [A-Za-z]{1,24})(?<!\b(?:ENV|ARG|set|setx|setenv|SetEnv|config) \w+|requirepass) (?!or\b|string\b|[Vv]alue|default|[\w:]{1,20}=")[A-Za-z]/y;

export function findAssignments(text: string): RuleMatch[] {
  const hits: RuleMatch[] = [];
  const meaningOfName = memoize(classifyName);
  eachMatch(NAME_END, text, ({ 0: tail, index }) => {
    const setting = settingAt(text, index, index + tail.length);
    const meaning = setting && classifyNameInContext(text, setting, meaningOfName);
    const value = meaning && valueAfter(text, setting);
    if (!value) return;

    if (mayBeProse(text, setting, value) || endsCsvHeading(setting, value)) return resumePosition(value);
    const kind =
      classifyValue(meaning, value.text, isLiteral(text, setting, value)) ??
      classifyWholeValue(text, setting, meaning, value);
    if (!kind || isIdentifier(text, value) || isSalt(text, setting)) return resumePosition(value);
    const end = Math.max(fullValueSpan(text, value).end, extendValue(text, setting, value).end);
    const span = { start: value.start, end };
    const mayContinue = kind === PASSWORD_KIND && isOpenEnded(text, setting, value);
    hits.push({ kind, ...span, widest: mayContinue ? toSentenceEnd(text, span) : undefined });
    return end;
  });
  return hits;
}

function settingAt(text: string, index: number, end: number): Assignment | undefined {
  const tie = text[end - 1] !== '.' && !matchesAt(IN_A_SENTENCE, text, end) && matchAt(SEPARATOR, text, end);
  if (!tie) return undefined;
  const start = skipMatch(/-*/y, text, runStart(NAME_CHARACTER, text, index, index - 48));
  const name = text.slice(start, end);
  const [form] = SEPARATORS.find((_, row) => tie[row + 1] !== undefined) as [AssignmentSyntax, string];
  return form !== 'space' || mayBeDirective(text, name, start)
    ? { name, start, form, tie: tie[0] }
    : undefined;
}

/** In `Password length,12` the word after the space belongs to the name. */
function endsCsvHeading({ form }: Assignment, { quoted, text }: ValueSpan): boolean {
  return form === 'space' && !quoted && /^[a-z]{3,}[,;]\d+$/.test(text);
}

/** Whether only a space separates name and value, so they may be words of a sentence. prose.ts handles those. */
function mayBeProse(text: string, { form, start }: Assignment, { quoted, end }: ValueSpan): boolean {
  return (
    form === 'space' &&
    !quoted &&
    !matchesAt(TAKES_VALUE, text, start) &&
    !matchesAt(/;?[ \t]*(?:\r?\n|$)/y, text, end)
  );
}

/** In scrypt('password', 'NaCl') the word is itself the password, and names nothing. */
function isSalt(text: string, { form, start }: Assignment): boolean {
  return form === 'argument' && matchesAt(AFTER_HASH_CALL, text, start);
}

/** Where to resume after a value that is no secret. A long value is skipped, unless it could hold another setting. */
function resumePosition({ text, end }: ValueSpan): number | undefined {
  if (text.length <= 64) return undefined;
  if (!/[=:]/.test(text)) return end;
  return !/[\d\s"']/.test(text) && text === text.toLowerCase() ? end - 48 : undefined;
}

/** A value is followed further than this only once it is known to be a secret, so that no text is read over and over. */
const REACH = 256;

/** Classifies the whole value, since its first word or string alone may not look like a secret. */
function classifyWholeValue(
  letter: string,
  setting: Assignment,
  meaning: NameMeaning,
  first: ValueSpan,
): FindingKind | undefined {
  const { text, quoted, end } = extendValue(letter.slice(0, first.end + REACH), setting, first);
  if (end === first.end) return undefined;
  if (!text.includes(' ')) return classifyValue(meaning, text, quoted);
  if (meaning.type === 'password' && meaning.certain && isPassphrase(setting, text)) return PASSWORD_KIND;
  const isFolded = setting.form === 'block' && /^\S{16}/.test(text);
  return isFolded ? classifyValue(meaning, text.replaceAll(' ', ''), false) : undefined;
}

/** After DB_PASSWORD= nearly any words are the value. After a label or in code, they are as likely a note. */
function isPassphrase({ name, tie }: Assignment, words: string): boolean {
  if (isPhrase(words) || (containsPassword(words) && !isRemark(words))) return true;
  if (tie === '=' && !/^[a-z_]+$/.test(name)) return isLiteralPhrase(words);
  return !/^[A-Z][a-z]+$/.test(name) && isWordList(words);
}

function mayBeDirective(text: string, name: string, start: number): boolean {
  return (
    matchesAt(TAKES_VALUE, text, start) || matchesAt(OPENS_LINE, text, start) || /_|^requirepass$/.test(name)
  );
}

const WORD_BEFORE = /(?<=\b([A-Za-z]{2,16}) )/y;

/** Classifies a name in context: the word before it counts, as in "public key", and in a URL query `key` is a token. */
function classifyNameInContext(
  text: string,
  { name, start }: Assignment,
  meaningOfName: typeof classifyName,
): NameMeaning | undefined {
  if (/^(?:key|sig|appid)$/.test(name) && matchesAt(IN_QUERY, text, start))
    return { type: 'token', certain: true };
  // An Azure function key or an OAuth code. A coupon code is too short to match.
  if (name === 'code' && matchesAt(IN_QUERY, text, start)) return { type: 'key', certain: true };
  const meaning = meaningOfName(name);
  const qualifier = /^(?:key|token)$/i.test(name) && matchAt(WORD_BEFORE, text, start)?.[1];
  if (!qualifier) return meaning;
  const qualified = meaningOfName(`${qualifier} ${name}`);
  return qualified?.type === 'token' ? meaning : qualified;
}

/** An & ends a value only if a parameter follows. Any other & is part of the value. */
const NEXT_PARAMETER = /&(?:[\w.[\]%-]+=|[.…]*$)/;

/** A string that is written in parts may open on the next line, or in brackets. Gradle puts one string inside another. */
const BEFORE_STRING = /(?:\(\s{0,40}|(?<== ?)\\?\r?\n[ \t]{1,40})(?=["'])|'(?="[^"\n]{1,256}"')|"\\(?=")/y;

function valueAfter(text: string, { name, start, tie }: Assignment): ValueSpan | undefined {
  const position = start + name.length + tie.length;
  const value = valueAt(text, skipMatch(SCHEME, text, skipMatch(BEFORE_STRING, text, position)));
  if (!value || value.quoted) return value;
  const stop = matchesAt(IN_QUERY, text, start)
    ? text.slice(value.start, value.end).search(NEXT_PARAMETER)
    : -1;
  return stop < 0
    ? value
    : { ...value, end: value.start + stop, text: text.slice(value.start, value.start + stop) };
}

/** Whether a plain word there would be the value itself, as in DB_PASSWORD=word, and not a variable or a remark. */
function isLiteral(text: string, { name, start, form, tie }: Assignment, value: ValueSpan): boolean {
  if (form === 'space')
    return matchesAt(TAKES_VALUE, text, start) && /^[^a-z]|\d/.test(value.text) && /[a-z]/.test(value.text);
  if (value.quoted)
    return ['field', 'equals', 'colon'].includes(form) && matchesAt(/\s{0,40}["']/y, text, value.end);
  if (form === 'element' || form === 'field') return true;
  const isCapitals = name === name.toUpperCase();
  const endsLine = matchesAt(ENDS_LINE, text, value.end);
  if (form === 'colon' || form === 'block')
    return (
      endsLine &&
      matchAt(LONE_WORD, text, value.start)?.[0] === value.text &&
      (isCapitals || form === 'block' || matchesAt(/(?<=\n {2,16})/y, text, start))
    );
  return (
    tie === '=' &&
    (isCapitals ||
      matchesAt(/(?<=[;?&]|--)/y, text, start) ||
      (endsLine && matchesAt(OPENS_LINE, text, start)))
  );
}
