// Windows bitmaps, which sharp does not decode: as BMP files, in icons and in metafiles.

import sharp from 'sharp';
import type { RawImage } from '../image/index.ts';
import { reasons } from '../messages.ts';
import type { Reader } from '../reader.ts';
import { unscannable } from '../unscannable.ts';
import { isTooSmall, readImageFile, readPicture } from './picture.ts';

const [UNCOMPRESSED, BIT_FIELDS, JPEG, PNG] = [0, 3, 4, 5];
const FILE_HEADER_BYTES = 14;

export async function readBmp(reader: Reader, bytes: Buffer): Promise<void> {
  const pixelsStart = bytes.readUInt32LE(10);
  const { image, length } = decodeDib(reader, bytes.subarray(FILE_HEADER_BYTES), bytes.subarray(pixelsStart));
  await readImageFile(reader, await toPng(image));
  await reader.at('data after the end').readStray(bytes.subarray(pixelsStart + length));
}

export async function readIcon(reader: Reader, bytes: Buffer): Promise<void> {
  let end = 0;
  for (let index = 0; index < bytes.readUInt16LE(4); index++) {
    const start = bytes.readUInt32LE(18 + 16 * index);
    const image = bytes.subarray(start, start + bytes.readUInt32LE(14 + 16 * index));
    end = Math.max(end, start + image.length);
    if (image.toString('latin1', 1, 4) === 'PNG') await readPicture(reader, image);
    // An icon's stated height counts its mask too.
    else await readDecoded(reader, decodeDib(reader, image, undefined, image.readInt32LE(8) / 2).image);
  }
  await reader.at('data after the end').readStray(bytes.subarray(end));
}

/** Reads a device-independent bitmap: a header, a palette, and then, unless they are given, the pixels. */
export async function readDib(reader: Reader, dib: Buffer, pixels?: Buffer): Promise<void> {
  if ([JPEG, PNG].includes(dib.readUInt32LE(16)))
    await readPicture(reader, pixels ?? dib.subarray(dib.readUInt32LE(0)));
  else await readDecoded(reader, decodeDib(reader, dib, pixels).image);
}

async function readDecoded(reader: Reader, image: RawImage): Promise<void> {
  if (!isTooSmall(image)) await readPicture(reader, await toPng(image));
}

/** As a PNG it takes less memory while it waits for OCR. */
function toPng({ data, ...raw }: RawImage): Promise<Buffer> {
  return sharp(data, { raw }).png().toBuffer();
}

function decodeDib(
  reader: Reader,
  dib: Buffer,
  givenPixels?: Buffer,
  signedHeight = dib.readInt32LE(8),
): { image: RawImage; length: number } {
  const [headerBytes, width, height] = [dib.readUInt32LE(0), dib.readInt32LE(4), Math.abs(signedHeight)];
  const [bits, compression] = [dib.readUInt16LE(14), dib.readUInt32LE(16)];
  if (
    headerBytes < 40 ||
    ![1, 4, 8, 16, 24, 32].includes(bits) ||
    ![UNCOMPRESSED, BIT_FIELDS].includes(compression)
  )
    throw unscannable(reasons.unreadablePicture);
  reader.check('megapixels', (width * height) / 1e6);
  const colours = bits > 8 ? 0 : dib.readUInt32LE(32) || 2 ** bits;
  const palette = dib.subarray(headerBytes + (compression === BIT_FIELDS && headerBytes === 40 ? 12 : 0));
  const pixels = givenPixels ?? palette.subarray(4 * colours);
  const stride = Math.ceil((width * bits) / 32) * 4;
  if (stride * height > pixels.length) throw unscannable(reasons.unreadablePicture);

  const data = Buffer.alloc(width * height * 3);
  for (let y = 0, out = 0; y < height; y++) {
    const row = (signedHeight > 0 ? height - 1 - y : y) * stride;
    for (let x = 0; x < width; x++, out += 3) {
      const at = row + ((x * bits) >> 3);
      if (bits > 16) data.writeUIntBE(pixels.readUIntLE(at, 3), out, 3);
      // The five bits that are green in both 16-bit layouts are enough to read by.
      else if (bits === 16)
        data.fill((pixels.readUInt16LE(at) >> (compression ? 3 : 2)) & 0xf8, out, out + 3);
      else {
        const index = (pixels.readUInt8(at) >> (8 - bits - ((x * bits) & 7))) & (2 ** bits - 1);
        data.writeUIntBE(index < colours ? palette.readUIntLE(4 * index, 3) : 0, out, 3);
      }
    }
  }
  return { image: { data, width, height, channels: 3 }, length: stride * height };
}
