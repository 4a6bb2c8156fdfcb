// Reads one line in English and, if that is doubtful, in Thai, and takes each part from the better reading.
// Given both languages at once, Tesseract turns a Latin password in a Thai sentence into Thai.

import { sum } from './lines.ts';
import type { Strip } from './strip.ts';
import { recognize, type Word } from './tesseract.ts';

export interface SpacedWord extends Word {
  /** The blank before it, in letter heights. Tesseract also reports spaces where there is none. */
  gap: number;
}

/** English's confidence in Thai text stays below this. */
export const CONFIDENT = 80;
/** Thai's confidence in real Thai is over 90 for nearly every letter, and in Latin text for only one or two in a row. */
const [THAI_LETTER, THAI_RUN] = [70, 89];

export interface Reading {
  words: SpacedWord[];
  /** With English kept for every word that Thai reads only a small part of. */
  cautious: SpacedWord[];
}

export async function readStrip(strip: Strip): Promise<Reading> {
  const { size } = strip;
  const profile = inkProfile(strip);
  const english = await readEnglish(strip, profile);
  const isDoubtful = (word: Word) => word.confidence < CONFIDENT && widthOf(word) > size;
  const pieces = english.length === 0 || english.some(isDoubtful) ? await recognize(strip, 'tha') : [];
  const thai = thaiRuns(pieces, profile, size).filter((run) => isBetter(run, english, size));

  const uncovered = (word: Word) => widthOf(word) - sum(thai.map((run) => overlap(run, word)));
  // Thai needs no space before a Latin word, which English then reads as one with it.
  const mixed = english.filter(
    (word) => thai.some((run) => overlap(run, word) > size) && uncovered(word) > 3 * size,
  );
  const latin = english.filter((word) => uncovered(word) > widthOf(word) / 2);
  const spaced = (words: Word[]) =>
    words
      .sort((a, b) => a.left - b.left)
      .map((word) => ({ ...word, gap: blankNear(profile, word.left, size) / size }));
  return {
    words: spaced([
      ...thai,
      ...(mixed.length > 0 ? await readEnglish(blanked(strip, thai), profile) : latin),
    ]),
    cautious: spaced([
      ...latin,
      ...thai.filter((run) => !latin.some((word) => overlap(run, word) > widthOf(run) / 2)),
    ]),
  };
}

async function readEnglish(strip: Strip, profile: number[]): Promise<Word[]> {
  const words: Word[] = [];
  for (const word of await recognize(strip, 'eng')) {
    const last = words.at(-1);
    if (last?.text === MASK && word.right <= last.right + strip.size) continue;
    const isMask =
      word.confidence < CONFIDENT && repeats(profile.slice(Math.max(0, word.left), word.right), strip.size);
    words.push(isMask ? { ...word, text: MASK, confidence: 100 } : word);
  }
  return words;
}

/** The dots or stars of a password field. Tesseract reads them as letters, which would look like the password. */
const MASK = '********';

/** Whether the ink is one shape over and over. */
function repeats(profile: number[], size: number): boolean {
  const mean = sum(profile) / profile.length;
  const spread = sum(profile.map((ink) => Math.abs(ink - mean))) / profile.length;
  for (let period = Math.ceil(size / 2); period <= Math.min(4 * size, profile.length / 3); period++) {
    const changes = profile.slice(period).map((ink, x) => Math.abs(ink - (profile[x] as number)));
    if (sum(changes) / changes.length < 0.4 * spread) return true;
  }
  return false;
}

/** Tesseract gives Thai a letter or two at a time. This joins the confident ones that stand together. */
function thaiRuns(pieces: Word[], profile: number[], size: number): Word[] {
  const runs: Word[][] = [[]];
  for (const piece of pieces) {
    const isThai = /^[ก-๎]+[:?]?$/.test(piece.text) && piece.confidence >= THAI_LETTER;
    const last = runs.at(-1)?.at(-1);
    if (!isThai || (last && piece.left - last.right > 1.2 * size)) runs.push([]);
    if (isThai || (last && piece.text === ':')) runs.at(isThai ? -1 : -2)?.push(piece);
  }
  return runs
    .filter((run) => run.length > 0)
    .map((run) => ({
      text: run
        .map(({ text, left }, index) =>
          index > 0 && /^[ก-ฮเ-ไ]/.test(text) && blankNear(profile, left, size / 2) > size / 2
            ? ` ${text}`
            : text,
        )
        .join('')
        .replace(/\u0E4D([่-๋]?)า/g, '$1ำ'),
      confidence: sum(run.map(({ confidence }) => confidence)) / run.length,
      left: (run[0] as Word).left,
      right: (run.at(-1) as Word).right,
    }));
}

/** A few letters of a token can pass for Thai. So a run must fill a word of the English reading, or be one end of it. */
function isBetter(run: Word, english: Word[], size: number): boolean {
  const rivals = english.filter((word) => overlap(run, word) > size / 2);
  const isSure = (word: Word) =>
    word.confidence >= CONFIDENT && word.text.length > 2 && overlap(run, word) > widthOf(run) / 2;
  // Marks, which lower the confidence, are what Latin text does not give.
  const least = /\p{M}/u.test(run.text) ? THAI_RUN : THAI_RUN + Math.min(run.text.length, 5);
  if (run.confidence < least || /^\p{M}/u.test(run.text) || rivals.some(isSure)) return false;
  if (rivals.some((word) => overlap(run, word) > 0.7 * widthOf(word))) return run.text.length >= 2;
  const isInside = rivals.some(({ left, right }) => run.left > left + size && run.right < right - size);
  return run.text.length >= (isInside ? 6 : 3) && run.confidence >= THAI_RUN + 3;
}

function widthOf({ left, right }: Word): number {
  return right - left;
}

function overlap(a: Word, b: Word): number {
  return Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left));
}

function blanked(strip: Strip, parts: Word[]): Strip {
  const data = Buffer.from(strip.data);
  for (const { left, right } of parts)
    for (let row = 0; row < data.length; row += strip.width)
      data
        .subarray(row, row + strip.width)
        .fill(255, Math.max(0, Math.floor(left) - 1), Math.max(0, Math.min(strip.width, Math.ceil(right))));
  return { ...strip, data };
}

/** How many pixels' worth of ink each column has. */
function inkProfile({ data, width }: Strip): number[] {
  const profile = new Array<number>(width).fill(0);
  for (let at = 0; at < data.length; at++) (profile[at % width] as number) += 1 - (data[at] as number) / 255;
  return profile;
}

/** The widest run of blank columns that ends near `x`. */
function blankNear(profile: number[], x: number, size: number): number {
  let [widest, run] = [0, 0];
  for (let column = 0; column < Math.min(x + 0.6 * size, profile.length); column++) {
    run = (profile[column] as number) < size / 20 ? run + 1 : 0;
    if (column >= x - 0.8 * size) widest = Math.max(widest, run);
  }
  return widest;
}
