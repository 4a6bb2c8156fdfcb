// Secrets in a table, under or beside a heading that names them: Markdown, CSV, or cells pasted from a spreadsheet.

import type { RuleMatch, Span } from '../../finding.ts';
import { eachMatch, matchAt, matchesAt, skipMatch } from '../../text.ts';
import { classifyName, classifyValue, type NameMeaning } from '../values/names.ts';

const HEADING =
  /(?:pass(?:word|phrase)?|secret|token|key|pin|(?:รหัส(?:ผ่าน|ลับ|ไวไฟ)|พาสเวิร์ด|โทเ[คก]็?น|คีย์)[ก-๎A-Za-z -]{0,24})[*"` ]{0,24}(?:([|,;\t])|\r?\n)/gi;
/** Thai puts the noun first, and what it is for after it. */
const THAI_HEADINGS: [RegExp, string][] = [
  [/^[*"` ]*(?:รหัส(?:ผ่าน|ลับ|ไวไฟ| ?wi-?fi)|พาสเวิร์ด)/i, 'password'],
  [/^[*"` ]*(?:โทเ[คก]็?น|คีย์ ?(?:api|ลับ))/i, 'token'],
];
/** The column is about the secret: when it expires or was changed, where it is kept, or whether it is right. */
const THAI_ABOUT = /หมดอายุ|วันที่|เปลี่ยน|ล่าสุด|เก็บ|อยู่|ถูก|ผิด|ที่ใช้|คงเหลือ/;
const LINE_START = /(?<=(?:^|\n)([^\n]{0,400}))/y;
const CONTENT = /[^\s*"`](?:.*[^\s*"`])?/s;
const MAX_CELL = 400;
const BLANK_LINES = /(?:[ ]{0,80}\r?\n){0,8}/y;
/** For each divider, a cell. One in quotes may hold dividers and line breaks. */
const CELLS = Object.fromEntries(
  [...'|\t,;'].map((divider) => [
    divider,
    new RegExp(` ?"(?:[^"]|""){0,${MAX_CELL}}" ?(?![^${divider}\\r\\n])|[^${divider}\\r\\n]*`, 'y'),
  ]),
);

export function findColumns(text: string): RuleMatch[] {
  const hits: RuleMatch[] = [];
  eachMatch(HEADING, text, ({ index }) => {
    const lead = matchAt(LINE_START, text, index)?.[1];
    const start = index - (lead?.length ?? 0);
    const line = lineAt(text, start);
    const divider = /[|\t]/.exec(line)?.[0] ?? /[,;]/.exec(line)?.[0];
    const headings = divider && lead !== undefined ? line.split(divider, 64) : [];
    const meanings = headings.map(meaningOfHeading);
    if (divider === ',' || divider === ';') hits.push(...besideHeading(text, start, divider, meanings));
    if (!divider || !meanings.some(Boolean) || !areHeadings(headings)) return start + line.length;

    for (let position = start + line.length; ; ) {
      const cells = rowAt(text, skipMatch(BLANK_LINES, text, position), divider, headings.length);
      if (!cells) return position;
      hits.push(...secretsIn(text, cells, meanings));
      position = skipMatch(/\r?\n/y, text, (cells.at(-1) as Span).end);
    }
  });
  return hits;
}

/** A sheet of names and values, saved as CSV: `Password,Xy7...`. A space after the divider makes it a sentence. */
function besideHeading(
  text: string,
  start: number,
  divider: string,
  meanings: (NameMeaning | undefined)[],
): RuleMatch[] {
  const [meaning] = meanings;
  const heading = skipMatch(CELLS[divider] as RegExp, text, start);
  const value = { start: heading + 1, end: skipMatch(CELLS[divider] as RegExp, text, heading + 1) };
  if (!meaning?.certain || !/^(?=.*\d)[!-~]{4,400}$/.test(text.slice(value.start, value.end))) return [];
  // With more cells after it, the row may be a header, and the value a heading such as address1.
  const certain = matchesAt(/[,;]{0,64}(?:\r?\n|$)/y, text, value.end);
  return secretsIn(text, [value], [{ ...meaning, certain }]);
}

/** The cells of the row at `position`, if it has as many as the table. */
function rowAt(text: string, position: number, divider: string, count: number): Span[] | undefined {
  const cells: Span[] = [];
  for (let start = position; cells.length < count; ) {
    const end = skipMatch(CELLS[divider] as RegExp, text, start);
    cells.push({ start, end });
    if (text[end] !== divider) return cells.length === count ? cells : undefined;
    start = end + 1;
  }
  return undefined;
}

function lineAt(text: string, position: number): string {
  return text.slice(position, text.indexOf('\n', position) + 1 || text.length);
}

/** Tells a header row from a sentence, a list in code or a regex, which also contain dividers. */
function areHeadings(cells: string[]): boolean {
  const named = cells.filter((cell) => /[\p{L}#]/u.test(cell));
  return (
    named.length >= 2 &&
    !cells.some((cell) => /['=[{]|(?:\S+ ){5}/.test(cell)) &&
    !/^ +[^\s|]/.test(cells[0] ?? '')
  );
}

function meaningOfHeading(cell: string): NameMeaning | undefined {
  const heading = cell.trim();
  if (heading.length > 30 || /[=:(]/.test(heading)) return undefined;
  if (THAI_ABOUT.test(heading)) return undefined;
  const noun = THAI_HEADINGS.find(([pattern]) => pattern.test(heading))?.[1];
  return classifyName(noun ?? heading.replace('รหัสผ่าน', 'password'));
}

function secretsIn(text: string, cells: Span[], meanings: (NameMeaning | undefined)[]): RuleMatch[] {
  return cells.flatMap(({ start, end }, column) => {
    const meaning = meanings[column];
    const value = meaning && end - start <= MAX_CELL && CONTENT.exec(text.slice(start, end));
    const kind = value && classifyValue(meaning, value[0], false);
    return kind ? { kind, start: start + value.index, end: start + value.index + value[0].length } : [];
  });
}
