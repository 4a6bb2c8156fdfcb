// The text and the files that an image carries outside its pixels.

import { isUtf8 } from 'node:buffer';
import { parseAvif } from './containers/avif.ts';
import type { Container } from './containers/container.ts';
import { parseGif } from './containers/gif.ts';
import { parseJpeg } from './containers/jpeg.ts';
import { parsePng } from './containers/png.ts';
import { parseTiff } from './containers/tiff.ts';
import { parseWebp } from './containers/webp.ts';
import { type ImageFormat, refuseAsDamaged } from './decode.ts';

const PARSERS = {
  png: parsePng,
  jpeg: parseJpeg,
  gif: parseGif,
  webp: parseWebp,
  tiff: parseTiff,
  avif: parseAvif,
};

const TIS_620 = new TextDecoder('windows-874');

// These match bytes, as Latin-1. The UTF-16 patterns take ASCII and Thai.
const BYTE_STRING = /[\t\n\r -~\x80-\xfe]{6,}/g;
// biome-ignore-start lint/suspicious/noControlCharactersInRegex: they are bytes of UTF-16 and of signatures
const UTF16LE_STRING = /(?:[\t\n\r -~]\0|[\x01-\x5b]\x0e){6,}/g;
const UTF16BE_STRING = /(?:\0[\t\n\r -~]|\x0e[\x01-\x5b]){6,}/g;
/** The start of a JPEG, PNG, zip, gzip, PDF, 7z, RAR or MP4 file. */
const FILE_SIGNATURE =
  /\xff\xd8\xff[\xdb\xe0-\xef]|\x89PNG\r\n|PK\x03\x04|\x1f\x8b\x08[\0\x08]|%PDF-|7z\xbc\xaf|Rar!\x1a|\0\0\0[\s\S]ftyp/;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: see above

const JPEG_START = Buffer.from([0xff, 0xd8, 0xff]);

export interface Metadata {
  text: string;
  /** An editor that crops a photograph may keep the thumbnail of the whole. */
  thumbnails: Buffer[];
  embedded: Buffer[];
}

export function readMetadata(file: Buffer, format: ImageFormat): Metadata {
  const { metadata, end } = parse(file, format);
  const trailer = file.subarray(end);
  return {
    text: [...metadata, trailer].flatMap(stringsIn).join('\n\n'),
    thumbnails: metadata.flatMap((block) =>
      block.includes(JPEG_START) ? [block.subarray(block.indexOf(JPEG_START))] : [],
    ),
    embedded: filesIn(trailer, format),
  };
}

function filesIn(trailer: Buffer, format: ImageFormat): Buffer[] {
  if (trailer.every((byte) => byte === 0)) return [];
  if (format !== 'jpeg' && format !== 'tiff') return [trailer];
  // Cameras append records of their own to these, in formats that they do not publish.
  const start = trailer.toString('latin1').search(FILE_SIGNATURE);
  return start < 0 ? [] : [trailer.subarray(start)];
}

function parse(file: Buffer, format: ImageFormat): Container {
  try {
    return PARSERS[format](file);
  } catch (error) {
    refuseAsDamaged(error);
  }
}

/** Like strings(1). EXIF and IPTC do not reliably name their encoding, and Windows writes UTF-16 or TIS-620. */
function stringsIn(block: Buffer): string[] {
  const bytes = block.toString('latin1');
  const runs = (pattern: RegExp) => (bytes.match(pattern) ?? []).map((run) => Buffer.from(run, 'latin1'));
  return [
    ...runs(BYTE_STRING).flatMap((run) =>
      isUtf8(run) ? run.toString() : [run.toString(), TIS_620.decode(run)],
    ),
    ...runs(UTF16LE_STRING).map((run) => run.toString('utf16le')),
    ...runs(UTF16BE_STRING).map((run) => run.swap16().toString('utf16le')),
  ];
}
