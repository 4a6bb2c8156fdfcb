import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import sharp from 'sharp';
import { afterAll, describe, expect, test } from 'vitest';
import { readImage, stopOcr } from '../../../../../../src/relay/mail/files/extract/image/index.ts';
import { animatedPng, blank, leaksIn, PASSWORD, picture, TOKEN, withSegment } from './pictures.js';

const SENTENCE = `The staging password is ${PASSWORD}`;
const NOTE = `Here is what you asked for this morning.\n${SENTENCE}\nPlease change it before Friday.`;
const textOf = async (image) => (await readImage(await image)).text;

afterAll(stopOcr);

describe('the text to show', () => {
  test('has English and Thai, and no file is left behind', async () => {
    expect(await textOf(picture(`Meeting notes\nรหัสผ่านคือ ${PASSWORD} นะครับ`))).toBe(
      `Meeting notes\nรหัสผ่านคือ ${PASSWORD} นะครับ`,
    );
    expect(readdirSync('.').filter((name) => name.includes('traineddata'))).toEqual([]);
  });

  test.each([
    ['light on dark', { ink: '#d4d4d4', background: '#1e1e1e' }],
    ['dim', { ink: '#858585', background: '#333337' }],
    ['red on green', { ink: '#e03030', background: '#20a040' }],
    ['small', { dpi: 80 }],
    ['large', { dpi: 600 }],
  ])('is the same when it is %s', async (_, look) => {
    expect(await textOf(picture(SENTENCE, look))).toBe(SENTENCE);
  });

  test.each([
    [
      'selected',
      `<span size="200%" fgalpha="1">|</span>The staging password is <span background="#0060d0" foreground="white">${PASSWORD}</span>`,
    ],
    ['underlined', `<u>${SENTENCE}</u>`],
  ])('is the same when it is %s', async (_, markup) => {
    expect(await textOf(picture(markup))).toBe(SENTENCE);
  });

  test('includes small print beside a heading', async () => {
    expect(await textOf(picture(`<span size="400%">Welcome</span>\n${SENTENCE}`))).toBe(
      `Welcome\n${SENTENCE}`,
    );
  });

  test('is empty for a picture of no text', async () => {
    const grain = createHash('shake256', { outputLength: 100 * 75 * 3 }).digest();
    const pebbles = sharp(grain, { raw: { width: 100, height: 75, channels: 3 } }).resize(800);
    expect(await textOf(pebbles.jpeg().toBuffer())).toBe('');
  });

  test('is read from raw pixels', async () => {
    const { data, info } = await sharp(await picture(SENTENCE))
      .greyscale()
      .raw()
      .toBuffer({ resolveWithObject: true });
    expect(await textOf({ data, width: info.width, height: info.height, channels: info.channels })).toBe(
      SENTENCE,
    );
  });
});

describe('a secret is found', () => {
  test.each([90, 180, 270, 3, -8])('in a picture that is turned by %i°', async (degrees) => {
    const turned = sharp(await picture(NOTE, { dpi: 200 })).rotate(degrees, { background: 'white' });
    expect(await leaksIn(await turned.jpeg().toBuffer())).toContain(PASSWORD);
  });

  test('in a photograph that EXIF says to mirror', async () => {
    const stored = sharp(await picture(SENTENCE))
      .flop()
      .withMetadata({ orientation: 2 });
    expect(await leaksIn(await stored.jpeg().toBuffer())).toContain(PASSWORD);
  });

  test.each(['black', 'white'])('in %s on a transparent background', async (ink) => {
    const background = { r: 0, g: 0, b: 0, alpha: 0 };
    const { data, info } = await sharp(await picture(SENTENCE, { ink, background }))
      .raw()
      .toBuffer({ resolveWithObject: true });
    const alphaOnly = data.map((value, at) => (at % 4 === 3 ? value : ink === 'white' ? 255 : 0));
    expect(await leaksIn({ data: alphaOnly, width: info.width, height: info.height, channels: 4 })).toContain(
      PASSWORD,
    );
  });

  test('in pixels that are wholly transparent', async () => {
    const { data, info } = await sharp(await picture(SENTENCE))
      .raw()
      .toBuffer({ resolveWithObject: true });
    const hidden = sharp(
      data.map((value, at) => (at % 4 === 3 ? 0 : value)),
      { raw: { width: info.width, height: info.height, channels: 4 } },
    );
    expect(await leaksIn(await hidden.png().toBuffer())).toContain(PASSWORD);
  });

  test.each(['gif', 'webp', 'tiff'])(
    'in a later frame of a %s, and a repeated line is shown once',
    async (format) => {
      const frames = await Promise.all(
        ['Welcome', `Welcome\n${SENTENCE}`, 'Goodbye'].map((text) =>
          picture(text, { width: 500, height: 100 }),
        ),
      );
      const image = await sharp(frames, { join: { animated: true } })
        .toFormat(format)
        .toBuffer();
      expect(await textOf(image)).toBe(`Welcome\n${SENTENCE}\nGoodbye`);
    },
  );

  test('in an animated PNG that has the label in one frame and the value in the next', async () => {
    const label = await picture('The staging password is', { width: 500, height: 70 });
    expect(await leaksIn(animatedPng(label, [{ png: await picture(PASSWORD), left: 270 }]))).toContain(
      PASSWORD,
    );
  });

  test('in the thumbnail of a photograph', async () => {
    const thumbnail = await sharp(await picture(SENTENCE))
      .jpeg()
      .toBuffer();
    const photograph = withSegment(await blank().jpeg().toBuffer(), 0xe0, 'JFXX\0\x10', thumbnail);
    expect(await leaksIn(photograph)).toContain(PASSWORD);
  });

  test('in a Thai sentence with no space around it', async () => {
    expect(await leaksIn(await picture(`รหัสผ่านคือ${PASSWORD}นะครับ`))).toContain(PASSWORD);
  });

  test("under its label in a form, with a sidebar's text in between", async () => {
    const parts = [
      ['Client secret', 200, 0],
      ['Billing', 0, 18],
      ['3f7dc9ee57cef9f9cc4ebb9827bb4ab2', 200, 40],
    ];
    const layers = parts.map(async ([text, left, top]) => ({
      input: await picture(text),
      left,
      top,
      blend: 'darken',
    }));
    const form = blank({ width: 700, height: 120 }).composite(await Promise.all(layers));
    expect(await leaksIn(await form.png().toBuffer())).not.toEqual([]);
  });

  test.each([
    ['a URL with spaces', ['postgres: /', `/app:${PASSWORD} @db . example. com`].join('')],
    ['a token with a space', `${TOKEN.slice(0, 18)} ${TOKEN.slice(18)}`],
    ['a token on two lines', `see ${TOKEN.slice(0, 10)}\n${TOKEN.slice(10)}`],
  ])('in %s', async (_, text) => {
    expect(await leaksIn(await picture(text, { font: 'DejaVu Sans Mono' }))).not.toEqual([]);
  });
});

test.each(['•', '●', '*'])('a password that is masked with %s is no leak', async (mask) => {
  expect(await leaksIn(await picture(`Password: ${mask.repeat(12)}`))).toEqual([]);
});
