// Tables as text. The scanner finds a secret under its column's heading; one beside its label needs a form of its own.

import { joinSeparately } from './strings.ts';

/** A row may have holes. */
export type Rows = (string | undefined)[][];

/** The scanner reads no more headings than this. */
const MAX_HEADINGS = 64;

const LABEL = /pass|pwd?\b|secret|token|key|\bpin\b|cred|code|cv[vc]|รหัส|พาส|คีย|โทเ/i;
const MAX_LABEL_LENGTH = 60;

/** A cell of plain words or a date is the next heading or a remark, and not a value. */
const NO_VALUE = /^[\p{L}\p{M}\s.,/()'-]*$|^\d{4}-\d\d-\d\d/u;
const MIXED_CASE = /^\S*[a-z][A-Z]\S*[a-z][A-Z]\S*$/;

/** Separated by tabs, without empty rows and columns. */
export function formatTable(rows: Rows): string {
  const columns = usedColumns(rows);
  const quote = (cell = '') => (/[\t\n]/.test(cell) ? `"${cell}"` : cell);
  return rows
    .filter((row) => row.some(Boolean))
    .map((row) => {
      const line = columns.map((column) => quote(row[column])).join('\t');
      return columns.length > MAX_HEADINGS ? line.trimEnd() : line;
    })
    .join('\n');
}

/** Each cell that may be a label, written before the cell that may be its value. */
export function labelledValues(rows: Rows): string {
  const { length: width } = usedColumns(rows);
  const headings = new Map<number, string>();
  const pairs: string[] = [];
  for (const row of rows) {
    let before: string | undefined;
    const isAlone = row.filter(Boolean).length === 1;
    row.forEach((cell, column) => {
      if (!cell) return;
      const label = before ?? headings.get(column);
      if (label && (!NO_VALUE.test(cell) || MIXED_CASE.test(cell))) pairs.push(`${label}: ${cell}`);
      before = cell.length <= MAX_LABEL_LENGTH && LABEL.test(cell) ? cell.replace(/[\s:=]+$/, '') : undefined;
      // The scanner knows no heading that is alone in its row, or in a table this wide.
      if (before && (isAlone || width > MAX_HEADINGS)) headings.set(column, before);
      else if (width > 1 && width <= MAX_HEADINGS) headings.delete(column);
    });
  }
  return joinSeparately(pairs);
}

function usedColumns(rows: Rows): number[] {
  const used = new Set<number>();
  for (const row of rows) for (const column in row) if (row[column]) used.add(Number(column));
  return [...used].sort((a, b) => a - b);
}
