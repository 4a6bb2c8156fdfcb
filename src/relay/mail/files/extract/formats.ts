// Which function reads which type. Each is loaded when a file of its type comes.

import { TEXT_TYPE } from './extraction.ts';
import { reasons } from './messages.ts';
import type { Reader } from './reader.ts';
import { unscannable } from './unscannable.ts';

type ReadFormat = (reader: Reader, bytes: Buffer) => void | Promise<void>;

const ZIP_BASED =
  /^application\/(?:zip|epub\+zip|java-archive|vnd\.(?:openxmlformats-|oasis\.opendocument\.|ms-(?:word|excel|powerpoint)\.))/;

/** Fonts, and what tools leave in a folder. Nobody writes in them, so their plain strings are enough. */
const STRINGS_ONLY =
  /^font\/|^application\/(?:vnd\.ms-fontobject|x-ds-store|applefile|x-python-code|x-git-index)$/;

const FORMATS: [type: RegExp, load: () => Promise<ReadFormat>][] = [
  [new RegExp(`^${TEXT_TYPE}$`), async () => (await import('./text/text-file.ts')).readTextFile],
  [/^application\/pdf$/, async () => (await import('./pdf/pdf.ts')).readPdf],
  [ZIP_BASED, async () => (await import('./archive/zip.ts')).readZip],
  [/^application\/x-tar$/, async () => (await import('./archive/tar.ts')).readTar],
  [/^application\/gzip$/, async () => (await import('./archive/gzip.ts')).readGzip],
  [/^application\/zlib$/, async () => (await import('./archive/git.ts')).readLooseObject],
  [/^application\/x-git-pack$/, async () => (await import('./archive/git.ts')).readPack],
  [/^image\/(?:emf|wmf|x-svm)$/, async () => (await import('./graphics/metafile.ts')).readMetafile],
  [/^image\/bmp$/, async () => (await import('./graphics/bitmap.ts')).readBmp],
  [/^image\/x-icon$/, async () => (await import('./graphics/bitmap.ts')).readIcon],
  [/^image\//, async () => (await import('./graphics/picture.ts')).readImageFile],
  [/^application\/x-cfb$/, async () => refuseCompoundFile],
  [STRINGS_ONLY, async () => (reader, bytes) => reader.hideStrings(bytes)],
];

export async function loadFormat(type: string): Promise<ReadFormat | undefined> {
  return FORMATS.find(([pattern]) => pattern.test(type))?.[1]();
}

/** Office keeps its old formats, its encrypted files and its macros in one container, under well-known names. */
function refuseCompoundFile(_reader: Reader, bytes: Buffer): never {
  const has = (name: string) => bytes.includes(name, 0, 'utf16le');
  if (has('EncryptedPackage')) throw unscannable(reasons.encrypted);
  const isMacros = has('_VBA_PROJECT') && !has('WordDocument') && !bytes.includes('Workbook\0', 0, 'utf16le');
  throw unscannable(isMacros ? reasons.macros : reasons.legacyOffice);
}
