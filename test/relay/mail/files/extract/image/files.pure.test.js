// All that needs no OCR: these pictures have no text in their pixels.

import { createHash } from 'node:crypto';
import { deflateSync, gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import {
  inspectImage,
  previewImage,
  readImage,
} from '../../../../../../src/relay/mail/files/extract/image/index.ts';
import { IMAGE_LIMITS } from '../../../../../../src/relay/mail/files/extract/image/limits.ts';
import {
  animatedPng,
  blank,
  claimingSize,
  leaksIn,
  PASSWORD,
  TOKEN,
  withChunks,
  withSegment,
  words32,
} from './pictures.js';

const FORMATS = ['png', 'jpeg', 'gif', 'webp', 'tiff', 'avif'];
const encoded = (format, image = blank()) => image.toFormat(format, { effort: 1 }).toBuffer();
const [png, jpeg, gif] = await Promise.all(['png', 'jpeg', 'gif'].map((format) => encoded(format)));
const THAI = `รหัสผ่านคือ ${PASSWORD}`;
const noise = (length) => createHash('shake256', { outputLength: length }).digest();
const refusal = (words) => ({
  code: 'unscannable',
  message: expect.stringContaining(words),
  forOwner: { th: expect.stringMatching(/[ก-๎]/) },
});

test.each(FORMATS)('a blank %s with a colour profile has no text and no leak', async (format) => {
  const image = await encoded(format, blank().withIccProfile('p3'));
  expect((await readImage(image)).text).toBe('');
  expect((await inspectImage(image)).embedded).toEqual([]);
  expect(await leaksIn(image)).toEqual([]);
});

test.each([1, 2, 3, 4])('raw pixels may have %i channels', async (channels) => {
  const image = { data: new Uint8ClampedArray(6 * channels), width: 3, height: 2, channels };
  expect(await readImage(image)).toEqual({ text: '', forms: [] });
});

describe('metadata', () => {
  test.each(['png', 'jpeg', 'webp', 'avif'])('EXIF in a %s is scanned', async (format) => {
    const image = blank().withExif({ IFD0: { ImageDescription: `key ${TOKEN}` } });
    expect(await leaksIn(await encoded(format, image))).toEqual([TOKEN]);
  });

  test.each(['png', 'jpeg', 'webp', 'tiff'])('XMP in a %s is scanned', async (format) => {
    const image = blank().withXmp(`<x:xmpmeta xmlns:x="adobe:ns:meta/">${THAI} </x:xmpmeta>`);
    expect(await leaksIn(await encoded(format, image))).toEqual([PASSWORD]);
  });

  const hex = Buffer.from(THAI).toString('hex');
  const comment = Buffer.from(THAI);
  const gifComment = [
    [0x21, 0xfe, 10],
    comment.subarray(0, 10),
    [comment.length - 10],
    comment.subarray(10),
    [0, 0x3b],
  ];
  test.each(
    Object.entries({
      'a tEXt chunk under its keyword': withChunks(png, ['tEXt', 'Password\0', PASSWORD]),
      'a zTXt chunk': withChunks(png, ['zTXt', 'Comment\0\0', deflateSync(THAI)]),
      'an iTXt chunk': withChunks(png, ['iTXt', 'Comment\0\0\0th\0\0', THAI]),
      'a compressed iTXt chunk': withChunks(png, ['iTXt', 'Comment\0\x01\0th\0\0', deflateSync(THAI)]),
      "ImageMagick's hex profile": withChunks(png, [
        'tEXt',
        `Raw profile type iptc\0\niptc\n  ${hex.length / 2}\n${hex}\n`,
      ]),
      'a private chunk': withChunks(png, ['prVt', THAI]),
      'a JPEG comment': withSegment(jpeg, 0xfe, THAI),
      'an IPTC caption in TIS-620': withSegment(
        jpeg,
        0xed,
        'Photoshop 3.0\x008BIM\x04\x04\0\0\0\0\0\x1a\x1c\x02x\0\x15',
        iconv.encode(THAI, 'tis620'),
      ),
      "Windows' comment in UTF-16LE": withSegment(jpeg, 0xe5, iconv.encode(THAI, 'utf16le')),
      'a user comment in UTF-16BE': withSegment(jpeg, 0xe5, 'UNICODE\0', iconv.encode(THAI, 'utf16be')),
      'a GIF comment in two blocks': Buffer.concat([
        gif.subarray(0, -1),
        ...gifComment.map((part) => Buffer.from(part)),
      ]),
    }),
  )('%s is scanned, and not shown', async (_, image) => {
    expect(await leaksIn(image)).toContain(PASSWORD);
    expect((await readImage(image)).text).toBe('');
  });
});

describe("data after the image's end", () => {
  test.each(FORMATS)('text after a %s is scanned', async (format) => {
    expect(await leaksIn(Buffer.concat([await encoded(format), Buffer.from(`\n${THAI}`)]))).toContain(
      PASSWORD,
    );
  });

  test.each(FORMATS)('a file after a %s is handed back', async (format) => {
    const archive = gzipSync(THAI.repeat(9));
    expect((await inspectImage(Buffer.concat([await encoded(format), archive]))).embedded).toEqual([archive]);
  });

  test("padding and a camera's own records are no files, but the video of a motion photo is", async () => {
    const records = Buffer.from('\0\0\x01\x0aImage_UTC_Data1767225600000SEFT');
    const video = Buffer.from('\0\0\0\x18ftypmp42');
    const embedded = async (...parts) => (await inspectImage(Buffer.concat(parts))).embedded;
    expect(await embedded(png, Buffer.alloc(9))).toEqual([]);
    expect(await embedded(jpeg, records)).toEqual([]);
    expect(await embedded(jpeg, records, video)).toEqual([video]);
  });
});

describe('what cannot be read whole is refused', () => {
  const box = (brand) => Buffer.concat([words32(24), Buffer.from(`ftyp${brand}\0\0\0\0mif1${brand}`)]);
  const manyFrames = (length, size) =>
    animatedPng(size ? claimingSize(size, size) : png, Array(length).fill({ png, left: 0 }));
  const packed = deflateSync(Buffer.alloc(IMAGE_LIMITS.metadataBytes / 2 + 1), { level: 1 });

  test.each([
    ['HEIC', box('heic'), 'Send a JPEG or PNG'],
    ['an AVIF animation', box('avis'), 'still AVIF'],
    [
      'SVG',
      Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'),
      'this kind of image',
    ],
    ['missing pixels', claimingSize(50, 50), 'damaged'],
    ['too few raw pixels', { data: new Uint8Array(3), width: 9, height: 9, channels: 3 }, 'damaged'],
    ['too many pixels', claimingSize(12_001, 10_000), '120 megapixels'],
    [
      'too many raw pixels',
      { data: new Uint8Array(3), width: 1e5, height: 1e5, channels: 3 },
      '120 megapixels',
    ],
    ['too many frames', manyFrames(IMAGE_LIMITS.frames), '1000 frames'],
    ['too many pixels in all', manyFrames(5, 10_000), '500 megapixels'],
    ['too much metadata', withChunks(png, ['zTXt', 'a\0\0', packed], ['zTXt', 'b\0\0', packed]), '32 MiB'],
  ])('%s', async (_, image, words) => {
    await expect(readImage(image)).rejects.toMatchObject(refusal(words));
  });

  test.each(FORMATS)('a %s that is cut short', async (format) => {
    const image = await encoded(
      format,
      sharp(noise(48 * 48 * 3), { raw: { width: 48, height: 48, channels: 3 } }),
    );
    await expect(readImage(image.subarray(0, image.length * 0.8))).rejects.toMatchObject(refusal('a PNG'));
  });
});

describe('a preview', () => {
  test('is upright and has no metadata', async () => {
    const photo = await encoded('jpeg', blank({ width: 40 }).withMetadata({ orientation: 6 }));
    const { type, data } = await previewImage(photo);
    const { width, height, exif } = await sharp(data).metadata();
    expect({ type, width, height, exif }).toEqual({ type: 'image/jpeg', width: 16, height: 40 });
  });

  test('is a PNG of at most 1568 pixels a side', async () => {
    const { type, data } = await previewImage(await encoded('tiff', blank({ width: 3136, height: 40 })));
    expect(type).toBe('image/png');
    expect(await sharp(data).metadata()).toMatchObject({ format: 'png', width: 1568, height: 20 });
  });

  test('is a JPEG if a PNG would be too large', async () => {
    const grain = sharp(noise(450 * 450 * 3), { raw: { width: 450, height: 450, channels: 3 } });
    const { type, data } = await previewImage(await grain.png().toBuffer());
    expect(type).toBe('image/jpeg');
    expect(data.length).toBeLessThanOrEqual(500_000);
  });
});
