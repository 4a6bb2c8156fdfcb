// A photograph of a page or a screen is tilted as a whole. A line follows a tilt of only a few degrees by itself.

import { median, sum } from './lines.ts';
import { type Box, heightOf } from './shapes.ts';

const DEGREES = Array.from({ length: 81 }, (_, step) => step / 2 - 20).filter(
  (degrees) => Math.abs(degrees) > 1,
);
const MIN_LETTERS = 20;

/** The clockwise angle at which the letters line up clearly better than level, or 0. */
export function tiltOf(shapes: Box[]): number {
  const letters = shapes.filter((shape) => heightOf(shape) >= 6);
  if (letters.length < MIN_LETTERS) return 0;
  const rowHeight = median(letters.map(heightOf)) / 3;
  const alignmentAt = (degrees: number) => {
    const slope = Math.tan((degrees * Math.PI) / 180);
    const rows = new Map<number, number>();
    for (const { left, bottom } of letters) {
      const row = Math.round((bottom - slope * left) / rowHeight);
      rows.set(row, (rows.get(row) ?? 0) + 1);
    }
    return sum([...rows.values()].map((count) => count ** 2));
  };
  const alignments = DEGREES.map(alignmentAt);
  const best = Math.max(...alignments);
  return best > 1.5 * alignmentAt(0) ? (DEGREES[alignments.indexOf(best)] as number) : 0;
}
