// Turns an image into upright RGBA frames, with only the decoders that are meant to be used and within the limits.

import { fileTypeFromBuffer } from 'file-type';
import sharp, { type Sharp, type SharpOptions } from 'sharp';
import { Refusal } from '../../../../../platform/errors.ts';
import { type ApngFrame, apngFrames } from './apng.ts';
import { IMAGE_LIMITS } from './limits.ts';
import { messages } from './messages.ts';

export interface RawImage {
  data: Uint8Array | Uint8ClampedArray;
  width: number;
  height: number;
  channels: 1 | 2 | 3 | 4;
}

/** RGBA, a byte each. */
export interface Frame {
  data: Buffer;
  width: number;
  height: number;
}

export type Size = Pick<Frame, 'width' | 'height'>;

const FORMATS = ['png', 'jpeg', 'gif', 'webp', 'tiff', 'avif'] as const;

export type ImageFormat = (typeof FORMATS)[number];

const ANIMATED: ImageFormat[] = ['png', 'gif', 'webp'];

/** A larger frame is shrunk before it is read. A 5K screen and a long page at their own size are below both. */
const MAX_SHORT_SIDE = 3000;
const MAX_DECODED_PIXELS = 40_000_000;

// The SVG loader, above all, stays off: an SVG is scanned as the text that it is.
sharp.block({ operation: ['VipsForeignLoad'] });
sharp.unblock({
  operation: ['Png', 'Jpeg', 'Nsgif', 'Webp', 'Tiff', 'Heif'].map((name) => `VipsForeignLoad${name}Buffer`),
});
sharp.cache(false);
sharp.concurrency(1);

export async function formatOf(file: Buffer): Promise<ImageFormat> {
  const { mime = '' } = (await fileTypeFromBuffer(file)) ?? {};
  if (mime.startsWith('image/hei')) throw new Refusal('unscannable', messages.heic);
  const format = FORMATS.find((name) => mime.replace('apng', 'png') === `image/${name}`);
  const isAvifSequence = file.toString('latin1', 4, 12) === 'ftypavis';
  if (!format || isAvifSequence) throw new Refusal('unscannable', messages.unknownFormat);
  return format;
}

/** Whatever a decoder or parser throws means that the file is damaged. Its message may quote the file, so it is dropped. */
export function refuseAsDamaged(error: unknown): never {
  throw error instanceof Refusal ? error : new Refusal('unscannable', messages.damaged);
}

export function openImage(file: Buffer, options?: SharpOptions): Sharp {
  return sharp(file, {
    failOn: 'error',
    autoOrient: true,
    limitInputPixels: IMAGE_LIMITS.totalPixels,
    ...options,
  });
}

export async function decodeRaw({ data, ...raw }: RawImage): Promise<Frame> {
  checkSize(raw);
  return toFrame(sharp(data, { raw }), shrinkFactor(raw), raw.width);
}

/** The size of each frame or page, from the headers alone. Refuses an image that is past a limit. */
export async function frameSizes(file: Buffer, format: ImageFormat): Promise<Size[]> {
  const { autoOrient: first, pages = 1 } = await readHeader(file);
  const frames = pages + (format === 'png' ? apngFrames(file).length : 0);
  checkSize(first, frames);
  const sizes: Size[] = Array(frames).fill(first);
  if (ANIMATED.includes(format)) return sizes;
  // Pages may differ in size.
  for (let page = 1; page < pages; page++) sizes[page] = (await readHeader(file, page)).autoOrient;
  for (const size of sizes) checkSize(size);
  checkTotal(
    pages,
    sizes.reduce((sum, { width, height }) => sum + width * height, 0),
  );
  return sizes;
}

export async function* decodeFrames(file: Buffer, format: ImageFormat): AsyncGenerator<Frame> {
  try {
    const sizes = await frameSizes(file, format);
    if (sizes.length === 1 || !ANIMATED.includes(format)) yield* decodePages(file, sizes);
    else if (format === 'png') yield* decodeApng(file, apngFrames(file));
    else yield* decodeAnimation(file, sizes[0] as Size, sizes.length);
  } catch (error) {
    refuseAsDamaged(error);
  }
}

function readHeader(file: Buffer, page?: number): Promise<sharp.Metadata> {
  return openImage(file, { page, limitInputPixels: false }).metadata();
}

async function* decodePages(file: Buffer, sizes: Size[]): AsyncGenerator<Frame> {
  for (const [page, size] of sizes.entries())
    yield await toFrame(openImage(file, { page }), shrinkFactor(size), size.width);
}

/** To reach a frame the decoder replays all before it, so frames are decoded in batches. */
async function* decodeAnimation(file: Buffer, size: Size, frames: number): AsyncGenerator<Frame> {
  const batchSize = Math.ceil(MAX_DECODED_PIXELS / 2 / (size.width * size.height));
  for (let page = 0; page < frames; page += batchSize) {
    const pages = Math.min(batchSize, frames - page);
    const batch = openImage(file, { page, pages, autoOrient: false });
    const { data, width, height } = await toFrame(batch, shrinkFactor(size), size.width);
    const bytes = data.length / pages;
    for (let at = 0; at < data.length; at += bytes)
      yield { data: data.subarray(at, at + bytes), width, height: height / pages };
  }
}

/** Each frame is drawn over those before it, so that text which appears a letter at a time is read whole. */
async function* decodeApng(file: Buffer, updates: ApngFrame[]): AsyncGenerator<Frame> {
  let frame = await toFrame(openImage(file, { autoOrient: false }));
  yield await decodeRaw({ ...frame, channels: 4 });
  for (const { png, left, top } of updates) {
    const { data, ...size } = frame;
    frame = await toFrame(
      sharp(data, { raw: { ...size, channels: 4 } }).composite([{ input: png, left, top }]),
    );
    yield await decodeRaw({ ...frame, channels: 4 });
  }
}

function checkSize({ width, height }: Size, frames = 1): void {
  if (width * height > IMAGE_LIMITS.pixels)
    throw new Refusal('unscannable', messages.tooManyPixels(IMAGE_LIMITS.pixels / 1e6));
  checkTotal(frames, width * height * frames);
}

function checkTotal(frames: number, pixels: number): void {
  if (frames > IMAGE_LIMITS.frames || pixels > IMAGE_LIMITS.totalPixels)
    throw new Refusal(
      'unscannable',
      messages.tooManyFrames(IMAGE_LIMITS.frames, IMAGE_LIMITS.totalPixels / 1e6),
    );
}

function shrinkFactor({ width, height }: Size): number {
  return Math.min(MAX_SHORT_SIDE / Math.min(width, height), Math.sqrt(MAX_DECODED_PIXELS / (width * height)));
}

async function toFrame(image: Sharp, factor = 1, width = 0): Promise<Frame> {
  if (factor < 1) image.resize(Math.ceil(width * factor), undefined, { kernel: 'linear' });
  const { data, info } = await image
    .toColourspace('srgb')
    .ensureAlpha()
    .raw({ depth: 'uchar' })
    .toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}
