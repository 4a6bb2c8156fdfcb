// What the gate reads in an image: the text in its pixels, its metadata, and whatever follows its end.

import sharp from 'sharp';
import { decodeFrames, decodeRaw, type Frame, formatOf, type RawImage, refuseAsDamaged } from './decode.ts';
import { readMetadata } from './metadata.ts';
import { recognize } from './ocr/tesseract.ts';

export type { RawImage } from './decode.ts';
export { stopOcr } from './ocr/tesseract.ts';
export { type ImagePreview, previewImage } from './preview.ts';

export interface ImageContent {
  /** The best reading of the pixels, to scan and to show to a model. */
  text: string;
  /** More to scan, each on its own: other readings of the pixels, and the metadata. */
  forms: string[];
  /** Files that follow the image's end, which the caller must read in turn. */
  embedded: Uint8Array[];
}

/** Throws an `unscannable` refusal for an image that it cannot read whole. */
export async function readImage(image: Uint8Array | RawImage): Promise<ImageContent> {
  if (!(image instanceof Uint8Array))
    return { ...(await readFrames([await decodeRaw(image).catch(refuseAsDamaged)])), embedded: [] };

  const file = Buffer.from(image.buffer, image.byteOffset, image.length);
  const format = await formatOf(file);
  const metadata = await Promise.resolve()
    .then(() => readMetadata(file, format))
    .catch(refuseAsDamaged);
  const { text, forms } = await readFrames(decodeFrames(file, format));
  return { text, forms: [...forms, metadata.text].filter(Boolean), embedded: metadata.embedded };
}

async function readFrames(
  frames: AsyncIterable<Frame> | Frame[],
): Promise<{ text: string; forms: string[] }> {
  const [english, thai]: [string[], string[]] = [[], []];
  for await (const { data, ...size } of frames) {
    const png = await sharp(data, { raw: { ...size, channels: 4 } })
      .png()
      .toBuffer();
    english.push(await recognize(png, 'eng'));
    thai.push(await recognize(png, 'tha'));
  }
  return { text: english.join('\n'), forms: [thai.join('\n')] };
}
