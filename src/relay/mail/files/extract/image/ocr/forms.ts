// The texts that are made of a frame's lines: one to show, and others in which the scanner can find what OCR or the
// layout has broken up.

import { TOKEN_FORMATS } from '../../../../../../scan/secrets/tokens/formats.ts';
import { isMostlyWords } from '../../../../../../scan/secrets/values/shapes.ts';
import { type Cell, inColumns, inRows, isTableRow, toCells } from './layout.ts';
import type { ReadLine } from './read-frame.ts';

export interface FrameText {
  text: string;
  forms: string[];
}

export function toText(lines: ReadLine[]): FrameText {
  const cells = toCells(lines);
  const cautious = toCells(lines.map((line) => ({ ...line, words: line.cautious })));
  const text = inRows(cells)
    .map((row) => row.map((cell) => cell.text).join(isTableRow(row) ? '\t' : '  '))
    .join('\n');
  return { text, forms: [cells, cautious].flatMap(repairedForms).map(repairTokens) };
}

function repairedForms(cells: Cell[]): string[] {
  const repaired = (group: Cell[]) => group.map(({ text }) => repair(text));
  const [rows, columns] = [inRows(cells).map(repaired), inColumns(cells).map(repaired)];
  return [
    rows.map((row) => row.join(' ')).join('\n'),
    columns.map((column) => column.join('\n')).join('\n\n'),
    columns.map(unwrap).join('\n\n'),
    [...rows, ...columns].flatMap(labelledValues).join('\n\n'),
  ];
}

/** Joins the lines over which a token or a URL runs. */
function unwrap(lines: string[]): string {
  return lines.reduce((text, line) => {
    const [last = '', next = ''] = [/\S*$/.exec(text.slice(-200))?.[0], /^\S*/.exec(line)?.[0]];
    const continues = last.includes('://')
      ? next.includes('@') || isFragment(next)
      : isFragment(next) && (/\w[-_]$/.test(last) || isFragment(last));
    return text + (continues ? '' : '\n') + line;
  });
}

/** A form has no colon between a label and its field. */
function labelledValues(texts: string[]): string[] {
  return texts.flatMap((value, index) => {
    const label = texts[index - 1] ?? '';
    return /^[\p{L}\p{M} ]{3,32}$/u.test(label) && /^(?=.*\d)[!-~]{6,}$/.test(value)
      ? `${label}: ${value}`
      : [];
  });
}

/** What Tesseract reads for characters that are common in code and tokens, and rare in the prose that it learned from. */
const MISREAD: Record<string, string> = {
  '‘': "'",
  '’': "'",
  '“': '"',
  '”': '"',
  '—': '-',
  '©': '0',
  '®': '0',
  é: 'e',
  '¢': 'c',
  '€': 'e',
  '£': 'f',
  '¥': 'Y',
  '§': 'S',
};

function repair(text: string): string {
  const plain = text.replace(/[^ -~ก-๛]/g, (character) => MISREAD[character] ?? character);
  return closeSpaces(plain.replace(/\b([a-z]{3,12}) ?: ?\/ ?\/ ?/g, '$1://'));
}

/** A provider's prefix whose underscores were read as spaces, or the last not at all. Two letters alone may begin any random run. */
const PREFIXES = TOKEN_FORMATS.map(([, , start]) => start).filter((start) => start.endsWith('_'));
const BARE_PREFIX = new RegExp(
  `\\b(${PREFIXES.map((start) => start.slice(0, -1).replaceAll('_', '[_ ]')).join('|')})(?: |(?<=\\w{3}))(?=[A-Za-z\\d]{20})`,
  'g',
);

/** Punctuation amid a long random run is a misread letter or digit. The @ before a host's name is not. */
function repairTokens(text: string): string {
  const repairRun = (run: string) =>
    run
      .replace(/@(?![a-z-]+$)/g, '0')
      .replace(/[|\]](?=\w)/g, 'l')
      .replace(/[)}](?=\w)/g, 'J');
  return text
    .replace(/[\w@|\])}-]{20,}/g, (run) => (isMostlyWords(run) ? run : repairRun(run)))
    .replace(BARE_PREFIX, (_, prefix) => `${prefix.replaceAll(' ', '_')}_`);
}

/** Closes the spaces within a URL, and those between two parts that are not words. */
function closeSpaces(text: string): string {
  return text.split(' ').reduce((closed, next) => {
    const last = closed.slice(closed.lastIndexOf(' ') + 1);
    const isInUrl = last.includes('://') && (/[.:@/]$/.test(last) || /^[.:@/]|@/.test(next));
    const isInToken =
      isFragment(next) && (/\d{8}:$/.test(last) || isFragment(/[^=:"']*$/.exec(last)?.[0] ?? ''));
    return closed + (isInUrl || isInToken || /_$/.test(last) || /^_/.test(next) ? '' : ' ') + next;
  });
}

function isFragment(text: string): boolean {
  return (
    /^[!-~]{2,}$/.test(text) && /[A-Za-z]/.test(text) && !/^[a-z]{2}$/.test(text) && !isMostlyWords(text)
  );
}
