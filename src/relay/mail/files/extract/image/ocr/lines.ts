// Groups shapes into lines of text. Tesseract's own layout analysis expects a printed page: it has one threshold for the
// whole picture, and drops text in bubbles, buttons and panels of other colours.

import { type Box, extend, heightOf } from './shapes.ts';

/** `top` and `bottom` hold at x = 0, and both move down by `slope` for each pixel to the right. */
export interface Line extends Box {
  slope: number;
  baseline: number;
  /** The height of a typical letter. The distances below are multiples of it. */
  size: number;
}

/** In pixels. Smaller letters cannot be read, and a larger shape is a picture. */
const [MIN_SIZE, MAX_SIZE] = [5, 400];
/** Wide enough for `": "` in a monospaced font, which has no shape as tall as a letter. */
const MAX_GAP = 5;
/** Thai stacks a tone mark on a vowel above a letter, and has vowels below. */
const [MARKS_ABOVE, MARKS_BELOW, MARKS_BESIDE] = [1.3, 0.7, 3];
const MAX_MARK_HEIGHT = 0.65;
/** The share of a line's shapes that stand on its baseline. Those of a texture fall anywhere. */
const MIN_ON_BASELINE = 0.35;

/** Shapes of like height in a row. `top` and `bottom` follow the last few, so that a tilted line is followed too. */
interface Chain extends Box {
  shapes: Box[];
}

/** A line whose `top` and `bottom` are those of its typical letter. */
interface Band extends Line {
  shapes: Box[];
}

export function findLines(shapes: Box[]): Line[] {
  const chains = chainShapes(shapes.filter((shape) => heightOf(shape) <= MAX_SIZE));
  // Twice, since a short chain may bridge two longer ones.
  const bands = joinBands(joinBands(chains.map(toBand)));
  const index = new RowIndex();
  const texts: Band[] = [];
  for (const band of bands.sort((a, b) => b.size - a.size)) {
    const owners = band.shapes.map((shape) => ownerOfMark(shape, index.near(shape)));
    if (isText(band, owners)) {
      texts.push(band);
      index.add(band);
    } else for (const [at, owner] of owners.entries()) owner?.shapes.push(band.shapes[at] as Box);
  }
  return texts.map(toLine);
}

/** A row of marks is short or sparse, and in scale with its line. Small text beside a heading or a picture is not. */
function isText(band: Band, owners: (Band | undefined)[]): boolean {
  const { left, right, size, shapes, slope } = band;
  const [width, filled] = [right - left, sum(shapes.map((shape) => shape.right - shape.left))];
  if (size < MIN_SIZE || width < 1.5 * size || filled < size) return false;
  if (countOnBaseline(shapes, size, slope) < MIN_ON_BASELINE * shapes.length) return false;
  const marks = owners.filter((owner) => owner && owner.size <= 4 * size);
  return marks.length <= 0.7 * shapes.length || (width >= 7 * size && filled >= 0.6 * width);
}

function chainShapes(shapes: Box[]): Chain[] {
  const chains: Chain[] = [];
  /** For each row of pixels, the last few chains that reached it. */
  const recent: Chain[][] = [];
  for (const shape of shapes.toSorted((a, b) => a.left - b.left)) {
    const middle = (shape.top + shape.bottom) >> 1;
    let chain = recent[middle]?.find((candidate) => continues(candidate, shape));
    if (chain) {
      chain.shapes.push(shape);
      chain.right = Math.max(chain.right, shape.right);
      chain.top += (shape.top - chain.top) / 4;
      chain.bottom += (shape.bottom - chain.bottom) / 4;
    } else {
      chain = { left: shape.left, top: shape.top, right: shape.right, bottom: shape.bottom, shapes: [shape] };
      chains.push(chain);
    }
    const reach = heightOf(chain) / 4;
    for (let y = Math.max(0, Math.floor(chain.top - reach)); y < chain.bottom + reach; y++)
      if (!recent[y]?.includes(chain)) recent[y] = [...(recent[y]?.slice(-3) ?? []), chain];
  }
  return chains;
}

function continues(chain: Box, shape: Box): boolean {
  const [lower, higher] = [
    Math.min(heightOf(chain), heightOf(shape)),
    Math.max(heightOf(chain), heightOf(shape)),
  ];
  const overlap = Math.min(chain.bottom, shape.bottom) - Math.max(chain.top, shape.top);
  return higher <= 2.1 * lower && overlap >= 0.6 * lower && shape.left - chain.right <= MAX_GAP * lower;
}

/** A piece of a letter can start a second chain along the same line. The longer chain takes it over. */
function joinBands(bands: Band[]): Band[] {
  const joined: Band[] = [];
  const index = new RowIndex();
  for (const band of bands.sort((a, b) => b.shapes.length - a.shapes.length)) {
    const longer = index.near(band).find((other) => isSameLine(other, band));
    if (longer) {
      for (const shape of band.shapes) longer.shapes.push(shape);
      longer.left = Math.min(longer.left, band.left);
      longer.right = Math.max(longer.right, band.right);
    } else {
      joined.push(band);
      if (band.size >= MIN_SIZE) index.add(band);
    }
  }
  return joined.map(toBand);
}

function isSameLine(band: Band, other: Band): boolean {
  const x = Math.min(Math.max(band.left, other.left), other.right);
  const placed = ({ left, top, right, bottom, slope }: Band) => ({
    left,
    top: top + slope * x,
    right,
    bottom: bottom + slope * x,
  });
  return band.left - other.right <= MAX_GAP * other.size && continues(placed(band), placed(other));
}

/** Finds bands by the rows of pixels that they and their marks may cover. */
class RowIndex {
  readonly #rows: Band[][] = [];

  add(band: Band): void {
    const ends = [band.left, band.right].map((x) => band.top + band.slope * x);
    const last = Math.max(...ends) + (1 + MARKS_BELOW) * band.size;
    for (let y = Math.floor(Math.min(...ends) - MARKS_ABOVE * band.size); y < last; y++) {
      this.#rows[y] ??= [];
      this.#rows[y]?.push(band);
    }
  }

  near({ top, bottom, left, slope = 0 }: Box & { slope?: number }): Band[] {
    return this.#rows[Math.round((top + bottom) / 2 + slope * left)] ?? [];
  }
}

function toBand({ left, right, shapes }: Chain): Band {
  shapes.sort((a, b) => a.left - b.left);
  const size = median(shapes.map(heightOf));
  const slope = slopeOf(shapes, size);
  // Above the median, since small letters merge into words, and most words have a descender.
  const bottom = quantile(
    shapes.map((shape) => levelled(shape, slope).bottom),
    0.35,
  );
  return { left, right, top: bottom - size, bottom, baseline: bottom, size, slope, shapes };
}

/** Between the baselines of the first and the last third, if clearly more letters stand on that than on a level line. */
function slopeOf(shapes: Box[], size: number): number {
  if (shapes.length < 9) return 0;
  const third = Math.floor(shapes.length / 3);
  const [first, last] = [shapes.slice(0, third), shapes.slice(-third)];
  const change = (measure: (shape: Box) => number) => median(last.map(measure)) - median(first.map(measure));
  const slope =
    change(({ bottom }) => bottom) /
    Math.max(
      size,
      change(({ left, right }) => (left + right) / 2),
    );
  return slope !== 0 && countOnBaseline(shapes, size, slope) > 1.3 * countOnBaseline(shapes, size, 0)
    ? slope
    : 0;
}

function countOnBaseline(shapes: Box[], size: number, slope: number): number {
  const bottoms = shapes.map((shape) => levelled(shape, slope).bottom);
  const baseline = median(bottoms);
  return bottoms.filter((bottom) => Math.abs(bottom - baseline) <= Math.max(1, size / 8)).length;
}

/** The nearest line of which the shape could be a dot, a quotation mark, an underscore or a Thai mark. */
function ownerOfMark(shape: Box, bands: Band[]): Band | undefined {
  let [owner, nearest]: [Band | undefined, number] = [undefined, Number.POSITIVE_INFINITY];
  for (const band of bands) {
    const { size } = band;
    if (shape.left < band.left - MARKS_BESIDE * size || shape.right > band.right + MARKS_BESIDE * size)
      continue;
    const { top, bottom } = levelled(shape, band.slope);
    const fits = top >= band.top - MARKS_ABOVE * size && bottom <= band.bottom + MARKS_BELOW * size;
    const distance = Math.max(band.top - bottom, top - band.bottom);
    if (fits && heightOf(shape) <= MAX_MARK_HEIGHT * size && distance < nearest)
      [owner, nearest] = [band, distance];
  }
  return owner;
}

function toLine({ shapes, ...band }: Band): Line {
  const line = { ...band };
  for (const shape of shapes) extend(line, levelled(shape, band.slope));
  line.top = Math.max(line.top, band.top - MARKS_ABOVE * band.size);
  line.bottom = Math.min(line.bottom, band.bottom + MARKS_BELOW * band.size);
  return line;
}

function levelled({ left, top, right, bottom }: Box, slope: number): Box {
  const drop = (slope * (left + right)) / 2;
  return { left, top: top - drop, right, bottom: bottom - drop };
}

function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? 0;
}

export function median(values: number[]): number {
  return quantile(values, 0.5);
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
