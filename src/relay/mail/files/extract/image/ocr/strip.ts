// Cuts a line out of a frame as dark text on white, whatever its colours were.

import type { Frame } from '../decode.ts';
import type { Line } from './lines.ts';
import { colourDistance } from './shapes.ts';

/** Grey, a byte a pixel. */
export interface Strip {
  data: Buffer;
  width: number;
  height: number;
  /** The height of a typical letter. */
  size: number;
}

/** A line's pixels in RGBA, levelled. The typical letter fills the rows from `baseline - size` up to `baseline`. */
interface Crop extends Frame {
  size: number;
  baseline: number;
}

/** Text leaves plain columns between its letters and words, and is mostly background. Leaves, fur and gravel do not. */
const MIN_PLAIN_COLUMNS = 0.05;
const MAX_INK = 0.4;
/** Colours that differ by no more than this are the same. */
const SAME_COLOUR = 12;

/** Nothing if the line is the texture of a photograph. */
export function cutStrip(frame: Frame, line: Line): Strip | undefined {
  const crop = cropLine(frame, line);
  const rows = rowsWithoutRules(crop);
  const backgrounds = columnBackgrounds(crop, rows);
  if (!backgrounds) return undefined;
  const data = stretchContrast(inkOf(crop, rows, backgrounds), crop);
  const ink = 1 - data.reduce((total, grey) => total + grey, 0) / (255 * data.length);
  return ink > MAX_INK ? undefined : { data, width: crop.width, height: crop.height, size: crop.size };
}

/** The column of the frame at which a line's strip starts. */
export function stripLeft({ left, size }: Line): number {
  return Math.max(0, Math.floor(left - size / 2));
}

function cropLine(frame: Frame, line: Line): Crop {
  const { size, slope } = line;
  const margin = Math.ceil(size / 6);
  const [left, top] = [stripLeft(line), line.top - margin];
  const width = Math.min(frame.width, Math.ceil(line.right + size / 2)) - left;
  const height = Math.ceil(line.bottom - top) + margin;
  const data = Buffer.alloc(width * height * 4);
  for (let x = 0; x < width; x++) {
    for (let y = 0; y < height; y++) {
      const row = Math.min(Math.max(Math.round(top + y + slope * (left + x)), 0), frame.height - 1);
      const [from, to] = [(row * frame.width + left + x) * 4, (y * width + x) * 4];
      for (let channel = 0; channel < 3; channel++) data[to + channel] = frame.data[from + channel] as number;
    }
  }
  return { data, width, height, size, baseline: Math.round(line.baseline - top) };
}

/** Leaves out the rows above and below the letters that an underline or the edge of a box fills. */
function rowsWithoutRules({ data, width, height, size, baseline }: Crop): number[] {
  const counts = new Uint32Array(256);
  for (let at = 1; at < data.length; at += 4) (counts[data[at] as number] as number)++;
  const usualGreen = counts.indexOf(Math.max(...counts));
  const isRule = (y: number) => {
    let filled = 0;
    for (let x = 0; x < width; x++)
      if (Math.abs((data[(y * width + x) * 4 + 1] as number) - usualGreen) > 2 * SAME_COLOUR) filled++;
    return filled > 0.8 * width;
  };
  return Array.from({ length: height }, (_, y) => y).filter(
    (y) => (y >= baseline - size && y < baseline) || !isRule(y),
  );
}

/**
 * For each column, the offset of a pixel with its background's colour: that of the last plain column. So a selection,
 * a border or a shadow leaves no mark. Nothing if too few columns are plain.
 */
function columnBackgrounds({ data, width, size, baseline }: Crop, rows: number[]): number[] | undefined {
  // A little taller than a letter, so that a stem is not plain, and no taller than a selection.
  const core = rows.filter((y) => y >= baseline - 1.15 * size - 1 && y < baseline + 0.15 * size + 1);
  const middle = (x: number) => ((baseline - Math.ceil(size / 2)) * width + x) * 4;
  const ranges = Uint8Array.from({ length: width }, (_, x) =>
    core.reduce((range, y) => Math.max(range, colourDistance(data, middle(x), (y * width + x) * 4)), 0),
  );
  const tolerance = largest(ranges) / 6;
  const isPlain = (range: number) => range <= tolerance;
  if (ranges.filter(isPlain).length < MIN_PLAIN_COLUMNS * width) return undefined;

  // The median of three, since a plain column may have the faint edge of a letter.
  const colourOf = (x: number) => {
    const samples = [core[0], core.at(-1)].map((y = 0) => (y * width + x) * 4);
    return [...samples, middle(x)].sort(
      (a, b) => (data[a + 1] as number) - (data[b + 1] as number),
    )[1] as number;
  };
  let background = colourOf(ranges.findIndex(isPlain));
  return Array.from(ranges, (range, x) => {
    if (isPlain(range)) background = colourOf(x);
    return background;
  });
}

/** What reaches in from above or below in one colour is the page around a selection, or a part of the next line. */
function inkOf(
  { data, width, height, size, baseline }: Crop,
  rows: number[],
  backgrounds: number[],
): Uint8Array {
  const ink = new Uint8Array(width * height);
  for (const [x, background] of backgrounds.entries()) {
    const offsetOf = (y: number) => (y * width + x) * 4;
    const isSame = (a: number, b: number) => colourDistance(data, offsetOf(a), offsetOf(b)) <= SAME_COLOUR;
    let [first, last] = [0, height - 1];
    while (first < baseline - size && isSame(0, first)) first++;
    while (last >= baseline && isSame(height - 1, last)) last--;
    for (const y of rows)
      if (y >= first && y <= last) ink[y * width + x] = inkBetween(data, background, offsetOf(y));
  }
  return ink;
}

/** Weighted as brightness is, which JPEG keeps sharper than colour. */
function inkBetween(data: Buffer, a: number, b: number): number {
  const change = (channel: number) => Math.abs((data[a + channel] as number) - (data[b + channel] as number));
  return 0.3 * change(0) + 0.55 * change(1) + 0.15 * change(2);
}

/** Each column by the darkest ink near it, since a comment may be dim beside bright code. */
function stretchContrast(ink: Uint8Array, { width, size }: Crop): Buffer {
  const peaks = new Uint8Array(width);
  for (let at = 0; at < ink.length; at++)
    peaks[at % width] = Math.max(peaks[at % width] as number, ink[at] as number);
  const least = Math.max(1, largest(peaks) / 3);
  const grey = Buffer.alloc(ink.length);
  for (let x = 0; x < width; x++) {
    const full = Math.max(least, largest(peaks.subarray(Math.max(0, x - 2 * size), x + 2 * size)));
    for (let at = x; at < ink.length; at += width) grey[at] = 255 * (1 - (ink[at] as number) / full);
  }
  return grey;
}

function largest(values: Uint8Array): number {
  let most = 0;
  for (const value of values) if (value > most) most = value;
  return most;
}
