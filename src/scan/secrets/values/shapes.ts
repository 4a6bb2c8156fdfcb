// Tests whether a value, without its context, looks like words or like random characters.
// A shape is never a finding. Hashes and ids are random too, so each rule also asks for a context.

const LETTERS = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g;

/** A longer value is judged by this much of it. */
const SAMPLE = 96;

export const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** The words of a name, in any of the usual ways to join them, in lower case. */
export function splitIdentifier(name: string): string[] {
  return (name.match(LETTERS) ?? []).map((word) => word.toLowerCase());
}

/** Whether at least 60% of its letters and digits are in pronounceable words. */
export function isMostlyWords(value: string): boolean {
  return hasMostlyWords(wordStats(value, SAMPLE));
}

function hasMostlyWords({ charsInWords, length }: WordStats): boolean {
  return charsInWords > 0 && charsInWords >= 0.6 * length;
}

/** Groups of capitals and digits, as in a licence key. */
const GROUPED = /^(?=.*\d)(?=.*[A-Z])[A-Z\d]{4,6}(?:-[A-Z\d]{4,6}){3,}$/;

/** Whether some stretch of it is neither words nor a number. */
export function isRandom(value: string): boolean {
  const sample = value.slice(0, SAMPLE);
  if (sample.includes('-') && (UUID.test(sample) || GROUPED.test(sample))) return true;
  const stretches = sample.match(/[A-Za-z\d]{8,}/g);
  return stretches
    ? stretches.some(isRandomStretch)
    : sample.length >= 16 && hasMixedCaseAndDigits(sample) && !isMostlyWords(sample);
}

function isRandomStretch(stretch: string): boolean {
  if (/^[\da-f]{16,}$/i.test(stretch)) return /[a-f]/i.test(stretch);
  // A number may end a name, as in backup20260101.
  const name = /\dZ?$/.test(stretch) ? stretch.replace(/(?<!\d)\d+(?:T\d+Z?)?$/, '') : stretch;
  const measured = wordStats(name, SAMPLE);
  if (name.length <= 4 || hasMostlyWords(measured)) return false;
  // An uncommon word in one case is short, and a name such as Ed25519PublicKey has few changes of case or to digits.
  if (/^(?:[a-z]+|[A-Z]+)$/.test(name)) return name.length >= 16;
  return measured.pieces > name.length / 4 || isHashLike(name);
}

/** Whether it has capitals, small letters and digits. Hashes and UUIDs do not. */
export function hasMixedCaseAndDigits(value: string): boolean {
  return /[A-Z]/.test(value) && /[a-z]/.test(value) && /\d/.test(value);
}

/** Whether it could as well be a hash or an id of the usual kinds: hexadecimal, a UUID, of one case, or words and a hash. */
export function isHashLike(value: string): boolean {
  return (
    !(/[A-Z]/.test(value) && /[a-z]/.test(value)) ||
    /^0x[\dA-Fa-f]+$|^(?:[A-Za-z][A-Za-z\d]{1,11}-){1,6}[\da-f]{32,}$/.test(value)
  );
}

// Word statistics. Nearly every value is measured, so this takes one pass and allocates no strings.

/** How many letters and digits a value has, how many of them are in words, and how many words and numbers they make. */
export interface WordStats {
  length: number;
  charsInWords: number;
  pieces: number;
}

/** For each of a to z, the letters that commonly follow it in English and in code. */
const FOLLOWERS =
  `bcdfgiklmnprstuvwxyz abeijlorsuy acehiklorstuy abdegilmorsuvy abcdefgilmnopqrstvwxy aefilortuy
  aeghilnorsu aeiortuy abcdefgklmnoprstvxz aeosu aeinosu adefilopstuvy abeilmopsuy acdefgiklnopstuvy
  abcdfgijklmnoprstuvwxy adehiloprstuy lu acdefgiklmnoprstuvy acehiklmopqstuwy acehilmoprstuwy abcdegilmnprst
  aeio aehinors aceipt elmnopst aeio`.split(/\s+/);

const COMMON_PAIRS = pairSet(
  FOLLOWERS.flatMap((letters, row) => [...letters].map((letter) => String.fromCharCode(97 + row) + letter)),
);
const SHORT_WORDS = pairSet('a an as at be by db do id if in is it my no of on or to up'.split(' '));

/** Two letters of either case as one number. */
function pairOf(first: number, second: number): number {
  return ((first & 31) << 5) | (second & 31);
}

function pairSet(pairs: string[]): Uint8Array {
  const set = new Uint8Array(1024);
  for (const pair of pairs) set[pairOf(pair.charCodeAt(0), pair.charCodeAt(1))] = 1;
  return set;
}

const isLowerCase = (code: number) => code >= 97 && code <= 122;
const isCapital = (code: number) => code >= 65 && code <= 90;
const isDigit = (code: number) => code >= 48 && code <= 57;

/** Measures the first `sample` characters. Words are split as in `splitIdentifier`. */
export function wordStats(value: string, sample: number): WordStats {
  const limit = Math.min(value.length, sample);
  const measured = { length: 0, charsInWords: 0, pieces: 0 };
  let size = 0;
  let rarePairs = 0;
  let previous = 0;
  let code = limit > 0 ? value.charCodeAt(0) : 0;
  let next = limit > 1 ? value.charCodeAt(1) : 0;
  for (let index = 0; index < limit; index++) {
    const afterNext = index + 2 < limit ? value.charCodeAt(index + 2) : 0;
    if (isLowerCase(code) || isCapital(code) || isDigit(code)) {
      if (size++ > 0 && !COMMON_PAIRS[pairOf(previous, code)]) rarePairs++;
      if (!continuesPiece(code, next, afterNext)) {
        const isWord =
          size > 2 ? rarePairs * 6 <= size : SHORT_WORDS[size > 1 ? pairOf(previous, code) : pairOf(code, 0)];
        if (isWord && !isDigit(code)) measured.charsInWords += size;
        measured.length += size;
        measured.pieces++;
        size = rarePairs = 0;
      }
    }
    previous = code;
    code = next;
    next = afterNext;
  }
  return measured;
}

function continuesPiece(code: number, next: number, afterNext: number): boolean {
  if (isDigit(code)) return isDigit(next);
  if (isLowerCase(next)) return true;
  // The last of several capitals may open the next word.
  return isCapital(code) && isCapital(next) && !isLowerCase(afterNext);
}
