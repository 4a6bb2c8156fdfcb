// Finds the shapes that could be letters: connected areas where the colour changes from left to right. That works for
// any colours of text and background, and horizontal rules, underlines and the tops of boxes do not show in it.

import type { Frame } from '../decode.ts';

/** `right` and `bottom` are exclusive. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The least change in a colour channel, over two pixels, that is an edge. JPEG's ringing stays below it. */
const MIN_EDGE = 36;

interface Shape extends Box {
  mergedInto: Shape | undefined;
  /** Where its first and its last row start. */
  topX: number;
  bottomX: number;
  /** The rows between those in which it is only a straight line. */
  bodyTop: number;
  bodyBottom: number;
}

interface Run {
  left: number;
  right: number;
  shape: Shape;
}

export function heightOf({ top, bottom }: Box): number {
  return bottom - top;
}

export function findShapes(frame: Frame): Box[] {
  const shapes: Shape[] = [];
  let above: Run[] = [];
  for (let y = 0; y < frame.height; y++) {
    const runs: Run[] = [];
    let first = 0;
    eachEdgeRun(frame, y, (left, right) => {
      const row = shapeOfRun(left, right, y);
      let shape = row;
      while (first < above.length && (above[first] as Run).right < left) first++;
      for (let index = first; index < above.length && (above[index] as Run).left <= right; index++) {
        const run = above[index] as Run;
        const isStraight = Math.abs(run.left - left) + Math.abs(run.right - right) <= 1 && right - left <= 4;
        shape = merge(rootOf(run.shape), shape);
        if (!isStraight) [shape.bodyTop, shape.bodyBottom] = [Math.min(shape.bodyTop, y - 1), y];
      }
      if (shape === row) shapes.push(row);
      runs.push({ left, right, shape });
    });
    above = runs;
  }
  return shapes.filter(({ mergedInto }) => !mergedInto).map(withoutBorder);
}

function shapeOfRun(left: number, right: number, y: number): Shape {
  return {
    left,
    top: y,
    right,
    bottom: y + 1,
    mergedInto: undefined,
    topX: left,
    bottomX: left,
    bodyTop: 2 ** 30 - 1,
    bodyBottom: 0,
  };
}

function merge(shape: Shape, other: Shape): Shape {
  if (other === shape) return shape;
  other.mergedInto = shape;
  if (other.top < shape.top) shape.topX = other.topX;
  if (other.bottom > shape.bottom) shape.bottomX = other.bottomX;
  shape.bodyTop = Math.min(shape.bodyTop, other.bodyTop);
  shape.bodyBottom = Math.max(shape.bodyBottom, other.bodyBottom);
  extend(shape, other);
  return shape;
}

/** The side of a selection or a table's cell may touch a letter. It then sticks out both above and below. */
function withoutBorder({ left, top, right, bottom, topX, bottomX, bodyTop, bodyBottom }: Shape): Box {
  const isAtSide = (x: number) => x <= left + 1 || x >= right - 4;
  const hasBody = bodyBottom - bodyTop >= 5 && right - left >= 6;
  const hasBorder =
    hasBody && bodyTop - top >= 2 && bottom - bodyBottom >= 2 && isAtSide(topX) && isAtSide(bottomX);
  return hasBorder ? { left, top: bodyTop, right, bottom: bodyBottom } : { left, top, right, bottom };
}

function eachEdgeRun({ data, width }: Frame, y: number, visit: (left: number, right: number) => void): void {
  let [start, end] = [-1, -1];
  for (let x = 1, at = y * width * 4; x < width - 1; x++, at += 4) {
    if (colourDistance(data, at, at + 8) < MIN_EDGE) continue;
    // The middle of a thin stroke has the same colour on both sides, so a gap of one pixel is bridged.
    if (start >= 0 && x > end + 1) {
      visit(start, end);
      start = -1;
    }
    if (start < 0) start = x;
    end = x + 1;
  }
  if (start >= 0) visit(start, end);
}

/** The largest difference in red, green or blue between the pixels at two offsets. */
export function colourDistance(data: Buffer, a: number, b: number): number {
  return Math.max(
    Math.abs((data[a] as number) - (data[b] as number)),
    Math.abs((data[a + 1] as number) - (data[b + 1] as number)),
    Math.abs((data[a + 2] as number) - (data[b + 2] as number)),
  );
}

function rootOf(shape: Shape): Shape {
  let root = shape;
  while (root.mergedInto) root = root.mergedInto;
  if (root !== shape) shape.mergedInto = root;
  return root;
}

export function extend(box: Box, other: Box): void {
  box.left = Math.min(box.left, other.left);
  box.top = Math.min(box.top, other.top);
  box.right = Math.max(box.right, other.right);
  box.bottom = Math.max(box.bottom, other.bottom);
}
