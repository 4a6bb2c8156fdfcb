// The drawings that office programs embed: EMF and WMF ([MS-EMF], [MS-WMF]), and LibreOffice's SVM.

import { reasons } from '../messages.ts';
import type { Reader } from '../reader.ts';
import { decodeText } from '../text/decode.ts';
import { findStrings } from '../text/strings.ts';
import { unscannable } from '../unscannable.ts';

/** A record that draws text. Programs write a line as several, even one for each letter. */
interface TextRun {
  y: number;
  text: string;
}

interface Drawing {
  runs: TextRun[];
  bitmaps: [header: Buffer, pixels?: Buffer][];
  /** The records that are neither. */
  rest: Buffer[];
}

const EMR = { EOF: 14, EXTTEXTOUTA: 83, EXTTEXTOUTW: 84 };
const ETO_GLYPH_INDEX = 0x10;
/** For each EMF record that has a bitmap, where the offsets and sizes of its header and pixels stand. */
const EMF_BITMAPS: Record<number, number> = {
  76: 84,
  77: 84,
  78: 84,
  79: 96,
  80: 48,
  81: 48,
  114: 84,
  116: 84,
};

const META = { EOF: 0, TEXTOUT: 0x521, EXTTEXTOUT: 0xa32 };
const ETO_HAS_RECTANGLE = 0x6;
/** For each WMF record that has a bitmap, where it starts. */
const WMF_BITMAPS: Record<number, number> = { 2368: 22, 2881: 26, 3379: 24, 3907: 28 };

/** Whole files in comment records, as EMF+ keeps pictures and Office for Mac a PDF. Each with what it ends in. */
const INNER_FILES: [start: string, end: string][] = [
  ['\x89PNG\r\n', 'IEND\xaeB`\x82'],
  ['\xff\xd8\xff\xe0', '\xff\xd9'],
  ['\xff\xd8\xff\xe1', '\xff\xd9'],
  ['%PDF-', '%%EOF'],
];

export async function readMetafile(reader: Reader, bytes: Buffer): Promise<void> {
  const isSvm = bytes.toString('latin1', 0, 6) === 'VCLMTF';
  const parse = bytes.toString('latin1', 41, 44) === 'EMF' ? parseEmf : parseWmf;
  const { runs, bitmaps, rest } = isSvm ? parseSvm(bytes) : await parse(bytes);
  const joinRuns = (gap: string) =>
    runs.map(({ y, text }, index) => (y === runs[index - 1]?.y ? gap : '\n') + text).join('');
  reader.show(joinRuns(' ').trim());
  reader.hide(joinRuns(''));
  reader.hide(findStrings(Buffer.concat(rest)));
  for (const file of rest.flatMap(innerFiles)) await reader.readFile(file);
  for (const [header, pixels] of bitmaps) await (await import('./bitmap.ts')).readDib(reader, header, pixels);
}

function innerFiles(record: Buffer): Buffer[] {
  const files: Buffer[] = [];
  for (const [opening, closing] of INNER_FILES) {
    for (let start = record.indexOf(opening, 0, 'latin1'); start >= 0; ) {
      // A JPEG's thumbnail and a PDF's revisions have endings of their own.
      const end = opening.includes('PNG')
        ? record.indexOf(closing, start, 'latin1')
        : record.lastIndexOf(closing, -1, 'latin1');
      if (end < start) throw unscannable(reasons.unreadablePicture);
      files.push(record.subarray(start, end + closing.length));
      start = record.indexOf(opening, end, 'latin1');
    }
  }
  return files;
}

async function parseEmf(bytes: Buffer): Promise<Drawing> {
  const drawing: Drawing = { runs: [], bitmaps: [], rest: [] };
  for (let position = 0; ; ) {
    const [kind, size] = [bytes.readUInt32LE(position), bytes.readUInt32LE(position + 4)];
    if (size < 8) throw unscannable(reasons.damaged);
    if (kind === EMR.EOF) return { ...drawing, rest: [...drawing.rest, bytes.subarray(position)] };
    const record = bytes.subarray(position, position + size);
    const field = (at: number) => record.readUInt32LE(at);
    const slice = (start: number, length: number) => record.subarray(start, start + length);
    const bitmap = EMF_BITMAPS[kind];
    if (kind === EMR.EXTTEXTOUTW || kind === EMR.EXTTEXTOUTA) {
      if (field(52) & ETO_GLYPH_INDEX) throw unscannable(reasons.unreadableText);
      const isWide = kind === EMR.EXTTEXTOUTW;
      const written = slice(field(48), field(44) * (isWide ? 2 : 1));
      drawing.runs.push({
        y: field(40),
        text: isWide ? written.toString('utf16le') : await decodeText(written),
      });
    } else if (bitmap && size > bitmap + 16 && field(bitmap + 4) > 0)
      drawing.bitmaps.push([
        slice(field(bitmap), field(bitmap + 4)),
        slice(field(bitmap + 8), field(bitmap + 12)),
      ]);
    else drawing.rest.push(record);
    position += size;
  }
}

async function parseWmf(bytes: Buffer): Promise<Drawing> {
  const drawing: Drawing = { runs: [], bitmaps: [], rest: [] };
  const isPlaceable = bytes[0] === 0xd7;
  for (let position = isPlaceable ? 40 : 18; ; ) {
    const [size, kind] = [2 * bytes.readUInt32LE(position), bytes.readUInt16LE(position + 4)];
    if (size < 6) throw unscannable(reasons.damaged);
    if (kind === META.EOF) return { ...drawing, rest: [...drawing.rest, bytes.subarray(position)] };
    const record = bytes.subarray(position, position + size);
    const field = (at: number) => record.readUInt16LE(at);
    const textAt = (start: number, length: number) => decodeText(record.subarray(start, start + length));
    const bitmap = WMF_BITMAPS[kind];
    if (kind === META.TEXTOUT) drawing.runs.push({ y: field(size - 4), text: await textAt(8, field(6)) });
    else if (kind === META.EXTTEXTOUT)
      drawing.runs.push({
        y: field(6),
        text: await textAt(field(12) & ETO_HAS_RECTANGLE ? 22 : 14, field(10)),
      });
    else if (bitmap && size > bitmap + 40) drawing.bitmaps.push([record.subarray(bitmap)]);
    // Comments that start so hold a copy of the drawing as EMF, cut into pieces.
    else if (record.toString('latin1', 10, 14) !== 'WMFC') drawing.rest.push(record);
    position += size;
  }
}

/** SVM writes its text as it is, and its bitmaps as BMP files. */
function parseSvm(bytes: Buffer): Drawing {
  const headers = bytes.toString('latin1').matchAll(/BM.{4}\0{4}.{4}(?=[(|]\0{3}.{8}\cA\0)/gs);
  const bitmaps = Array.from(headers, ({ index }): [Buffer] => [bytes.subarray(index + 14)]);
  return { runs: [], bitmaps, rest: [bytes] };
}
