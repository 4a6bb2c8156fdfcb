// The cells of an Excel worksheet, as a table.

import { joinSeparately } from '../text/strings.ts';
import { formatTable, labelledValues, type Rows } from '../text/table.ts';
import type { PartText } from './document-text.ts';
import { walkXml } from './xml.ts';

export interface Workbook {
  strings: string[];
  /** For each cell style, whether it shows a number as a date or a time. */
  isDateStyle: boolean[];
  /** Day 0, in milliseconds. */
  epoch: number;
}

const DAY_MS = 86_400_000;
const MAX_COLUMN = 16_384;
/** The ids of the built-in date and time formats, with those of the Thai and East Asian editions. */
const BUILT_IN_DATE = /^(?:1[4-9]|2[0-27-9]|3[0-6]|4[57]|5[0-8]|7[1-9]|81)$/;

export function parseWorkbook(
  workbook: string,
  sharedStrings = '<sst/>',
  styles = '<styleSheet/>',
): Workbook {
  const epoch = /date1904="(?:1|true)"/.test(workbook) ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  return { strings: parseSharedStrings(sharedStrings), isDateStyle: parseDateStyles(styles), epoch };
}

function parseSharedStrings(xml: string): string[] {
  const strings: string[] = [];
  let isPronunciation = false;
  walkXml(xml, {
    open({ local }) {
      if (local === 'si') strings.push('');
      if (local === 'si' || local === 'rPh') isPronunciation = local === 'rPh';
    },
    text(text, { local }) {
      if (local === 't' && !isPronunciation) strings[strings.length - 1] += text;
    },
  });
  return strings;
}

function parseDateStyles(xml: string): boolean[] {
  const codes = new Map<string | undefined, string>();
  const isDate: boolean[] = [];
  let list = '';
  walkXml(xml, {
    open({ local, attributes: { numFmtId = '', formatCode = '' } }) {
      if (local.endsWith('Xfs')) list = local;
      if (local === 'numFmt') codes.set(numFmtId, formatCode.replace(/"[^"]*"|\[[^\]]*\]|\\.|General/gi, ''));
      if (local === 'xf' && list === 'cellXfs')
        isDate.push(BUILT_IN_DATE.test(numFmtId) || /[dyh]/i.test(codes.get(numFmtId) ?? ''));
    },
  });
  return isDate;
}

export function parseSheet(xml: string, workbook: Workbook): PartText {
  const rows: Rows = [];
  /** Formulas, headers, footers and the like. */
  const hidden = new Set<string>();
  let value = '';
  const attributes = walkXml(xml, {
    open({ local }) {
      if (local === 'row') rows.push([]);
    },
    text(text, { local }) {
      if (local === 'v' || local === 't') value += text;
      // A header's codes, such as &C for its middle, touch the words after them.
      else hidden.add(/Header|Footer/.test(local) ? text.replace(/&(?:"[^"]*"|\d+|[A-Z])/g, ' ') : text);
    },
    close({ local, attributes: { r: reference, t: type, s: style } }) {
      if (local !== 'c') return;
      const row = rows.at(-1) as Rows[number];
      if (value) row[reference ? columnOf(reference) : row.length] = formatCell(value, type, style, workbook);
      value = '';
    },
  });
  return {
    text: formatTable(rows),
    hidden: joinSeparately([labelledValues(rows), ...hidden, value, attributes]),
  };
}

function columnOf(reference: string): number {
  let column = 0;
  for (let index = 0; reference.charCodeAt(index) >= 65; index++)
    column = column * 26 + reference.charCodeAt(index) - 64;
  if (column < 1 || column > MAX_COLUMN) throw new RangeError('The cell is in no column');
  return column - 1;
}

function formatCell(
  value: string,
  type = 'n',
  style = '0',
  { strings, isDateStyle, epoch }: Workbook,
): string {
  if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
  if (type !== 'n') return unescapeCell(type === 's' ? (strings[Number(value)] ?? '') : value);
  const days = Number(value);
  if (!isDateStyle[Number(style)] || !(days >= 0 && days < 2_900_000))
    // Excel shows 15 digits, and writes 0.1 + 0.2 with 17.
    return value.length > 16 && value.includes('.') ? String(Number(days.toPrecision(15))) : value;
  const written = new Date(epoch + Math.round((days * DAY_MS) / 1000) * 1000).toISOString();
  const [date, time] = [written.slice(0, 10), written.slice(11, 19)];
  if (days < 1) return time;
  return Number.isInteger(days) ? date : `${date} ${time}`;
}

/** A character that XML cannot hold is written as _x000D_. */
function unescapeCell(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}
