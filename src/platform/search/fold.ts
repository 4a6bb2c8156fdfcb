// Folds text for searching, so that texts which look the same are equal. The index of letters holds folded text: a
// change to the folding needs a migration that empties it.

const INVISIBLE = /\p{Default_Ignorable_Code_Point}+/gu;
/** Normalizing takes quadratic time in the length of a run of marks, and no script stacks this many. */
const EXCESS_MARKS = /(?<![\p{M}\uff9e\uff9f])([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]+/gu;
/** Skips a lone space or line feed, which is the common case. */
const WHITESPACE = /\p{White_Space}{2,}|[^\P{White_Space} \n]/gu;

const LOOKALIKES: [RegExp, string][] = [
  [/[‘’ʼ]/g, "'"],
  [/[“”„]/g, '"'],
  [/[\u2010\u2212]/g, '-'],
  // Thai. NFKC has split sara am into nikhahit and sara aa. A tone mark is typed before, between or after the two.
  [/\u0e4d([\u0e48-\u0e4b]*)\u0e32([\u0e48-\u0e4b]*)/g, '$1$2\u0e33'],
  // A tone mark that was typed before the vowel under it.
  [/([\u0e48-\u0e4c])([\u0e31\u0e34-\u0e37])/g, '$2$1'],
  // A mark that was typed twice is drawn once.
  [/([\u0e31\u0e34-\u0e3a\u0e47-\u0e4d])\1+/g, '$1'],
  [/เเ/g, 'แ'],
];

/** Like `fold`, but whitespace that holds a line break becomes one line break. Both give text of the same length. */
export function foldKeepingLines(text: string): string {
  const normalized = text
    .replace(INVISIBLE, '')
    .replace(EXCESS_MARKS, '$1')
    .replace(WHITESPACE, (run) => (/[\r\n]/.test(run) ? '\n' : ' '))
    .normalize('NFKC')
    // Upper case comes last, because lower-casing a Greek sigma depends on where the text is cut.
    .toLowerCase()
    .toUpperCase()
    .normalize('NFC');
  return LOOKALIKES.reduce((folded, [pattern, same]) => folded.replace(pattern, same), normalized);
}

export function fold(text: string): string {
  return foldKeepingLines(text).replaceAll('\n', ' ');
}

/** In UTF-16 units. `end` is exclusive. */
export interface TextRange {
  start: number;
  end: number;
}

/** Characters that folding removes, or may join to the one before: marks, Thai sara aa and sara am, Hangul jamo. */
const JOINING = String.raw`\p{M}\p{DI}\u0e32\u0e33\u0eb3\u1160-\u11ff\u3131-\u318e\uff9e-\uffdc`;
/** Where a text can be cut without changing how either side folds. */
const CLUSTER_START = new RegExp(
  String.raw`[^${JOINING}\p{White_Space}เ]|\p{White_Space}(?<!\p{White_Space}\p{DI}*.)|เ(?<!เ\p{DI}*.)`,
  'gsu',
);

/** The part of `text` that folds to this range of `fold(text)`. It never separates a mark from its base. */
export function toOriginalRange(text: string, { start, end }: TextRange): TextRange {
  return { start: findCluster(text, start).start, end: findCluster(text, end - 1).end };
}

/** Bisects the text, and folds only the first half of what is left, so the cost is that of folding it once. */
function findCluster(text: string, foldedIndex: number): TextRange {
  let [start, end, foldedStart] = [0, text.length, 0];
  // No cluster starts between `limit` and `end`.
  for (let limit = end; limit - start > 1; ) {
    const middle = (start + limit) >> 1;
    const cut = nextClusterStart(text, middle);
    if (cut >= limit) {
      limit = middle;
      continue;
    }
    const foldedCut = foldedStart + fold(text.slice(start, cut)).length;
    if (foldedIndex < foldedCut) [end, limit] = [cut, cut];
    else [start, foldedStart] = [cut, foldedCut];
  }
  return { start, end };
}

/** The first place at or after `from` where the text can be cut. */
export function nextClusterStart(text: string, from: number): number {
  const isInsidePair = (text.codePointAt(from - 1) ?? 0) > 0xffff;
  CLUSTER_START.lastIndex = isInsidePair ? from + 1 : from;
  return CLUSTER_START.exec(text)?.index ?? text.length;
}
