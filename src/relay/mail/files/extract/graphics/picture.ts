// Hands pictures to OCR, each once however often the file repeats it.

import { previewImage, type RawImage, readImage } from '../image/index.ts';
import type { Reader } from '../reader.ts';

/** No letter can be read in less. */
const MIN_SIDE = 6;

export async function readImageFile(reader: Reader, bytes: Buffer): Promise<void> {
  await readPicture(reader, bytes);
  if (!reader.isOutermost) return;
  const { type, data } = await previewImage(bytes);
  reader.setPreview({ type, bytes: data });
}

export async function readPicture(reader: Reader, picture: Buffer | RawImage): Promise<void> {
  const isRaw = 'data' in picture;
  if (isRaw && Math.min(picture.width, picture.height) < MIN_SIDE) return;
  if (!reader.isNew(isRaw ? picture.data : picture)) return;
  reader.spend('pictures', 1);
  const { text, forms, embedded } = await readImage(picture);
  reader.show(text);
  for (const form of forms) reader.hide(form);
  for (const file of embedded) await reader.at('data after the end').readStray(Buffer.from(file));
}
