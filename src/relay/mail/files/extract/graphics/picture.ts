// Counts pictures and hands them to OCR, each once however often the file repeats it.

import { inspectImage, previewImage, type RawImage, readImage, type Size } from '../image/index.ts';
import { SCANNED_PAGE_PIXELS } from '../limits.ts';
import type { Reader } from '../reader.ts';

/** No letter can be read in less. */
const MIN_SIDE = 6;

/** Height over width of A4 and US Letter. Cameras and screens have other shapes. */
const PAPER_SHAPES = [297 / 210, 11 / 8.5];
const SHAPE_TOLERANCE = 0.01;

export async function readImageFile(reader: Reader, bytes: Buffer): Promise<void> {
  await readPicture(reader, bytes);
  if (!reader.isOutermost) return;
  const { type, data } = await previewImage(bytes);
  reader.setPreview({ type, bytes: data });
}

export async function readPicture(reader: Reader, file: Buffer): Promise<void> {
  if (!reader.isNew(file)) return;
  reader.spend('pictures', 1);
  const { format, sizes, embedded } = await inspectImage(file);
  // Size alone does not tell: a photograph is read many times faster than a page of text that is as large.
  const pages = sizes.length > 1 ? (format === 'tiff' ? sizes : []) : sizes.filter(isPaperShaped);
  reader.spend('scannedPages', pages.filter((size) => pixelsOf(size) >= SCANNED_PAGE_PIXELS).length);
  reader.spend('totalMegapixels', sizes.reduce((sum, size) => sum + pixelsOf(size), 0) / 1e6);
  await reader.defer(() => recognize(reader, file));
  for (const inner of embedded) await reader.at('data after the end').readStray(inner);
}

/** Reads at once, so it belongs in a deferred read. */
export async function readPixels(reader: Reader, image: RawImage): Promise<void> {
  if (isTooSmall(image) || !reader.isNew(image.data)) return;
  reader.spend('pictures', 1);
  await recognize(reader, image);
}

export function isTooSmall({ width, height }: Size): boolean {
  return Math.min(width, height) < MIN_SIDE;
}

async function recognize(reader: Reader, image: Buffer | RawImage): Promise<void> {
  const { text, forms } = await readImage(image);
  reader.show(text);
  for (const form of forms) reader.hide(form);
}

function pixelsOf({ width, height }: Size): number {
  return width * height;
}

function isPaperShaped({ width, height }: Size): boolean {
  return PAPER_SHAPES.some((shape) => Math.abs(height / width - shape) < SHAPE_TOLERANCE);
}
