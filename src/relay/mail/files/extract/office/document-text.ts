// The text of any XML part of a Word, PowerPoint or OpenDocument file. A word may be split across runs, so a
// paragraph's runs are joined. With tracked changes a paragraph has two readings: as it is, and as it was.

import { joinSeparately } from '../text/strings.ts';
import { formatTable, labelledValues, type Rows } from '../text/table.ts';
import { attribute, walkXml, type XmlElement } from './xml.ts';

export interface PartText {
  /** In reading order. */
  text: string;
  /** All else that is written in the part. */
  hidden: string;
}

interface Paragraph {
  now: string;
  before: string;
  /** Field codes, such as a link's target. */
  codes: string;
  /** In OpenDocument and SVG all text in a paragraph is content. In Office's formats only that of `t` elements is. */
  isMixed: boolean;
}

const PARAGRAPHS = new Set(['p', 'h', 'si', 'text']);
const CELLS = new Set(['tc', 'table-cell', 'covered-table-cell']);
const ROWS = new Set(['tr', 'table-row']);
const TABLES = new Set(['tbl', 'table']);
const INSERTIONS = new Set(['ins', 'moveTo']);
/** Their paragraphs are a copy for old programs, or have been deleted. */
const UNSHOWN = new Set(['Fallback', 'changed-region']);
const CHARACTERS: Record<string, string> = {
  br: '\n',
  cr: '\n',
  'line-break': '\n',
  tab: '\t',
  s: ' ',
  noBreakHyphen: '-',
};

/** An empty cell may be repeated to the sheet's edge. */
const MAX_REPEATS = 256;

export function parseDocument(xml: string): PartText {
  const visitor = new DocumentVisitor();
  const attributes = walkXml(xml, visitor);
  return {
    text: visitor.blocks[0]?.join('\n') ?? '',
    hidden: joinSeparately([...visitor.hidden, ...visitor.apart.values(), attributes]),
  };
}

class DocumentVisitor {
  /** The lines of the document, and of each cell or unshown element that is open. */
  readonly blocks: string[][] = [[]];
  readonly hidden = new Set<string>();
  /** Unshown text, by id. OpenDocument marks by that id where deleted text stood, and it is then read there. */
  readonly apart = new Map<string | undefined, string>();
  readonly #path: XmlElement[] = [];
  readonly #paragraphs: Paragraph[] = [];
  readonly #tables: Rows[] = [];
  #slides = 0;

  open(element: XmlElement): void {
    const { local, name } = element;
    const paragraph = this.#paragraphs.at(-1);
    if (PARAGRAPHS.has(local))
      this.#paragraphs.push({
        now: '',
        before: '',
        codes: '',
        isMixed: name.startsWith('text:') || local === 'text',
      });
    else if (CELLS.has(local) || UNSHOWN.has(local)) this.blocks.push([]);
    else if (ROWS.has(local)) this.#tables.at(-1)?.push([]);
    else if (TABLES.has(local)) this.#tables.push([]);
    else if (Object.hasOwn(CHARACTERS, local) && !/^tab(?:s|Lst)$/.test(this.#path.at(-1)?.local ?? ''))
      this.#append(CHARACTERS[local] as string);
    else if (name === 'text:change' && paragraph) {
      const id = attribute(element, 'change-id');
      paragraph.before += this.apart.get(id) ?? '';
      this.apart.delete(id);
    }

    if (name === 'draw:page') this.#addLine(`\n## slide ${++this.#slides}\n`);
    if (name === 'table:table' && this.#path.at(-1)?.local === 'spreadsheet')
      this.#addLine(`\n## sheet ${attribute(element, 'name')}\n`);
    this.#path.push(element);
  }

  text(text: string, { local, name }: XmlElement): void {
    const paragraph = this.#paragraphs.at(-1);
    const isAboutText = /^(?:dc|meta|svg|config):|binary-data/.test(name);
    if (paragraph && local === 'delText') paragraph.before += text;
    else if (paragraph && /[iI]nstrText$/.test(local)) paragraph.codes += text;
    else if (paragraph && (local === 't' || (paragraph.isMixed && !isAboutText))) this.#append(text);
    else if (/\S/.test(text)) this.#addValue(text);
  }

  close(element: XmlElement): void {
    const { local } = element;
    this.#path.pop();
    if (PARAGRAPHS.has(local)) {
      const { now, before, codes } = this.#paragraphs.pop() as Paragraph;
      if (/\S/.test(now)) this.#addLine(now);
      if (before !== now) this.hidden.add(before);
      this.hidden.add(codes);
    } else if (CELLS.has(local)) {
      const cell = this.#closeBlock();
      const row = this.#tables.at(-1)?.at(-1);
      const repeats = Math.min(Number(attribute(element, 'number-columns-repeated')) || 1, MAX_REPEATS);
      if (!row) this.hidden.add(cell);
      else if (cell) row.push(...Array(repeats).fill(cell));
      else row.length += repeats;
    } else if (TABLES.has(local)) {
      const rows = this.#tables.pop() as Rows;
      this.#addLine(`${formatTable(rows)}\n`);
      this.hidden.add(labelledValues(rows));
    } else if (UNSHOWN.has(local)) {
      const text = this.#closeBlock();
      this.apart.set(attribute(element, 'id') ?? text, text);
    }
  }

  #append(text: string): void {
    const paragraph = this.#paragraphs.at(-1);
    if (!paragraph) return;
    const change = this.#path.findLast(({ local }) => INSERTIONS.has(local) || local === 'moveFrom')?.local;
    if (change !== 'moveFrom') paragraph.now += text;
    if (!change || change === 'moveFrom') paragraph.before += text;
  }

  #addLine(line: string): void {
    this.blocks.at(-1)?.push(line);
  }

  #closeBlock(): string {
    return (this.blocks.pop() as string[]).join('\n').trim();
  }

  /** A property or a setting. Its name is its element's, or stands in an attribute of that or of its parent. */
  #addValue(text: string): void {
    const [parent, own] = [this.#path.at(-2), this.#path.at(-1) as XmlElement];
    const name = attribute(own, 'name') ?? (parent && attribute(parent, 'name')) ?? own.local;
    this.hidden.add(/pass|pwd|secret|token|api.?key|pin$|รหัส/i.test(name) ? `${name}: ${text}` : text);
  }
}
