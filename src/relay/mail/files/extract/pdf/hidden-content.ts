// What a PDF holds besides its pages: properties, annotations, form fields, bookmarks, links, scripts and attached
// files. Every string and stream is read, also those of earlier revisions and those that nothing refers to.

import { detectType } from '../file-type.ts';
import { readHiddenXml } from '../office/package.ts';
import type { Reader } from '../reader.ts';
import { decodeText } from '../text/decode.ts';
import { findStrings, joinSeparately } from '../text/strings.ts';
import type { PdfObject, PdfObjects } from './objects.ts';
import { asList, decodeString, type PdfDict, PdfParser, PdfRef, type PdfValue } from './syntax.ts';

/** Keys whose streams hold no words, or are read as part of a page. */
const NOT_TEXT = /^(?:FontFile\d?|ToUnicode|CIDToGIDMap|CIDSet|Encoding|Contents|Thumb)$/;
const SYNTAX = /^\s*%PDF-|\b\d{10} \d{5} [nf]\b|\bend(?:obj|stream)\b/g;
const DRAWS_TEXT = /[)>\]]\s*T[jJ]\b/;

export async function readHiddenContent(reader: Reader, objects: PdfObjects): Promise<void> {
  const strings = new Set<string>();
  /** By object number, the key that refers to it. */
  const roles = new Map<number, string>();
  const fileNames = new Map<PdfObject | undefined, string>();
  const textOf = (value: PdfValue | undefined) => {
    const resolved = objects.resolve(value);
    return Buffer.isBuffer(resolved) ? decodeString(resolved) : undefined;
  };
  const visitDict = (dict: PdfDict) => {
    // A form field's name is its value's label.
    for (const label of ['T', 'TU'].map((key) => textOf(dict.get(key))))
      for (const value of ['V', 'DV'].map((key) => textOf(dict.get(key))))
        if (label && value) strings.add(`${label}: ${value}`);
    for (const key of ['F', 'UF'])
      fileNames.set(
        objects.find(objects.get(dict, 'EF', key)),
        textOf(dict.get('UF') ?? dict.get('F')) ?? '',
      );
    for (const [key, value] of dict) visit(value, key);
  };
  const visit = (value: PdfValue | undefined, key: string): void => {
    if (value instanceof PdfRef) roles.set(value.number, key);
    else if (value instanceof Map) visitDict(value);
    else if (Array.isArray(value)) for (const item of value) visit(item, key);
    else if (Buffer.isBuffer(value)) strings.add(describeString(value, key));
  };
  for (const { value, number } of objects.all) visit(value, roles.get(number) ?? '');
  reader.at('properties, links and fields').hide(joinSeparately(strings));

  for (const object of objects.all) {
    const { stream, dict, number } = object;
    if (!stream || ['/XRef', '/ObjStm'].includes(dict.get('Type') as string)) continue;
    if (fileNames.has(object) || dict.get('Type') === '/EmbeddedFile') {
      reader.spend('entries', 1);
      await reader.at(`attachment ${fileNames.get(object) ?? number}`).readFile(objects.decode(object));
    } else if (dict.get('Subtype') === '/Image') await readJpegMetadata(reader, objects, object);
    else if (!NOT_TEXT.test(roles.get(number) ?? ''))
      await readStream(reader.at(`object ${number}`).hidden, objects.decode(object));
  }
  for (const text of objects.gaps.flatMap((gap) => gap.text.split(/%%EOF\s*/))) {
    const rest = text.replace(SYNTAX, '');
    if (/[^\s\0]/.test(rest)) await reader.at('data between objects').readStray(Buffer.from(rest, 'latin1'));
  }
}

/** The key is a label where the author chose it, as for a property of the document. */
function describeString(string: Buffer, key: string): string {
  const text = decodeString(string);
  if (text.includes('\0')) return findStrings(string);
  return /pass|pwd|secret|token|key$|รหัส/i.test(key) ? `${key}: ${text}` : text;
}

async function readJpegMetadata(reader: Reader, objects: PdfObjects, image: PdfObject): Promise<void> {
  if (!objects.filtersOf(image).includes('/DCTDecode')) return;
  const { readMetadata } = await import('../image/metadata.ts');
  const { text, embedded } = await readMetadata(objects.decode(image), 'jpeg');
  const place = reader.at('metadata of a picture').hidden;
  place.show(text);
  for (const file of embedded) await place.readFile(Buffer.from(file));
}

async function readStream(reader: Reader, data: Buffer): Promise<void> {
  const source = data.toString('latin1');
  if (/^\s*<[?a-z]/i.test(source)) return readHiddenXml(reader, await decodeText(data));
  if (DRAWS_TEXT.test(source)) reader.show(stringsDrawnBy(source));
  // Colour tables and functions are any bytes, so only signatures that they cannot have by chance count.
  const type = await detectType(data);
  if (/^(?:application\/(?:pdf|zip|gzip|vnd\.open)|image\/(?:png|jpeg)|video\/mp4|text\/)/.test(type))
    await reader.readFile(data, type);
  else reader.show(findStrings(data));
}

/** For a drawing that is on no page. With a simple font its strings are the text. */
function stringsDrawnBy(content: string): string {
  let text = '';
  for (const [operator, operands] of new PdfParser(content).operations()) {
    if (operator === 'ET' || operator === 'T*') text += '\n';
    if (!/^(?:T[jJ]|['"])$/.test(operator)) continue;
    for (const item of asList(operands.at(-1)))
      text += Buffer.isBuffer(item) ? item.toString('latin1') : ' '.repeat(Number(Number(item) < -200));
  }
  return text;
}
