import { buffer } from 'node:stream/consumers';
import sharp from 'sharp';
import { pack } from 'tar-stream';
import { afterAll, afterEach, beforeEach, expect, test, vi } from 'vitest';
import { stopOcr } from '../../../../../src/relay/mail/files/extract/image/index.ts';
import { FrameReader } from '../../../../../src/relay/mail/files/extract/image/ocr/read-frame.ts';
import { fakeGithubToken } from '../../../../support/secrets.js';
import { concat, docxOf, pdfOf, pdfStream, pictureOf, scanHere, zipOf } from './samples.js';

const [A4, LETTER] = [
  [1240, 1754],
  [1700, 2200],
];

let ocr;
beforeEach(() => {
  ocr = vi.spyOn(FrameReader.prototype, 'read');
  // Opening a PDF replaces this, and other test files share the process.
  vi.spyOn(console, 'warn');
});
afterEach(() => vi.restoreAllMocks());
afterAll(stopOcr);

const blank = ([width, height], grey = 255) =>
  sharp(Buffer.alloc(width * height, grey), { raw: { width, height, channels: 1 } })
    .png()
    .toBuffer();

/** Files that differ only in a comment, under names that do not say what they are. */
async function pictures(count, size, folder = '') {
  const jpeg = await sharp(await blank(size))
    .jpeg()
    .toBuffer();
  const copy = (index) =>
    concat(jpeg.subarray(0, 2), [0xff, 0xfe, 0, 4, index >> 8, index & 255], jpeg.subarray(2));
  return Object.fromEntries(Array.from({ length: count }, (_, index) => [`${folder}${index}`, copy(index)]));
}

function tarOf(entries) {
  const tar = pack();
  for (const [name, data] of Object.entries(entries)) tar.entry({ name }, data);
  tar.finalize();
  return buffer(tar);
}

function pdfWithPicture([width, height], grey) {
  const dict = `/Subtype/Image/Width ${width}/Height ${height}/ColorSpace/DeviceGray/BitsPerComponent 8`;
  return pdfOf({
    content: '612 0 0 792 0 0 cm /P Do',
    resources: '/XObject<</P 5 0 R>>',
    objects: { 5: pdfStream(Buffer.alloc(width * height, grey), dict) },
  });
}

async function tiffOf(count) {
  const pages = Array(count).fill(await blank([1500, 1500]));
  return sharp(pages, { join: { animated: true } })
    .tiff()
    .toBuffer();
}

const drawing = (x) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="900" height="9"><path d="${`M${x} 1h2v2z`.repeat(16)}"/></svg>`;
const afterPicture = async (file) => zipOf({ a: await blank([40, 40]), b: file });

test.each([
  ['a zip', /100 scanned pages/, async () => zipOf(await pictures(101, A4))],
  ['a tar', /100 scanned pages/, async () => tarOf(await pictures(101, LETTER))],
  ['a document', /100 scanned pages/, async () => docxOf('', await pictures(101, A4, 'word/media/'))],
  ['a tar of small pictures', /1,000 pictures/, async () => tarOf(await pictures(1001, [8, 8]))],
  ['a tar of photographs', /5,000 megapixels in all/, async () => tarOf(await pictures(411, [4032, 3024]))],
  ['a picture and then much text', /9 characters/, () => afterPicture('0123456789'), { characters: 9 }],
  ['a picture and then a long PDF', /0 pages/, () => afterPicture(pdfOf()), { pages: 0 }],
  ['a picture and then a deep zip', /1 deep/, () => afterPicture(zipOf({ a: 'a' })), { depth: 1 }],
])('%s is refused before any OCR', async (...[, reason, make, limits]) => {
  expect((await scanHere(await make(), limits)).unreadable[0].reason.en).toMatch(reason);
  expect(ocr).not.toHaveBeenCalled();
});

test.each([
  ['the pages of a TIFF', 'scannedPages', () => tiffOf(2)],
  ['scans in two PDFs', 'scannedPages', () => zipOf({ a: pdfWithPicture(A4, 1), b: pdfWithPicture(A4, 2) })],
  [
    'a scan in a PDF and one beside it',
    'scannedPages',
    async () => zipOf({ a: pdfWithPicture(A4, 1), b: await blank(A4) }),
  ],
  [
    'pictures in two PDFs',
    'pictures',
    () => zipOf({ a: pdfWithPicture([40, 40], 1), b: pdfWithPicture([40, 40], 2) }),
  ],
  ['drawings, with a repeat,', 'pictures', () => zipOf({ a: drawing(1), b: drawing(2), c: drawing(1) })],
  [
    'a picture and one after its end',
    'pictures',
    async () => concat(await blank([9, 9]), await blank([8, 8])),
  ],
])('%s add up before any OCR, and count once', async (_, limit, make) => {
  const file = await make();
  expect((await scanHere(file, { [limit]: 1 })).unreadable[0].reason.en).toMatch(
    limit === 'pictures' ? /more than 1 pictures/ : /more than 1 scanned pages/,
  );
  expect(ocr).not.toHaveBeenCalled();
  expect((await scanHere(file, { [limit]: 2 })).unreadable).toEqual([]);
  expect(ocr).toHaveBeenCalledTimes(2);
});

test.each([
  [2560, 1440],
  [1170, 2532],
  [1668, 2388],
  [1536, 2048],
  [2000, 3000],
  [1754, 1240],
])('a screenshot, photograph or slide of %i by %i is no scanned page', async (...size) => {
  expect((await scanHere(zipOf({ a: await blank(size) }), { scannedPages: 0 })).unreadable).toEqual([]);
  expect(ocr).toHaveBeenCalledOnce();
});

test('text that is read later keeps its place', async () => {
  const zip = zipOf({ a: 'First', b: await pictureOf('Second'), c: pdfOf(), d: 'Last' });
  expect((await scanHere(zip)).text).toMatch(
    /^## a\s+First\s+## b\s+Second\s+## c > page 1\s+Hello\s+## d\s+Last$/,
  );
});

test('a limit that is reached during OCR loses no text that was read', async () => {
  const scan = await scanHere(zipOf({ a: await pictureOf('Many words '.repeat(3)), b: fakeGithubToken() }), {
    characters: 65,
  });
  expect(ocr).toHaveBeenCalled();
  expect(scan.unreadable[0].reason.en).toMatch(/65 characters/);
  expect(scan.findings).toMatchObject([{ place: 'b' }]);
});

test('pixels that prove damaged are listed once, at their place, unless they are only quoted', async () => {
  const png = await blank([400, 400]);
  const pixels = png.indexOf('IDAT') + 4;
  png.fill(0xff, pixels, pixels + 8);
  expect((await scanHere(png)).unreadable).toHaveLength(1);
  expect((await scanHere(zipOf({ a: png }))).unreadable).toMatchObject([{ place: 'a', type: 'image/png' }]);
  expect((await scanHere(`Got ${png.toString('base64')}`)).unreadable).toEqual([]);
});
