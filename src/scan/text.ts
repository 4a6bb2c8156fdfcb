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
 * Calls `visit` with each match of a global pattern. `visit` may return a position at which to resume.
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
 * Regex source for at least `min` repeats of a character class. The repeats are written out because the engine only
 * skips ahead when a pattern starts with plain characters: a count or a lookbehind is five times slower.
 */
export function repeatedAtLeast({ source }: RegExp, min: number): string {
  return `${source.repeat(min)}${source}*`;
}

/** The pattern without its `\b`s. It matches a superset, several times faster. */
export function withoutWordBoundaries({ source, flags }: RegExp): RegExp {
  return new RegExp(source.replaceAll('\\b', ''), flags);
}

const TOKEN_BODY = joinRegExp('g', repeatedAtLeast(/[\w+/.~-]/, 16));
const VISIBLE = characterSet(/[!-~]/);

/** Visits each run of printable ASCII that holds 16 token characters in a row. This skips most of a letter. */
export function eachLongRun(text: string, visit: (run: string, offset: number) => void): void {
  eachMatch(TOKEN_BODY, text, ({ 0: body, index }) => {
    const start = runStart(VISIBLE, text, index, 0);
    const end = skipMatch(/[!-~]*/y, text, index + body.length);
    visit(text.slice(start, end), start);
    return end;
  });
}

/** A lookup table by character code: 1 for each ASCII character that the pattern matches. */
export function characterSet(pattern: RegExp): Uint8Array {
  const set = new Uint8Array(0x10000);
  for (let code = 0; code < 128; code++) set[code] = Number(pattern.test(String.fromCharCode(code)));
  return set;
}

/** Walks back from `position` over `characters`, no further than `floor`, and returns where the run starts. */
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

/** Concatenates the parts into one regex, for patterns that are long or share parts. */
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

/** A cache for one search, since texts often repeat the same names and ids. */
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
