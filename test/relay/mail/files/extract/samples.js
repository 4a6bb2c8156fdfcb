// Small files written by hand, for the parts that LibreOffice and Chromium do not write.

import { crc32, deflateRawSync, deflateSync } from 'node:zlib';
import sharp from 'sharp';
import { detectType } from '../../../../../src/relay/mail/files/extract/file-type.ts';
import { LIMITS } from '../../../../../src/relay/mail/files/extract/limits.ts';
import { Reader } from '../../../../../src/relay/mail/files/extract/reader.ts';
import { scanExtraction } from '../../../../../src/relay/mail/files/screen/scan-extraction.ts';
import { Scanner } from '../../../../../src/scan/scanner.ts';
import { randomWord } from '../../../../support/secrets.js';

export const scanner = new Scanner();

export const fakePassword = () => `Mango#${randomWord(4, '23456789')}x${randomWord(2, 'ABDEFH')}`;

/** With the parsers in the test's own process. */
export async function scanHere(written, limits) {
  const bytes = Buffer.from(written);
  const extraction = await Reader.extract(bytes, await detectType(bytes), { ...LIMITS, ...limits });
  return scanExtraction(scanner, { name: 'file', bytes }, extraction);
}

/** Little-endian numbers, each of `size` bytes. */
export function numbers(size, ...values) {
  const bytes = Buffer.alloc(size * values.length);
  for (const [index, value] of values.entries()) bytes.writeUIntLE(value, size * index, size);
  return bytes;
}

export const concat = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

/** An entry is its content, or `{data, comment, extra, flags, method, before, slack, unlisted}`. */
export function zipOf(entries, archiveComment = '') {
  let [body, directory, count] = [concat(), concat(), 0];
  for (const [path, entry] of Array.isArray(entries) ? entries : Object.entries(entries)) {
    const {
      data,
      flags = 0x800,
      method = 8,
      unlisted,
      ...texts
    } = entry.data === undefined ? { data: entry } : entry;
    const [name, plain, comment, extra] = [path, data, texts.comment, texts.extra].map((text) =>
      concat(text ?? ''),
    );
    const packed = concat(method === 8 ? deflateRawSync(plain) : plain, texts.slack ?? '');
    const field = extra.length > 0 ? concat(numbers(2, 0x7777, extra.length), extra) : extra;
    const header = concat(
      numbers(2, 20, flags, method, 0, 33),
      numbers(4, crc32(plain), packed.length, plain.length),
      numbers(2, name.length),
    );
    body = concat(body, texts.before ?? '');
    if (!unlisted) {
      const place = concat(numbers(2, 0, comment.length, 0, 0), numbers(4, 0, body.length));
      directory = concat(directory, 'PK\x01\x02', numbers(2, 20), header, place, name, comment);
      count++;
    }
    body = concat(body, 'PK\x03\x04', header, numbers(2, field.length), name, field, packed);
  }
  const end = concat(numbers(2, 0, 0, count, count), numbers(4, directory.length, body.length));
  return concat(
    body,
    directory,
    'PK\x05\x06',
    end,
    numbers(2, Buffer.byteLength(archiveComment)),
    archiveComment,
  );
}

const OFFICE = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

/** By kind and target. Their ids are rId0, rId1 and so on. */
export function relationships(...pairs) {
  const each = pairs.map(
    ([kind, target], id) => `<Relationship Id="rId${id}" Type="${OFFICE}/${kind}" Target="${target}"/>`,
  );
  return `<Relationships>${each.join('')}</Relationships>`;
}

export function officeFile(main, type, parts) {
  return zipOf({
    '[Content_Types].xml': `<Types><Override PartName="/${main}" ContentType="application/vnd.openxmlformats-officedocument.${type}.main+xml"/></Types>`,
    '_rels/.rels': relationships(['officeDocument', main]),
    ...parts,
  });
}

export const run = (text) => `<w:r w:rsidR="00A41F7C"><w:t xml:space="preserve">${text}</w:t></w:r>`;
export const paragraph = (...runs) => `<w:p w14:paraId="1A2B3C4D">${runs.join('')}</w:p>`;

export function docxOf(body, parts) {
  return officeFile('word/document.xml', 'wordprocessingml.document', {
    'word/document.xml': `<w:document><w:body>${body}</w:body></w:document>`,
    ...parts,
  });
}

/** `sheets` maps names to the XML inside a worksheet. */
export function xlsxOf(sheets, parts) {
  const names = Object.keys(sheets);
  return officeFile('xl/workbook.xml', 'spreadsheetml.sheet', {
    'xl/workbook.xml': `<workbook><sheets>${names.map((name, id) => `<sheet name="${name}" r:id="rId${id}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships(
      ...names.map((_, id) => ['worksheet', `worksheets/sheet${id}.xml`]),
      ['sharedStrings', 'sharedStrings.xml'],
      ['styles', '/xl/styles.xml'],
    ),
    ...Object.fromEntries(
      names.map((name, id) => [`xl/worksheets/sheet${id}.xml`, `<worksheet>${sheets[name]}</worksheet>`]),
    ),
    ...parts,
  });
}

export function sheetOf(rows) {
  const cell = (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
  return `<sheetData>${rows.map((row) => `<row>${row.map(cell).join('')}</row>`).join('')}</sheetData>`;
}

export function pdfStream(data, dict = '') {
  const packed = deflateSync(data);
  return `<<${dict}/Filter/FlateDecode/Length ${packed.length}>>stream\n${packed.toString('latin1')}\nendstream`;
}

export const showText = (text, x = 50) => `BT /F 14 Tf ${x} 700 Td (${text}) Tj ET`;

export function pdfPage(contents, { page = '', resources = '' } = {}) {
  const font = '/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>';
  return `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents ${contents} 0 R/Resources<<${font}${resources}>>${page}>>`;
}

/** One page, whose content is object 4. `objects` adds others by number. */
export function pdfOf({ content = showText('Hello'), catalog = '', trailer = '', objects, ...page } = {}) {
  const all = {
    1: `<</Type/Catalog/Pages 2 0 R${catalog}>>`,
    2: '<</Type/Pages/Count 1/Kids[3 0 R]>>',
    3: pdfPage(4, page),
    4: pdfStream(content),
    ...objects,
  };
  return updatePdf(Buffer.from('%PDF-1.7\n%\xe2\xe3\n', 'latin1'), all, trailer);
}

export function updatePdf(pdf, objects, trailer = '') {
  let [file, table] = [pdf.toString('latin1'), '0 1\n0000000000 65535 f \n'];
  const previous = /startxref\n(\d+)\n%%EOF\n$/.exec(file)?.[1];
  for (const [number, body] of Object.entries(objects)) {
    table += `${number} 1\n${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${number} 0 obj\n${body}\nendobj\n`;
  }
  const dict = `<</Size 99/Root 1 0 R${previous ? `/Prev ${previous}` : ''}${trailer}>>`;
  return Buffer.from(`${file}xref\n${table}trailer\n${dict}\nstartxref\n${file.length}\n%%EOF\n`, 'latin1');
}

/** Black on white, 900 by 80 pixels. */
export function pictureOf(text) {
  const words = { text: { text, font: 'sans', dpi: 150 } };
  return sharp(words)
    .png()
    .toBuffer()
    .then((png) => sharp(png).resize(900, 80, { fit: 'contain', withoutEnlargement: true }).png().toBuffer())
    .then((png) => sharp(png).negate().toColourspace('b-w').png().toBuffer());
}

export function emfOf(...records) {
  const record = ([kind, body]) => concat(numbers(4, kind, 8 + body.length), body);
  const header = [1, concat(Buffer.alloc(32), ' EMF', Buffer.alloc(44))];
  return concat(...[header, ...records, [14, Buffer.alloc(12)]].map(record));
}

export function emfText(text, options = 0) {
  const head = concat(Buffer.alloc(28), numbers(4, 0, 10, text.length, 76, options), Buffer.alloc(20));
  return [84, concat(head, Buffer.from(text, 'utf16le'))];
}
