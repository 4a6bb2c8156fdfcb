// A page's pictures, turned the way that the page shows them: a scan is often stored on its side.

import sharp from 'sharp';
import { readPixels } from '../graphics/picture.ts';
import type { RawImage } from '../image/index.ts';
import { reasons } from '../messages.ts';
import type { Reader } from '../reader.ts';
import { unscannable } from '../unscannable.ts';
import type { Matrix, PageGraphics, Pixels } from './page-graphics.ts';
import { loadObject, type PdfPage } from './pdfjs.ts';

/** An upright picture, and its edges on the page in points. */
interface Placed {
  image: RawImage;
  left: number;
  top: number;
  bottom: number;
}

/** Returns the numbers of the objects that it has read. */
export async function readPictures(
  reader: Reader,
  page: PdfPage,
  pictures: PageGraphics['pictures'],
): Promise<number[]> {
  const numbers: number[] = [];
  let bands: Placed[] = [];
  const distinct = new Map(pictures.map(({ source, matrix }) => [idOf(source) ?? source, matrix]));
  for (const [source, matrix] of distinct) {
    const pixels = typeof source === 'string' ? await loadObject<Pixels | null>(page, source) : source;
    if (!pixels?.data) throw unscannable(reasons.unreadablePicture);
    if (pixels.ref) numbers.push(Number.parseInt(pixels.ref, 10));
    const placed = { image: await turnUpright(toRawImage(pixels), matrix), ...edgesOf(matrix) };
    if (!continues(bands.at(-1), placed)) {
      await readBands(reader, bands);
      bands = [];
    }
    bands.push(placed);
  }
  await readBands(reader, bands);
  return numbers;
}

function edgesOf([a, b, c, d, e, f]: Matrix): Omit<Placed, 'image'> {
  return { left: Math.min(e, e + a + c), top: Math.min(f, f + b + d), bottom: Math.max(f, f + b + d) };
}

/** Printer drivers cut a picture into bands, and a cut may go through a line of text. */
function continues(last: Placed | undefined, { image, left, top, bottom }: Placed): boolean {
  if (last?.image.width !== image.width || last.image.channels !== image.channels) return false;
  const gap = Math.min(Math.abs(top - last.bottom), Math.abs(bottom - last.top));
  return Math.abs(left - last.left) < 1 && gap < 1;
}

async function readBands(reader: Reader, bands: Placed[]): Promise<void> {
  const images = bands.toSorted((a, b) => a.top - b.top).map(({ image }) => image);
  if (!images[0]) return;
  const height = images.reduce((sum, image) => sum + image.height, 0);
  const data = Buffer.concat(
    images.map(({ data }) => Buffer.from(data.buffer, data.byteOffset, data.length)),
  );
  await readPixels(reader, { ...images[0], data, height });
}

function idOf(source: Pixels | string): string | undefined {
  if (typeof source === 'string') return source;
  return typeof source.data === 'string' ? source.data : undefined;
}

function toRawImage({ width, height, kind = 1, data: written }: Pixels): RawImage {
  const data = written as Uint8Array;
  if (kind > 1) {
    const channels = kind === 2 ? 3 : 4;
    return { data: data.subarray(0, width * height * channels), width, height, channels };
  }
  const grey = new Uint8Array(width * height);
  const stride = Math.ceil(width / 8);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++)
      grey[y * width + x] = (data[y * stride + (x >> 3)] ?? 0) & (128 >> (x & 7)) ? 255 : 0;
  return { data: grey, width, height, channels: 1 };
}

async function turnUpright(image: RawImage, [a, b, c, d]: Matrix): Promise<RawImage> {
  const isMirrored = a * d - b * c > 0;
  const quarterTurns = (Math.round(Math.atan2(b, a) / (Math.PI / 2)) + 4) % 4;
  if (!isMirrored && quarterTurns === 0) return image;
  const { data, ...raw } = image;
  // sharp flips before it rotates.
  const turned = sharp(data, { raw })
    .flip(isMirrored)
    .rotate(90 * quarterTurns);
  const { data: pixels, info } = await turned.raw().toBuffer({ resolveWithObject: true });
  return { data: pixels, width: info.width, height: info.height, channels: info.channels };
}
