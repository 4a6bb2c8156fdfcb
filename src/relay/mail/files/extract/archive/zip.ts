// A zip, every byte of it: entries, names, comments, and whatever lies between the entries.

import yauzl, { type Entry } from 'yauzl';
import { MIB } from '../../limits.ts';
import { reasons } from '../messages.ts';
import { isOfficePackage, readOfficePackage } from '../office/package.ts';
import type { Reader } from '../reader.ts';
import { decodeText } from '../text/decode.ts';
import { findStrings, joinSeparately } from '../text/strings.ts';
import { unscannable } from '../unscannable.ts';

export interface ZipEntry {
  name: string;
  /** Throws if the entry cannot be unpacked. */
  unpack(): Buffer;
}

const [STORED, DEFLATED] = [0, 8];
const PICTURE_NAME = /\.(?:png|jpe?g|gif|webp|tiff?)$/i;

/** The checksum and sizes that may follow an entry's data. */
const MAX_DESCRIPTOR_BYTES = 24;

export async function readZip(reader: Reader, bytes: Buffer): Promise<void> {
  const zip = await yauzl.fromBufferPromise(bytes, { decodeStrings: false, validateEntrySizes: false });
  reader.spend('entries', zip.entryCount);
  const directoryStart = zip.readEntryCursor as unknown as number;
  const listed: (ZipEntry & { entry: Entry; start: number; end: number })[] = [];
  for await (const entry of zip.eachEntry()) {
    const { fileDataStart: start } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
    const end = start + entry.compressedSize;
    const unpack = () => unpackEntry(reader, entry, bytes.subarray(start, end));
    listed.push({ name: await decodeText(entry.fileNameRaw), unpack, entry, start, end });
  }
  const pictures = listed.filter(({ name }) => PICTURE_NAME.test(name)).map(({ entry }) => entry.crc32);
  reader.check('pictures', new Set(pictures).size);
  reader.check('unpackedMib', listed.reduce((sum, { entry }) => sum + entry.uncompressedSize, 0) / MIB);

  const texts = listed.map(({ name }) => name);
  for (const { entry } of listed) texts.push(await decodeText(entry.fileCommentRaw));
  texts.push(await decodeText(zip.comment as unknown as Buffer));
  let position = 0;
  for (const { entry, start, end } of listed.toSorted((a, b) => a.start - b.start)) {
    await readGap(reader, bytes.subarray(position, entry.relativeOffsetOfLocalHeader));
    texts.push(
      findStrings(bytes.subarray(entry.relativeOffsetOfLocalHeader + 30 + entry.fileNameLength, start)),
    );
    texts.push(...entry.extraFields.map(({ data }) => findStrings(data)));
    position = Math.max(position, end);
  }
  await readGap(reader, bytes.subarray(position, directoryStart));
  await readGap(
    reader,
    bytes.subarray(zip.readEntryCursor as unknown as number, endRecordStart(bytes, zip.comment.length)),
  );
  reader.at('names and comments').hide(joinSeparately(texts));

  if (isOfficePackage(listed)) return readOfficePackage(reader, listed);
  for (const { name, unpack } of listed) {
    const inner = reader.at(name);
    await inner.attempt('application/zip', () => inner.readFile(unpack()));
  }
}

function endRecordStart(bytes: Buffer, commentLength: number): number {
  return bytes.length - commentLength - 22;
}

async function readGap(reader: Reader, gap: Buffer): Promise<void> {
  if (gap.length <= MAX_DESCRIPTOR_BYTES) return;
  // An entry that was dropped from the directory is still there to unpack.
  if (gap.includes('PK\x03\x04')) throw unscannable(reasons.strayData);
  await reader.at('data between entries').readStray(gap);
}

function unpackEntry(reader: Reader, entry: Entry, packed: Buffer): Buffer {
  if (entry.isEncrypted()) throw unscannable(reasons.encrypted);
  if (entry.compressionMethod === STORED || packed.length === 0) {
    // Entries may overlap, so even stored ones can add up to more than the archive.
    reader.spend('unpackedMib', packed.length / MIB);
    return packed;
  }
  if (entry.compressionMethod !== DEFLATED) throw unscannable(reasons.compression);
  const { data, consumed } = reader.inflate(packed, 'raw');
  if (consumed < packed.length) throw unscannable(reasons.strayData);
  if (data.length !== entry.uncompressedSize) throw unscannable(reasons.damaged);
  return data;
}
