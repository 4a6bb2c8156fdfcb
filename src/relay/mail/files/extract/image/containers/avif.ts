// AVIF's boxes (ISO/IEC 14496-12). EXIF and XMP share a box with the compressed pixels, so every box counts as metadata.

import type { Container } from './container.ts';

const BOXES = ['ftyp', 'meta', 'mdat', 'free', 'skip', 'uuid'];

export function parseAvif(file: Buffer): Container {
  let end = 0;
  while (BOXES.includes(file.toString('latin1', end + 4, end + 8))) {
    const size = file.readUInt32BE(end);
    if (size === 0) end = file.length;
    else end += size === 1 ? Math.max(Number(file.readBigUInt64BE(end + 8)), 16) : size;
  }
  return { metadata: [file.subarray(0, end)], end };
}
