// PDF's syntax (ISO 32000, 7.2 and 7.3). PDF.js shows only what a viewer would; this reads what else is in the file.

/** A name keeps its slash, which tells it from a keyword. A string is a Buffer. */
export type PdfValue = number | string | Buffer | PdfRef | PdfValue[] | PdfDict;
export type PdfDict = Map<string, PdfValue>;

export class PdfRef {
  readonly number: number;

  constructor(number: number) {
    this.number = number;
  }
}

const TOKEN =
  /[\0\s]*(?:(%[^\r\n]*)|(\d{1,10})\s+\d{1,5}\s+R\b|(<<|>>|[[\](])|<([^<>]*)>|(\/?[^\0\s()<>[\]{}/%]+|[\s\S]))/y;
const STRING_PIECE = /[^\\()]+|\\(?:[0-7]{1,3}|\r\n|[\s\S])|[()]/y;
const ESCAPES: Record<string, string> = {
  n: '\n',
  r: '\r',
  t: '\t',
  b: '\b',
  f: '\f',
  '\n': '',
  '\r': '',
  '\r\n': '',
};
const INLINE_IMAGE_END = /\sEI(?=\s|$)/g;

export class PdfParser {
  readonly #source: string;
  readonly comments: string[] = [];
  position: number;

  /** `source` has a character for each byte. */
  constructor(source: string, position = 0) {
    this.#source = source;
    this.position = position;
  }

  /** The next value or keyword. Undefined at the end. */
  next(): PdfValue | undefined {
    for (;;) {
      TOKEN.lastIndex = this.position;
      const match = TOKEN.exec(this.#source);
      if (!match) return undefined;
      this.position = TOKEN.lastIndex;
      const [, comment, reference, bracket, hex, word = ''] = match;
      if (comment) this.comments.push(comment);
      else if (reference) return new PdfRef(Number(reference));
      else if (bracket) return this.#bracketed(bracket);
      else if (hex !== undefined) return Buffer.from(`${hex.replace(/\s/g, '')}0`, 'hex');
      else return /^[+-]?[\d.]+$/.test(word) ? Number(word) : word;
    }
  }

  /** The operators of a content stream. */
  *operations(): Generator<[operator: string, operands: PdfValue[]]> {
    let operands: PdfValue[] = [];
    for (let value = this.next(); value !== undefined; value = this.next()) {
      if (typeof value !== 'string' || value.startsWith('/')) {
        operands.push(value);
        continue;
      }
      yield [value, operands];
      operands = [];
      if (value !== 'ID') continue;
      INLINE_IMAGE_END.lastIndex = this.position;
      this.position = INLINE_IMAGE_END.exec(this.#source)?.index ?? this.#source.length;
    }
  }

  #bracketed(bracket: string): PdfValue {
    if (bracket === '(') return this.#string();
    if (bracket === '[') return this.#until(']');
    if (bracket !== '<<') return bracket;
    const items = this.#until('>>');
    const dict: PdfDict = new Map();
    for (let index = 0; index + 1 < items.length; index += 2)
      dict.set(decodeName(String(items[index])), items[index + 1] as PdfValue);
    return dict;
  }

  #until(closing: string): PdfValue[] {
    const items: PdfValue[] = [];
    for (let item = this.next(); item !== undefined && item !== closing; item = this.next()) items.push(item);
    return items;
  }

  #string(): Buffer {
    let text = '';
    for (let depth = 1; ; ) {
      STRING_PIECE.lastIndex = this.position;
      const piece = STRING_PIECE.exec(this.#source)?.[0] ?? '';
      this.position += piece.length;
      if (piece === '(') depth++;
      if (piece === '' || (piece === ')' && --depth === 0)) return Buffer.from(text, 'latin1');
      text += piece.startsWith('\\') ? unescapeCharacter(piece.slice(1)) : piece;
    }
  }
}

function unescapeCharacter(written: string): string {
  return /^[0-7]/.test(written)
    ? String.fromCharCode(Number.parseInt(written, 8))
    : (ESCAPES[written] ?? written);
}

/** Without its slash. */
export function decodeName(name: string): string {
  const bytes = name
    .slice(1)
    .replace(/#([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  return /[^ -~]/.test(bytes) ? Buffer.from(bytes, 'latin1').toString() : bytes;
}

export function decodeString(string: Buffer): string {
  if (string[0] === 0xfe && string[1] === 0xff) return new TextDecoder('utf-16be').decode(string);
  if (string[0] === 0xff && string[1] === 0xfe) return new TextDecoder('utf-16le').decode(string);
  return new TextDecoder().decode(string);
}

export function asList(value: PdfValue | undefined): PdfValue[] {
  if (value === undefined) return [];
  return Array.isArray(value) ? value : [value];
}
