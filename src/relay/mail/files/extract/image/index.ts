// What the gate reads in an image: the text in its pixels, its metadata, and whatever follows its end.

import { Readable } from 'node:stream';
import {
  decodeFrames,
  decodeRaw,
  type Frame,
  formatOf,
  frameSizes,
  type ImageFormat,
  type RawImage,
  refuseAsDamaged,
  type Size,
} from './decode.ts';
import { readMetadata } from './metadata.ts';
import { toText } from './ocr/forms.ts';
import { FrameReader } from './ocr/read-frame.ts';

export type { RawImage, Size } from './decode.ts';
export { stopOcr } from './ocr/tesseract.ts';
export { type ImagePreview, previewImage } from './preview.ts';

export interface ImageContent {
  /** The best reading of the pixels, to scan and to show to a model. */
  text: string;
  /** More to scan, each on its own: other readings of the pixels, and the metadata. */
  forms: string[];
}

export interface ImageOutline {
  format: ImageFormat;
  /** Of each frame or page. */
  sizes: Size[];
  /** Files that follow the image's end, which the caller must read in turn. */
  embedded: Buffer[];
}

/** Decodes no pixels. Throws an `unscannable` refusal for an image that is damaged or past a limit. */
export async function inspectImage(file: Buffer): Promise<ImageOutline> {
  const format = await formatOf(file);
  const { embedded } = readMetadata(file, format);
  return { format, sizes: await frameSizes(file, format).catch(refuseAsDamaged), embedded };
}

/** Throws an `unscannable` refusal for an image that it cannot read whole. */
export async function readImage(image: Uint8Array | RawImage): Promise<ImageContent> {
  if (!(image instanceof Uint8Array)) return readFrames([await decodeRaw(image).catch(refuseAsDamaged)]);

  const file = Buffer.from(image.buffer, image.byteOffset, image.length);
  const format = await formatOf(file);
  const metadata = readMetadata(file, format);
  const { text, forms } = await readFrames(decodeFrames(file, format));
  for (const thumbnail of metadata.thumbnails) {
    // Metadata may hold a JPEG's first bytes by chance, or only its tables.
    const frames = await Readable.from(decodeFrames(thumbnail, 'jpeg'))
      .toArray()
      .catch(() => []);
    const content = await readFrames(frames);
    forms.push(content.text, ...content.forms);
  }
  return { text, forms: [...forms, metadata.text].filter(Boolean) };
}

/** A line that an earlier frame showed is left out of `text`. `forms` has each frame whole, with every label in place. */
async function readFrames(frames: AsyncIterable<Frame> | Frame[]): Promise<ImageContent> {
  const reader = new FrameReader();
  const shown: string[] = [];
  const forms = new Set<string>();
  for await (const frame of frames) {
    for await (const lines of reader.read(frame)) {
      const { text, forms: others } = toText(lines);
      const earlier = new Set(shown);
      shown.push(...text.split('\n').filter((row) => row && !earlier.has(row)));
      for (const form of [text, ...others]) forms.add(form);
    }
  }
  const text = shown.join('\n');
  return { text, forms: [...forms].filter((form) => form && form !== text) };
}
