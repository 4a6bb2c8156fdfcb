// What someone typed into a search: words that must all occur, in any order, and phrases in quotes. A word may be part
// of a longer one, since Thai has no spaces between words.

import { fold, foldKeepingLines, nextClusterStart, type TextRange, toOriginalRange } from './fold.ts';

/** A match, shown in its line. */
export interface Excerpt {
  /** Where `text` starts, in code points. */
  offset: number;
  text: string;
}

const EXCERPT_CHARS = 200;
const CHARS_BEFORE_MATCH = 60;
/** How far apart two terms of one line can be, and still count as one match. */
const NEARBY_CHARS = 120;
const MAX_COMPARED_PLACES = 2000;

export class SearchQuery {
  /** The folded words and phrases. With none, every text matches. */
  readonly terms: string[];

  constructor(typed: string) {
    const folded = fold(typed).trim();
    const parts = Array.from(folded.matchAll(/"([^"]*)"|[^ "]+/g), ([word, phrase = word]) => phrase.trim());
    // A query of nothing but quotes looks for those.
    this.terms = [...new Set(parts.some(Boolean) ? parts : [folded])].filter(Boolean);
  }

  /** Whether each term is in one of the texts. */
  matches(texts: string[]): boolean {
    if (this.terms.length === 0) return true;
    const folded = texts.map(fold);
    return this.terms.every((term) => folded.some((text) => text.includes(term)));
  }

  /** Every occurrence of every term, in order. Ranges that touch are joined. For short texts. */
  findAll(text: string): TextRange[] {
    const folded = fold(text);
    const ranges = this.terms
      .flatMap((term) => indexesOf(term, folded).map((start) => ({ start, end: start + term.length })))
      .map((range) => toOriginalRange(text, range))
      .sort((a, b) => a.start - b.start);
    const joined: TextRange[] = [];
    for (const range of ranges) {
      const last = joined.at(-1);
      if (last && range.start <= last.end) last.end = Math.max(last.end, range.end);
      else joined.push(range);
    }
    return joined;
  }

  /** The first term in the line that holds the most terms, of the lines that hold the rarest. */
  findBest(text: string): TextRange | undefined {
    const lines = foldKeepingLines(text);
    const folded = lines.replaceAll('\n', ' ');
    const present = this.terms
      .map((term) => ({ term, places: indexesOf(term, folded) }))
      .filter(({ places }) => places.length > 0);
    const [rarest] = present.toSorted((a, b) => a.places.length - b.places.length);
    if (!rarest) return undefined;

    let best: TextRange[] = [];
    for (const place of rarest.places) {
      const { start, end } = widenInLine(lines, place, place + rarest.term.length);
      const nearby = folded.slice(start, end);
      const found = present.flatMap(({ term }) => {
        const at = nearby.indexOf(term);
        return at < 0 ? [] : { start: start + at, end: start + at + term.length };
      });
      if (found.length > best.length) best = found;
      if (best.length === present.length) break;
    }
    const first = best.reduce((a, b) => (b.start < a.start ? b : a));
    return toOriginalRange(text, first);
  }

  /** The best match with the rest of its line, or with as much of it as fits. Undefined if the text holds no term. */
  excerpt(text: string): Excerpt | undefined {
    const match = this.findBest(text);
    if (!match) return undefined;
    const lineStart = text.lastIndexOf('\n', match.start) + 1;
    const earliest = match.start - CHARS_BEFORE_MATCH;
    const start = Math.min(match.start, lineStart >= earliest ? lineStart : nextClusterStart(text, earliest));
    const [restOfLine = ''] = text.slice(match.end, match.end + 2 * EXCERPT_CHARS).split(/[\r\n]/, 1);
    const shown = text.slice(start, match.end + restOfLine.length).slice(0, 2 * EXCERPT_CHARS);
    return {
      offset: [...text.slice(0, start)].length,
      text: [...shown].slice(0, EXCERPT_CHARS).join(''),
    };
  }
}

function indexesOf(term: string, text: string): number[] {
  const places: number[] = [];
  for (let at = text.indexOf(term); at >= 0 && places.length < MAX_COMPARED_PLACES; ) {
    places.push(at);
    at = text.indexOf(term, at + term.length);
  }
  return places;
}

function widenInLine(lines: string, start: number, end: number): TextRange {
  const before = lines.slice(Math.max(0, start - NEARBY_CHARS), start).split('\n');
  const after = lines.slice(end, end + NEARBY_CHARS).split('\n', 1);
  return { start: start - (before.at(-1) ?? '').length, end: end + (after[0] ?? '').length };
}
