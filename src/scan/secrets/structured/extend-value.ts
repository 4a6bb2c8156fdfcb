// How far a value goes beyond its first word or string: through more words, more lines, and the strings joined to it.

import { anyOf, joinRegExp, lineBefore, matchAt, matchesAt, skipMatch, wordSet } from '../../text.ts';
import { POSSIBLE_PASSWORD, passwordScore } from '../passwords/score.ts';
import { splitIdentifier } from '../values/shapes.ts';
import {
  asOneLine,
  endWithoutPunctuation,
  LATIN_CHARACTER,
  type ValueSpan,
  withConcatenated,
} from '../values/value-span.ts';

/** How a name is tied to its value. */
export type AssignmentSyntax =
  | 'field'
  | 'next-line'
  | 'block'
  | 'here-document'
  | 'equals'
  | 'colon'
  | 'element'
  | 'argument'
  | 'cell'
  | 'space';

/** A name, where it starts, and what stands between it and its value. */
export interface Assignment {
  name: string;
  start: number;
  form: AssignmentSyntax;
  tie: string;
}

const OPENS_LINE = /(?<=(?:^|\n)[ \t>*#-]{0,40}(?:export |set |ENV |\d\. )?)/y;
const UP_TO_SPACE = /\S{0,255}[!-~]/y;
const ELEMENT_TEXT = /[^<]{0,4095}[^<\s](?=\s*<\/)/y;

/** The whole value that starts with `first`. Its `text` omits line breaks and concatenation operators. */
export function extendValue(text: string, setting: Assignment, first: ValueSpan): ValueSpan {
  if (first.quoted) return withConcatenated(text, first, setting.form === 'equals');
  const end = bareEnd(text, setting, first);
  return end > first.end ? { ...first, end, text: asOneLine(text.slice(first.start, end)) } : first;
}

function bareEnd(text: string, setting: Assignment, first: ValueSpan): number {
  const { form, start } = setting;
  if (form === 'element') return skipMatch(ELEMENT_TEXT, text, first.start);
  if (form === 'here-document') return skipMatch(HERE_DOCUMENT, text, first.start);
  if (form === 'block') return blockEnd(text, start, first.start);
  if (form === 'argument' || (form === 'space' && !matchesAt(/(?<=\bENV )/y, text, start))) return first.end;
  const quotedTo = closingQuote(text, first.start);
  if (quotedTo) return quotedTo;
  if (form !== 'cell' && matchesAt(OPENS_LINE, text, start)) return lineEnd(text, setting, first);
  if (text[first.end] !== ' ' || form === 'colon') return first.end;
  return form === 'field' ? endOfValueWords(text, first.end) : enclosedEnd(text, setting, first);
}

/** Whether words after the value may be more of it. A shell, a query and a list of arguments end a value at a space. */
export function isOpenEnded(text: string, { form, start }: Assignment, value: ValueSpan): boolean {
  if (value.quoted || matchesAt(COMMAND, text, value.end)) return false;
  return form === 'colon' || form === 'cell' || (form === 'equals' && matchesAt(OPENS_LINE, text, start));
}

// Words

/** A comment, an aside, a flag, a shell's operator, or the next setting. */
const NOT_PART_OF_VALUE = anyOf(
  /[#(=]|;\s|\/\/|--?[\sA-Za-z]|[&|]{1,2}\s|\\\s/,
  /[^\s=]{1,48}(?:=[^=\s]| = |:(?:\s|$))/,
);
/** Further words of a value, separated by spaces or by a backslash and a line break. */
const WORDS = joinRegExp(
  'y',
  `(?:(?: {1,4}| \\\\\\r?\\n[ \\t]*)(?!${NOT_PART_OF_VALUE})${LATIN_CHARACTER}{1,160}){1,32}`,
);
const CLAUSE = /(?:[^,;.]|[,;.](?! )){1,1024}/y;

/** Words that start a remark after a value. */
const REMARK_OPENERS =
  wordSet(`until till for from on at in if when then so but because which is was will should must can it its i you
  we that this as please pls thanks thank now today tomorrow again too only also still instead just not no do don use
  expires expired valid works worked rotated changed temporary case user username login`);
/** Text with two or more words from this set or REMARK_OPENERS is also a remark. */
const FUNCTION_WORDS = wordSet(
  'the a an and or of to with by be are has have my your our their after before first',
);

export function isStopWord(word: string): boolean {
  return FUNCTION_WORDS.has(word.toLowerCase()) || REMARK_OPENERS.has(word.toLowerCase());
}

export function isRemark(words: string): boolean {
  const [opening = '', ...others] = splitIdentifier(words);
  const stopWords = [opening, ...others].filter(isStopWord);
  return REMARK_OPENERS.has(opening) || stopWords.length > 1 || /^[^A-Za-z\d]*$/.test(words);
}

/** Where the words after a labelled password end, or `position` if they are a remark. */
export function endOfValueWords(text: string, position: number): number {
  const words = text.slice(position, endWithoutPunctuation(WORDS, text, position));
  const clause = words.slice(0, skipMatch(CLAUSE, words, 0));
  return isRemark(clause) ? position : position + clause.length;
}

/** What a shell runs with the variable set: a well-known program, a path, or anything with a flag. */
const COMMAND = joinRegExp(
  'y',
  /(?:\s|\\\r?\n){1,40}/,
  anyOf(
    /(?:npm|npx|pnpm|yarn|bun|deno|node|python3?|uv|poetry|pytest|ruby|bundle|rails|rake|php|java|mvn|gradle|dotnet|go (?:run|test)|cargo|make|sh|bash|sudo|env|exec|docker|docker-compose|podman|kubectl|helm|terraform|ansible-playbook|git|gh|aws|curl|ssh|sshpass|psql|pg_\w+|mysql\w*|mongo\w*|redis-cli|restic|borg|waxbell)(?!\S)/,
    /[.~]{0,2}\/\w|["']?\$|[\w-]{1,40}\.(?:sh|py|js)\b|(?:[\w.-]{1,40} ){0,3}--?[A-Za-z]/,
  ),
);

/** Where a value ends that is closed by a connection string's `;`, a cell's `|`, or a quote opened before the name. */
function enclosedEnd(text: string, { start, form }: Assignment, first: ValueSpan): number {
  if (form === 'cell')
    return Math.min(endOfValueWords(text, first.end), skipMatch(/[^|│\n]{0,400}/y, text, first.end));
  const opener = text.charAt(start - 1);
  const field = opener === ';' ? /[^;="'\n]{1,160}(?=[;"'])/y : /[^;="'\\\n]{1,160}(?=["'](?!\w))/y;
  if (!/[;"']/.test(opener) || matchesAt(COMMAND, text, first.end)) return first.end;
  return matchesAt(field, text, first.end) ? field.lastIndex : endOfValueWords(text, first.end);
}

// Lines

const SETTING_LINE =
  /[ \t]{0,40}(?:- |export )?(?:[a-z][\w.-]{0,80} ?[:=]|[A-Z][A-Z\d_]{1,80} ?[:=]|\[[\w .-]{1,40}\])/;
const BESIDE_SETTING = joinRegExp(
  'y',
  anyOf(
    `(?<=(?:^|\\n)${SETTING_LINE.source}.{0,200}\\r?\\n.{0,48})`,
    `.{0,1024}\\r?\\n${SETTING_LINE.source}`,
  ),
);

/** Most values are one word, on a line that the next does not continue. */
const ENDS_VALUE = /\r?\n(?![ \t])|$/y;

/** In a config file the value is the rest of the line. On a lone line or after "Password:", a remark may follow it. */
function lineEnd(text: string, { name, start, form, tie }: Assignment, first: ValueSpan): number {
  if (matchesAt(ENDS_VALUE, text, first.end)) return first.end;
  const isLabel = /^[A-Z][a-z]+$/.test(name) && form !== 'equals';
  const allowsAnyCharacter = form === 'colon' ? !isLabel : tie === '=' && /^[A-Z\d]+_[A-Z\d_]+$/.test(name);
  const word = Math.max(
    first.end,
    allowsAnyCharacter ? endWithoutPunctuation(UP_TO_SPACE, text, first.start) : 0,
  );
  if (tie === '=' && matchesAt(COMMAND, text, word)) return word;

  const isFile =
    !isLabel &&
    (form === 'next-line' ||
      matchesAt(/(?<= {2}|\t)/y, text, start) ||
      matchesAt(BESIDE_SETTING, text, start));
  const fillsLine = isFile || passwordScore(first.text) < POSSIBLE_PASSWORD;
  const gap = skipMatch(/[,;.]?/y, text, word);
  const words = fillsLine ? endWithoutPunctuation(WORDS, text, gap) : endOfValueWords(text, word);
  let end = words > gap ? words : word;
  // YAML and INI go on in lines that are indented further.
  for (const nameIndent = indentAt(text, start); ; ) {
    const line = matchAt(CONTINUED, text, end);
    if (!line || (line[1] as string).length <= nameIndent || (!isFile && isRemark(line[0]))) return end;
    end += line[0].length;
  }
}

const CONTINUED = joinRegExp(
  'y',
  /[ \t]*\r?\n([ \t]{1,80})/,
  `(?!${NOT_PART_OF_VALUE}|\\* )`,
  /[!-~](?:[ -~]{0,400}[!-~])?/,
);
const NEXT_LINE = /[ \t]*(?:\r?\n[ \t]*){0,3}\r?\n([ \t]+)\S(?:.*\S)?/y;

/** YAML's block holds each line that is indented further than its name, whatever is in it. */
function blockEnd(text: string, nameStart: number, start: number): number {
  const nameIndent = indentAt(text, nameStart);
  let end = skipMatch(/.*\S/y, text, start);
  for (;;) {
    const line = matchAt(NEXT_LINE, text, end);
    if (!line || (line[1] as string).length <= nameIndent) return end;
    end += line[0].length;
  }
}

function indentAt(text: string, nameStart: number): number {
  return lineBefore(text, nameStart, 80).length;
}

/** Up to the line that repeats the word after its << */
const HERE_DOCUMENT = /(?<=<<\W{0,2}(\w+)\W?\r?\n[ \t]*)(?:[^<]|<(?!<)){1,4096}?(?=\r?\n[ \t]{0,40}\1\b)/y;

/** The rest of a string that closes at the end of a later line of the same paragraph. */
const LINES_IN_QUOTES =
  /(?<=(["'`]))(?:(?:(?!\1).){1,200}\r?\n){1,16}(?:(?!\1).){0,200}(?=\1[,;)]{0,2}[ \t]*(?:\r?\n|$))/y;

function closingQuote(text: string, start: number): number | undefined {
  const lines = matchAt(LINES_IN_QUOTES, text, start)?.[0];
  return lines && /^[^\s,;)]/.test(lines) ? start + lines.trimEnd().length : undefined;
}
