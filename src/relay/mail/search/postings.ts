// The format of the index: for each gram (one, two or three UTF-16 units of folded text), the letters of a segment
// that hold it. FTS5's trigrams cannot find a word of two letters, and pg_trgm ignores Thai in the C locale.
//
// A gram is hashed to 24 bits. The first 8 choose a page. The other 16, followed by 8 bits for the letter's place in
// its segment, make a posting. A page is its sorted postings, each as the difference from the one before, in
// variable-length digits of 5 bits. Two grams with one hash cost a search some time, and never a hit.

export const SEGMENT_LETTERS = 256;
export const PAGES = 256;

const GRAM_UNITS = 3;
/** There are only 1,000 grams of three digits, so long numbers have longer grams as well. */
const NUMBER_GRAMS = [5, 8];
const NUMBERS = /\d{5,}/g;
/** A digit is one of the 64 characters from "0" on. */
const ZERO = 0x30;
const CONTINUES = 32;
const MAX_DIGITS = 5;

function hashGram(text: string, start: number, size: number): number {
  let hash = 0;
  for (let at = start; at < start + size; at++) {
    hash = Math.imul(hash ^ (text.charCodeAt(at) + 1), 0x9e3779b1);
    hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  }
  return hash >>> 8;
}

export function pageOf(gram: number): number {
  return gram >>> 16;
}

function toPosting(gram: number, place: number): number {
  return ((gram & 0xffff) << 8) | place;
}

/** The grams that a letter must hold to hold all the terms. Those that do not overlap say the most, and come first. */
export function gramsOf(terms: string[]): number[] {
  const numbers = terms.flatMap((term) => term.match(NUMBERS) ?? []);
  const grams = [
    ...numbers.flatMap((number) => cut(number, NUMBER_GRAMS.findLast((size) => size <= number.length) ?? 0)),
    ...terms.flatMap((term) => cut(term, Math.min(GRAM_UNITS, term.length))),
  ];
  return [...new Set(grams.sort((a, b) => a.overlaps - b.overlaps).map(({ hash }) => hash))];
}

function cut(text: string, size: number): { hash: number; overlaps: number }[] {
  const last = text.length - size;
  return Array.from({ length: last + 1 }, (_, at) => ({
    hash: hashGram(text, at, size),
    overlaps: Number(at % size !== 0 && at !== last),
  }));
}

export class PostingsBuilder {
  readonly #pages: number[][] = Array.from({ length: PAGES }, () => []);
  /** Recent grams with their places, so that most repeats within a letter are not collected. */
  readonly #recent = new Float64Array(0x10000).fill(-1);

  add(place: number, folded: string): void {
    for (let size = 1; size <= GRAM_UNITS; size++) this.#addGrams(place, folded, size);
    for (const [number] of folded.matchAll(NUMBERS))
      for (const size of NUMBER_GRAMS) this.#addGrams(place, number, size);
  }

  #addGrams(place: number, text: string, size: number): void {
    for (let at = 0; at + size <= text.length; at++) {
      const gram = hashGram(text, at, size);
      const entry = gram * SEGMENT_LETTERS + place;
      if (this.#recent[gram & 0xffff] === entry) continue;
      this.#recent[gram & 0xffff] = entry;
      this.#pages[pageOf(gram)]?.push(toPosting(gram, place));
    }
  }

  encodePage(page: number): string {
    const postings = new Uint32Array(this.#pages[page] ?? []).sort();
    const digits = Buffer.allocUnsafe(MAX_DIGITS * postings.length);
    let [length, previous] = [0, 0];
    for (const posting of postings) {
      let rest = posting - previous;
      for (; rest >= CONTINUES; rest >>>= 5) digits[length++] = ZERO + CONTINUES + (rest % CONTINUES);
      digits[length++] = ZERO + rest;
      previous = posting;
    }
    return digits.toString('latin1', 0, length);
  }
}

/** For each place in the segment, 1 if its letter holds the gram. `postings` must be the gram's page. */
export function findPlaces(postings: string, gram: number): Uint8Array {
  const places = new Uint8Array(SEGMENT_LETTERS);
  const first = toPosting(gram, 0);
  for (let at = 0, posting = 0, shift = 0; at < postings.length && posting < first + SEGMENT_LETTERS; at++) {
    const digit = postings.charCodeAt(at) - ZERO;
    posting += (digit % CONTINUES) << shift;
    shift = digit >= CONTINUES ? shift + 5 : 0;
    if (shift === 0 && posting >= first && posting < first + SEGMENT_LETTERS) places[posting - first] = 1;
  }
  return places;
}
