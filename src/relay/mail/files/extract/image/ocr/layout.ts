// Puts the lines of a frame in order, as text. The scanner's rules need a label before its value, and a screen may have
// the value beside the label or below it, with another panel's text in between. So there is more than one order.

import type { ReadLine } from './read-frame.ts';
import { CONFIDENT } from './read-strip.ts';
import type { Box } from './shapes.ts';
import { stripLeft } from './strip.ts';

/** Words that stand together. */
export interface Cell extends Box {
  text: string;
  size: number;
  baseline: number;
}

/** In letter heights. */
const [MIN_SPACE, MIN_CELL_GAP, MAX_LINE_GAP, MAX_INDENT] = [0.25, 2.2, 3.5, 2.5];

export function toCells(lines: ReadLine[]): Cell[] {
  const cells = lines.flatMap((line) => {
    const { words, size, baseline } = line;
    const origin = stripLeft(line);
    const cells: Cell[] = [];
    for (const { text, gap, left, right, confidence } of words) {
      const last = cells.at(-1);
      if (last && gap < MIN_CELL_GAP) {
        last.text += gap < MIN_SPACE && confidence < CONFIDENT ? text : ` ${text}`;
        last.right = origin + right;
      } else
        cells.push({
          text,
          size,
          baseline,
          top: line.top,
          bottom: line.bottom,
          left: origin + left,
          right: origin + right,
        });
    }
    return cells;
  });
  return cells.sort((a, b) => a.baseline - b.baseline);
}

/** From left to right across the whole frame, and then down. */
export function inRows(cells: Cell[]): Cell[][] {
  const rows: Cell[][] = [];
  for (const cell of cells) {
    const row = rows.at(-1);
    if (row && isLevel(row[0] as Cell, cell)) row.push(cell);
    else rows.push([cell]);
  }
  return rows.map((row) => row.sort((a, b) => a.left - b.left));
}

/** Down each panel, bubble or column in turn. */
export function inColumns(cells: Cell[]): Cell[][] {
  const columns: Cell[][] = [];
  let open: Cell[][] = [];
  for (const cell of cells) {
    open = open.filter((column) => isCloseAbove(column.at(-1) as Cell, cell));
    let column = open.findLast(
      (above) => Math.abs((above.at(-1) as Cell).left - cell.left) <= MAX_INDENT * cell.size,
    );
    if (!column) {
      column = [];
      columns.push(column);
      open.push(column);
    }
    column.push(cell);
  }
  return columns;
}

function isCloseAbove(above: Cell, below: Cell): boolean {
  return below.top - above.bottom <= MAX_LINE_GAP * Math.max(above.size, below.size);
}

/** Whether the cells stand on one line, as a table's do. A sidebar's entry is seldom just level with the text beside it. */
export function isTableRow(row: Cell[]): boolean {
  return row.every((cell) => isLevel(row[0] as Cell, cell, 0.15));
}

function isLevel(a: Cell, b: Cell, tolerance = 0.7): boolean {
  return Math.abs(a.baseline - b.baseline) <= tolerance * Math.max(a.size, b.size);
}
