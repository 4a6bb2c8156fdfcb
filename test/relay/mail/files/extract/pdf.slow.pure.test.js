import sharp from 'sharp';
import { expect, test } from 'vitest';
import { LIMITS } from '../../../../../src/relay/mail/files/extract/limits.ts';
import { normalizeThai } from '../../../../../src/relay/mail/files/extract/pdf/page-text.ts';
import { scanFile } from '../../../../../src/relay/mail/files/screen/scan-file.ts';
import { launchChromium } from '../../../../support/browser.js';
import {
  concat,
  fakePassword,
  pdfOf,
  pdfPage,
  pdfStream,
  pictureOf,
  scanner,
  showText,
  updatePdf,
  zipOf,
} from './samples.js';

const scan = (bytes, limits) => scanFile(scanner, { name: 'a.pdf', bytes }, { ...LIMITS, ...limits });
const placesIn = async (bytes) => {
  const { findings, unreadable } = await scan(bytes);
  expect(unreadable).toEqual([]);
  return [...new Set(findings.map(({ place }) => place))];
};

const remark = `Password: ${fakePassword()}`;
const annotated = (dict, objects) =>
  pdfOf({ page: `/Annots[<</Type/Annot/Rect[9 9 200 40]${dict}>>]`, objects });
const utf16 = (text) => `<FEFF${Buffer.from(text, 'utf16le').swap16().toString('hex')}>`;
const STRINGS = 'properties, links and fields';

const PLACES = [
  ['text outside the page', 'page 1', (text) => pdfOf({ content: showText(text, -900) })],
  ['invisible text', 'page 1', (text) => pdfOf({ content: `3 Tr ${showText(text)}` })],
  ['a note', 'page 1 > notes and fields', (text) => annotated(`/Subtype/Text/Contents(${text})`)],
  [
    'a form field',
    'page 1 > notes and fields',
    (text) => annotated(`/Subtype/Widget/FT/Tx/T(${text.split(': ')[0]})/V(${text.split(': ')[1]})`),
  ],
  [
    "a stamp's appearance",
    'page 1',
    (text) =>
      annotated('/Subtype/Stamp/AP<</N 5 0 R>>', {
        5: pdfStream(
          showText(text),
          '/Subtype/Form/BBox[0 0 612 792]/Resources<</Font<</F<</Subtype/Type1/BaseFont/Courier>>>>>>',
        ),
      }),
  ],
  [
    'a bookmark',
    STRINGS,
    (text) => pdfOf({ objects: { 5: `<</Title ${utf16(text.replace('Password', 'รหัสผ่าน'))}>>` } }),
  ],
  [
    'an object stream',
    STRINGS,
    (text) => pdfOf({ objects: { 5: pdfStream(`6 0 <</Subject(${text})>>`, '/Type/ObjStm/N 1/First 4') } }),
  ],
  [
    'XMP',
    'object 5',
    (text) =>
      pdfOf({
        catalog: '/Metadata 5 0 R',
        objects: { 5: pdfStream(`<x:xmpmeta><dc:title>${text}</dc:title></x:xmpmeta>`) },
      }),
  ],
  [
    'a script',
    'object 5',
    (text) =>
      pdfOf({ catalog: '/OpenAction<</S/JavaScript/JS 5 0 R>>', objects: { 5: pdfStream(`// ${text}`) } }),
  ],
  [
    'an attached file',
    'attachment a.zip > b.txt',
    (text) =>
      annotated('/Subtype/FileAttachment/FS<</F(a.zip)/EF<</F 5 0 R>>>>', {
        5: pdfStream(zipOf({ 'b.txt': text })),
      }),
  ],
  [
    'an earlier revision',
    'earlier revision > page 1',
    (text) => updatePdf(pdfOf({ content: showText(text) }), { 4: pdfStream(showText('New')) }),
  ],
  [
    'a deleted page',
    'deleted content > page 1',
    (text) => pdfOf({ objects: { 5: pdfPage(6), 6: pdfStream(showText(text)) } }),
  ],
  [
    'a stream that nothing uses',
    'object 5',
    (text) => pdfOf({ objects: { 5: pdfStream(`BT[(${[...text].join(')1(')})]TJ ET`) } }),
  ],
  ['what follows the end', 'data between objects', (text) => concat(pdfOf(), text)],
  ['a zip that follows the end', 'data between objects > a', (text) => concat(pdfOf(), zipOf({ a: text }))],
];

test.each(PLACES)('a password in %s is found, and an order number there passes', async (_, place, make) => {
  const [clean, leaking] = await Promise.all([placesIn(make('Order: PO-2026-0412')), placesIn(make(remark))]);
  expect({ clean, leaking }).toEqual({ clean: [], leaking: [place] });
});

async function pictureStream(turn = 0) {
  const { data, info } = await sharp(await pictureOf(remark))
    .rotate(turn)
    .toColourspace('b-w')
    .raw()
    .toBuffer({ resolveWithObject: true });
  return pdfStream(
    data,
    `/Subtype/Image/Width ${info.width}/Height ${info.height}/ColorSpace/DeviceGray/BitsPerComponent 8`,
  );
}

test.each([
  ['on a page', 'page 1 > picture', 0, '450 0 0 40 50 600 cm /P Do'],
  ['stored on its side', 'page 1 > picture', 90, '0 40 -450 0 500 600 cm /P Do'],
  ['that is no longer drawn', 'deleted content > page 1 > picture', 0, ''],
])('a picture %s is read', async (_, place, turn, content) => {
  const pdf = pdfOf({
    content,
    resources: '/XObject<</P 5 0 R>>',
    objects: { 5: await pictureStream(turn) },
  });
  expect(await placesIn(pdf)).toEqual([place]);
});

test("a JPEG's metadata is read", async () => {
  const jpeg = await sharp(await pictureOf('Hello'))
    .withExif({ IFD0: { ImageDescription: remark } })
    .jpeg()
    .toBuffer();
  const dict = `/Subtype/Image/Width 900/Height 80/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/DCTDecode/Length ${jpeg.length}`;
  const objects = { 5: `<<${dict}>>stream\n${jpeg.toString('latin1')}\nendstream` };
  const pdf = pdfOf({ content: '450 0 0 40 50 600 cm /P Do', resources: '/XObject<</P 5 0 R>>', objects });
  expect(await placesIn(pdf)).toEqual(['metadata of a picture']);
});

test("Chromium's text reads as it was typed, and is still read with no Unicode map", async () => {
  const browser = await launchChromium();
  const page = await browser.newPage();
  const print = (html) => page.setContent(html).then(() => page.pdf());
  const thai = 'น้ำที่ป่าสำคัญต่อผู้ใช้ ในพื้นที่ office';
  const typed = await print(`<p>${thai}<h1>${thai}</h1><table><tr><td width=200>ก<td>ข</table>`);
  const mapped = await print(`<p style="font:20px sans-serif">${remark}`);
  await browser.close();

  expect((await scan(typed)).text).toBe(`## page 1\n\n${thai}\n${thai}\nก\tข`);
  const unmapped = (pdf) =>
    Buffer.from(pdf.toString('latin1').replaceAll('/ToUnicode', '/NoUnicode'), 'latin1');
  expect(await placesIn(unmapped(mapped))).toEqual(['page 1 > drawing']);
});

test("Thai fonts' own forms of marks become the marks", () => {
  expect(normalizeThai('รหัสผ\uF70Aาน ป\uF701ด น\u0E4D\uF714า น\uF70B\u0E4Dา')).toBe('รหัสผ่าน ปิด น้ำ น้ำ');
});

const withPicture = (dict) =>
  pdfOf({
    content: '/P Do',
    resources: '/XObject<</P 5 0 R>>',
    objects: { 5: `<</Subtype/Image${dict}/Length 3>>stream\nabc\nendstream` },
  });
const NO_FONT =
  '/Font<</G<</Subtype/Type0/BaseFont/X/Encoding/Identity-H/DescendantFonts[<</Subtype/CIDFontType2/BaseFont/X/FontDescriptor<</FontName/X>>>>]>>>>';

test.each([
  ['encryption', /encrypted/, () => pdfOf({ trailer: '/Encrypt<</Filter/Standard>>' })],
  ['no end', /damaged/, () => pdfOf().subarray(0, 330)],
  [
    'a picture that cannot be decoded',
    /picture that cannot/,
    () => withPicture('/Width 50/Height 50/Filter/JPXDecode'),
  ],
  ['a huge picture', /120 megapixels/, () => withPicture('/Width 20000/Height 20000')],
  [
    'glyph numbers of a font that it lacks',
    /font that cannot/,
    () => pdfOf({ content: 'BT /G 9 Tf 9 9 Td <0124012501260127012801290130> Tj ET', resources: NO_FONT }),
  ],
  ['too many pages', /more than 0 pages/, () => pdfOf(), { pages: 0 }],
])('a PDF with %s is unreadable', async (...[, reason, make, limits]) => {
  expect((await scan(make(), limits)).unreadable[0]?.reason.en).toMatch(reason);
});

test('too many scanned pages are refused before one is decoded, and a repeated picture counts once', async () => {
  const scanOf = (contents) => {
    const dict = '/Subtype/Image/Width 1240/Height 1754/Filter/JPXDecode/Length 3';
    const pictures = contents.map((data, index) => [5 + index, `<<${dict}>>stream\n${data}\nendstream`]);
    return scan(pdfOf({ objects: Object.fromEntries(pictures) }), { scannedPages: 1 });
  };
  expect((await scanOf(['abc', 'def'])).unreadable[0].reason.en).toMatch(/more than 1 scanned pages/);
  expect((await scanOf(['abc', 'abc'])).unreadable[0].reason.en).toMatch(/picture that cannot/);
});

test('a picture that is cut into bands is read as one', async () => {
  const pixels = await sharp(await pictureOf(remark))
    .toColourspace('b-w')
    .raw()
    .toBuffer();
  const dict = '/Subtype/Image/Width 900/Height 10/ColorSpace/DeviceGray/BitsPerComponent 8';
  const bands = [0, 1, 2, 3, 4, 5, 6, 7];
  const pdf = pdfOf({
    content: bands.map((band) => `q 450 0 0 5 50 ${600 - 5 * band} cm /P${band} Do Q`).join(' '),
    resources: `/XObject<<${bands.map((band) => `/P${band} ${5 + band} 0 R`).join('')}>>`,
    objects: Object.fromEntries(
      bands.map((band) => [5 + band, pdfStream(pixels.subarray(9000 * band, 9000 * (band + 1)), dict)]),
    ),
  });
  expect(await placesIn(pdf)).toEqual(['page 1 > picture']);
});
