// Every object that is written in a PDF, found from its start to its end. The cross-reference table is not used,
// since it leaves out what was replaced or deleted.

import { constants } from 'node:zlib';
import { reasons } from '../messages.ts';
import type { Reader } from '../reader.ts';
import { unscannable } from '../unscannable.ts';
import { asList, type PdfDict, PdfParser, PdfRef, type PdfValue } from './syntax.ts';

export interface PdfObject {
  number: number;
  generation: number;
  /** Where it, or the object stream that holds it, starts in the file. */
  offset: number;
  isCompressed?: boolean;
  value: PdfValue | undefined;
  /** Its value, or an empty one if that is no dictionary. */
  dict: PdfDict;
  /** Still encoded. */
  stream?: Buffer;
}

const OBJECT_START = /(?<!\d)(\d{1,10})\s{1,8}(\d{1,5})\s{1,8}obj/g;
const NUMBER_OBJECT = /(?<!\d)(\d{1,10}) \d{1,5} obj\s{0,8}(\d{1,10})\s{0,8}endobj/g;
const STREAM_START = /\s*stream(?:\r\n|\n|\r)?/y;
const STREAM_END = /\s{0,8}endstream/y;

export class PdfObjects {
  /** In the file's order. A number may come more than once. */
  readonly all: PdfObject[] = [];
  /** What stands between the objects: tables, trailers, comments, and anything that was put before or after the file. */
  readonly gaps: { offset: number; text: string }[] = [];
  readonly #latest = new Map<number, PdfObject>();
  readonly #reader: Reader;

  constructor(reader: Reader, bytes: Buffer) {
    this.#reader = reader;
    const source = bytes.toString('latin1');
    const lengths = new Map(
      Array.from(source.matchAll(NUMBER_OBJECT), ([, id, n]) => [Number(id), Number(n)]),
    );
    const written: PdfObject[] = [];
    for (let position = 0; ; ) {
      OBJECT_START.lastIndex = position;
      const start = OBJECT_START.exec(source);
      this.gaps.push({ offset: position, text: source.slice(position, start?.index) });
      if (!start) break;
      const parser = new PdfParser(source, OBJECT_START.lastIndex);
      const object = toObject(Number(start[1]), Number(start[2]), start.index, parser.next());
      this.gaps.push(...parser.comments.map((text) => ({ offset: start.index, text })));
      position = parser.position;
      if (matchesAt(STREAM_START, source, position)) {
        const length = object.dict.get('Length');
        const [from, stated] = [
          STREAM_START.lastIndex,
          length instanceof PdfRef ? lengths.get(length.number) : length,
        ];
        const isRight =
          typeof stated === 'number' && stated >= 0 && matchesAt(STREAM_END, source, from + stated);
        position = isRight ? from + stated : source.indexOf('endstream', from);
        if (position < 0) throw unscannable(reasons.damaged);
        object.stream = bytes.subarray(from, position);
      }
      written.push(object);
    }
    if (
      written.some(({ dict }) => dict.has('Encrypt')) ||
      this.gaps.some(({ text }) => /\/Encrypt\b/.test(text))
    )
      throw unscannable(reasons.encrypted);
    for (const object of written.flatMap((outer) => [outer, ...this.#objectsIn(outer)])) {
      this.all.push(object);
      this.#latest.set(object.number, object);
    }
  }

  get latest(): Iterable<PdfObject> {
    return this.#latest.values();
  }

  /** The newest object that a reference names. */
  find(value: PdfValue | undefined): PdfObject | undefined {
    return value instanceof PdfRef ? this.#latest.get(value.number) : undefined;
  }

  resolve(value: PdfValue | undefined): PdfValue | undefined {
    return value instanceof PdfRef ? this.find(value)?.value : value;
  }

  /** The value under a path of keys. */
  get(from: PdfValue | undefined, ...keys: string[]): PdfValue | undefined {
    return keys.reduce<PdfValue | undefined>((value, key) => {
      const dict = this.resolve(value);
      return dict instanceof Map ? dict.get(key) : undefined;
    }, from);
  }

  filtersOf({ dict }: PdfObject): PdfValue[] {
    return asList(this.resolve(dict.get('Filter')));
  }

  /** A stream's data. A JPEG stays a JPEG. */
  decode(object: PdfObject): Buffer {
    return this.filtersOf(object).reduce<Buffer>((data, filter) => {
      if (data.length === 0 || filter === '/DCTDecode') return data;
      if (filter === '/ASCIIHexDecode') return Buffer.from(data.toString('latin1').replace(/\s/g, ''), 'hex');
      if (filter === '/ASCII85Decode') return decodeAscii85(data.toString('latin1'));
      if (filter !== '/FlateDecode') throw unscannable(reasons.compression);
      // Some writers leave out the checksum, or get it wrong, and viewers do not mind.
      return this.#reader.inflate(data.subarray(2), 'raw', { finishFlush: constants.Z_SYNC_FLUSH }).data;
    }, object.stream ?? Buffer.alloc(0));
  }

  #objectsIn(outer: PdfObject): PdfObject[] {
    if (outer.dict.get('Type') !== '/ObjStm') return [];
    const source = this.decode(outer).toString('latin1');
    const first = Number(outer.dict.get('First'));
    return Array.from(source.slice(0, first).matchAll(/(\d+)\s+(\d+)/g), ([, number, offset]) => ({
      ...toObject(Number(number), 0, outer.offset, new PdfParser(source, first + Number(offset)).next()),
      isCompressed: true,
    }));
  }
}

function toObject(
  number: number,
  generation: number,
  offset: number,
  value: PdfValue | undefined,
): PdfObject {
  return { number, generation, offset, value, dict: value instanceof Map ? value : new Map() };
}

function matchesAt(pattern: RegExp, text: string, position: number): boolean {
  pattern.lastIndex = position;
  return pattern.test(text);
}

function decodeAscii85(written: string): Buffer {
  const digits = written.replace(/^<~|~>[\s\S]*|\s/g, '').replaceAll('z', '!!!!!');
  const padded = digits.padEnd(Math.ceil(digits.length / 5) * 5, 'u');
  const data = Buffer.alloc((padded.length / 5) * 4);
  for (let at = 0; at < padded.length; at += 5) {
    const group = [0, 1, 2, 3, 4].reduce((sum, index) => sum * 85 + padded.charCodeAt(at + index) - 33, 0);
    data.writeUInt32BE(group >>> 0, (at / 5) * 4);
  }
  return data.subarray(0, data.length - (padded.length - digits.length));
}
