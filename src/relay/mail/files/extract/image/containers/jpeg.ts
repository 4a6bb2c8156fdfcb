// JPEG's segments (ITU-T T.81, annex B).

import type { Container } from './container.ts';

const [FIRST_RESTART, START_OF_IMAGE, END_OF_IMAGE] = [0xd0, 0xd8, 0xd9];
/** Application segments and comments have this marker or a higher one. */
const APP0 = 0xe0;

export function parseJpeg(file: Buffer): Container {
  const metadata: Buffer[] = [];
  for (let at = file.indexOf(0xff, 2); at >= 0; at = file.indexOf(0xff, at)) {
    const marker = file.readUInt8(++at);
    if (marker === END_OF_IMAGE) return { metadata, end: at + 1 };
    if (hasNoLength(marker)) continue;
    const end = at + 1 + file.readUInt16BE(at + 1);
    if (marker >= APP0) metadata.push(file.subarray(at + 3, end));
    at = end;
  }
  throw new RangeError('The JPEG has no end marker.');
}

/** An escaped 0xFF in the pixel data, padding, or a restart marker. */
function hasNoLength(marker: number): boolean {
  return marker <= 1 || marker === 0xff || (marker >= FIRST_RESTART && marker <= START_OF_IMAGE);
}
