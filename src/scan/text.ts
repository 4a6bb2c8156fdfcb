// Matching text around a position. Each function reads a bounded number of characters, which keeps each rule linear.

/** What a sticky pattern matches at `position`. */
export function matchAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

/** Whether a sticky pattern matches at `position`. With a lookbehind, it tests the text before. */
export function matchesAt(pattern: RegExp, text: string, position: number): boolean {
  pattern.lastIndex = position;
  return pattern.test(text);
}

/** Where a sticky pattern's match at `position` ends, or `position` if there is none. */
export function skipMatch(pattern: RegExp, text: string, position: number): number {
  return matchesAt(pattern, text, position) ? pattern.lastIndex : position;
}

/**
 * Calls `visit` with each match of a global pattern. It may return a position, to skip what it has dealt with.
 * Unlike `matchAll`, this does not copy the pattern, which costs more than searching a short letter.
 */
export function eachMatch(pattern: RegExp, text: string, visit: (match: RegExpExecArray) => unknown): void {
  for (let match = matchAt(pattern, text, 0); match; ) {
    const end = match.index + Math.max(match[0].length, 1);
    const resume = visit(match);
    match = matchAt(pattern, text, typeof resume === 'number' ? Math.max(resume, end) : end);
  }
}

/**
 * The source of a run of at least `min` such characters. The engine skips ahead through text only while a pattern
 * opens with plain characters, so they are written out: a count or a lookbehind is five times slower.
 */
export function repeatedAtLeast({ source }: RegExp, min: number): string {
  return `${source.repeat(min)}${source}*`;
}

/** Matches wherever the pattern does, and more. With no word boundary to look at, it is several times faster. */
export function withoutWordBoundaries({ source, flags }: RegExp): RegExp {
  return new RegExp(source.replaceAll('\\b', ''), flags);
}

const TOKEN_BODY = joinRegExp('g', repeatedAtLeast(/[\w+/.~-]/, 16));
const VISIBLE = characterSet(/[!-~]/);

/** Visits each run of ASCII that has a stretch long enough for a token. Most of a letter is in none. */
export function eachLongRun(text: string, visit: (run: string, offset: number) => void): void {
  eachMatch(TOKEN_BODY, text, ({ 0: body, index }) => {
    const start = runStart(VISIBLE, text, index, 0);
    const end = skipMatch(/[!-~]*/y, text, index + body.length);
    visit(text.slice(start, end), start);
    return end;
  });
}

/** For each character code, whether a class of ASCII characters holds it. */
export function characterSet(pattern: RegExp): Uint8Array {
  const set = new Uint8Array(0x10000);
  for (let code = 0; code < 128; code++) set[code] = Number(pattern.test(String.fromCharCode(code)));
  return set;
}

/** Where the run of such characters that ends at `position` starts, or `floor` if that comes first. */
export function runStart(characters: Uint8Array, text: string, position: number, floor: number): number {
  let start = position;
  while (start > Math.max(floor, 0) && characters[text.charCodeAt(start - 1)]) start--;
  return start;
}

/** Up to `reach` characters before `position`. */
export function textBefore(text: string, position: number, reach: number): string {
  return text.slice(Math.max(0, position - reach), position);
}

/** Up to `reach` characters before `position`, on its line. */
export function lineBefore(text: string, position: number, reach: number): string {
  const near = textBefore(text, position, reach);
  return near.slice(near.lastIndexOf('\n') + 1);
}

/** A regex that is written in parts, since it is too long for a line or shares some with another. */
export function joinRegExp(flags: string, ...parts: (RegExp | string)[]): RegExp {
  return new RegExp(parts.map(sourceOf).join(''), flags);
}

/** The source of a group that matches any one of the parts. */
export function anyOf(...parts: (RegExp | string)[]): string {
  return `(?:${parts.map(sourceOf).join('|')})`;
}

function sourceOf(part: RegExp | string): string {
  return typeof part === 'string' ? part : part.source;
}

/** For the length of one search, since a text uses the same names, and a log the same ids, over and over. */
export function memoize<T>(answer: (name: string) => T): (name: string) => T {
  let answers: Map<string, T> | undefined;
  return (name) => {
    answers ??= new Map();
    if (!answers.has(name)) answers.set(name, answer(name));
    return answers.get(name) as T;
  };
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}
