// Text that is drawn as shapes is turned into pixels, and read by OCR.

import sharp from 'sharp';
import type { RawImage } from '../image/index.ts';
import { parseDocument } from '../office/document-text.ts';
import type { Reader } from '../reader.ts';
import { readPixels } from './picture.ts';

const SVG_LOADER = { operation: ['VipsForeignLoadSvgBuffer'] };
const SIDE = 2400;

/** An icon has fewer shapes than this, and a label with a secret has more. */
const MIN_SHAPES = 16;

/** The loader is on only meanwhile, and a drawing that comes from a buffer can load no other file. */
export async function rasterize(svg: string, side?: number): Promise<RawImage> {
  sharp.unblock(SVG_LOADER);
  try {
    const { data, info } = await sharp(Buffer.from(svg), { unlimited: true })
      .resize(side, side, { fit: 'inside' })
      .raw()
      .toBuffer({ resolveWithObject: true });
    return { data, width: info.width, height: info.height, channels: info.channels };
  } finally {
    sharp.block(SVG_LOADER);
  }
}

/** For an SVG file, whose source has been read as text. */
export async function readSvg(reader: Reader, svg: string): Promise<void> {
  try {
    reader.hide(parseDocument(svg).text);
  } catch {
    // No viewer draws what is not XML, such as a template.
    return;
  }
  if ((svg.match(/[\d\s][zZ]|<use\b/g)?.length ?? 0) >= MIN_SHAPES && reader.isNew(`drawing ${svg}`))
    await reader.defer(async () => readPixels(reader.at('drawing'), await rasterize(svg, SIDE)), 1);
}
