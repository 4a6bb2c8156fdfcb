// A Word, Excel, PowerPoint or OpenDocument file. Every part is read, whether or not anything refers to it.

import type { ZipEntry } from '../archive/zip.ts';
import { reasons } from '../messages.ts';
import type { Reader } from '../reader.ts';
import { readBase64Files } from '../text/base64-files.ts';
import { decodeText, isText } from '../text/decode.ts';
import { unscannable } from '../unscannable.ts';
import { type PartText, parseDocument } from './document-text.ts';
import { outlineOf } from './outline.ts';
import { readPowerQuery } from './power-query.ts';

const XML_PART = /\.(?:xml|rels|vml|rdf)$/i;
/** Binary parts with no compressed text in them: embedded fonts, a printer's settings, and where pages break. */
const STRINGS_ONLY = /\.(?:odttf|fntdata)$|\/(?:printerSettings|attachedToolbars)\d*\.bin$|^layout-cache$/i;
/** Copies of what is shown elsewhere. */
const THUMBNAIL = /^(?:docProps\/thumbnail\.|Thumbnails\/|ObjectReplacements\/)/i;

export function isOfficePackage(entries: ZipEntry[]): boolean {
  const has = (wanted: RegExp) => entries.some(({ name }) => wanted.test(name));
  return (
    (has(/^\[Content_Types\]\.xml$/) && has(/^(?:word|xl|ppt)\//)) ||
    (has(/^mimetype$/) && has(/^content\.xml$/))
  );
}

export async function readOfficePackage(reader: Reader, entries: ZipEntry[]): Promise<void> {
  const parts = new Map<string, string>();
  const others: [name: string, bytes: Buffer][] = [];
  for (const { name, unpack } of entries) {
    const bytes = unpack();
    if (XML_PART.test(name) && !parts.has(name) && isText(bytes)) parts.set(name, await decodeText(bytes));
    else others.push([name, bytes]);
  }
  if (parts.get('META-INF/manifest.xml')?.includes('encryption-data')) throw unscannable(reasons.encrypted);

  for (const { path, heading, parse = parseDocument } of outlineOf(parts)) {
    const xml = parts.get(path);
    if (xml !== undefined) await readPart(heading ? reader.at(heading) : reader, parse(xml));
    parts.delete(path);
  }
  for (const [path, xml] of parts) {
    await readHiddenXml(reader.at(path), xml);
    await readPowerQuery(reader, xml);
  }
  for (const [name, bytes] of others) {
    const part = reader.at(name);
    if (STRINGS_ONLY.test(name)) part.hideStrings(bytes);
    else await (THUMBNAIL.test(name) ? part.hidden : part).readFile(bytes);
  }
}

/** XML that is not well-formed, as some of Excel's drawings are not, is scanned as it is written. */
export async function readHiddenXml(reader: Reader, xml: string): Promise<void> {
  let part: PartText;
  try {
    part = parseDocument(xml);
  } catch {
    part = { text: '', hidden: xml };
  }
  await readPart(reader.hidden, part);
}

async function readPart(reader: Reader, { text, hidden }: PartText): Promise<void> {
  reader.show(text.replace(/^\n+/, ''));
  reader.hide(hidden);
  await readBase64Files(reader, hidden);
}
