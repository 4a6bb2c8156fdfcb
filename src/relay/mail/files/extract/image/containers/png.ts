// PNG's chunks: https://www.w3.org/TR/png-3/

import { crc32, inflateSync } from 'node:zlib';
import { codeOf, Refusal } from '../../../../../../platform/errors.ts';
import { IMAGE_LIMITS } from '../limits.ts';
import { messages } from '../messages.ts';
import type { Container } from './container.ts';

export interface Chunk {
  type: string;
  data: Buffer;
}

const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
const PIXEL_CHUNKS = ['IHDR', 'PLTE', 'tRNS', 'IDAT', 'fcTL', 'fdAT'];
/** ImageMagick and GIMP keep EXIF and IPTC in a text chunk, as hex. */
const RAW_PROFILE = /^Raw profile type /;

export function readChunks(file: Buffer): { chunks: Chunk[]; end: number } {
  const chunks: Chunk[] = [];
  let end = SIGNATURE.length;
  while (chunks.at(-1)?.type !== 'IEND') {
    const length = file.readUInt32BE(end);
    const type = file.toString('latin1', end + 4, end + 8);
    chunks.push({ type, data: file.subarray(end + 8, end + 8 + length) });
    end += length + 12;
  }
  return { chunks, end };
}

export function writeChunks(chunks: Chunk[]): Buffer {
  const encoded = chunks.map(({ type, data }) => {
    const chunk = Buffer.alloc(data.length + 12);
    chunk.writeUInt32BE(data.length);
    chunk.write(type, 4, 'latin1');
    data.copy(chunk, 8);
    chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
    return chunk;
  });
  return Buffer.concat([SIGNATURE, ...encoded]);
}

export function parsePng(file: Buffer): Container {
  const { chunks, end } = readChunks(file);
  let room: number = IMAGE_LIMITS.metadataBytes;
  const inflate = (packed: Buffer) => {
    try {
      const data = inflateSync(packed, { maxOutputLength: Math.max(room, 1) });
      room -= data.length;
      return data;
    } catch (error) {
      if (codeOf(error) !== 'ERR_BUFFER_TOO_LARGE') throw error;
      throw new Refusal('unscannable', messages.tooMuchMetadata(IMAGE_LIMITS.metadataBytes / 2 ** 20));
    }
  };
  const metadata = chunks.filter(({ type }) => !PIXEL_CHUNKS.includes(type));
  return { metadata: metadata.flatMap((chunk) => unpack(chunk, inflate)), end };
}

function unpack({ type, data }: Chunk, inflate: (packed: Buffer) => Buffer): Buffer[] {
  const afterNul = (from: number) => data.indexOf(0, from) + 1;
  const start = afterNul(0);
  const keyword = data.toString('latin1', 0, start - 1);
  if (type === 'tEXt') return [labelled(keyword, data.subarray(start))];
  if (type === 'zTXt' || type === 'iCCP') return [labelled(keyword, inflate(data.subarray(start + 1)))];
  if (type !== 'iTXt') return [data];
  const textStart = afterNul(afterNul(start + 2));
  const text = data.subarray(textStart);
  return [data.subarray(start, textStart), labelled(keyword, data[start] ? inflate(text) : text)];
}

/** The keyword stays with its value, since it may be what marks the value as a password. */
function labelled(keyword: string, value: Buffer): Buffer {
  const hex = RAW_PROFILE.test(keyword) && /^\n.*\n *\d+\n([\da-f\n]*)$/i.exec(value.toString('latin1'))?.[1];
  if (hex) return Buffer.from(hex.replaceAll('\n', ''), 'hex');
  return Buffer.concat([Buffer.from(`${keyword}: `), value]);
}
