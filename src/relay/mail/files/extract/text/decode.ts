// Turns the bytes of a text file into text, in the encodings that people save.

import { isUtf8 } from 'node:buffer';

const SAMPLE_BYTES = 64 * 1024;

// biome-ignore lint/suspicious/noControlCharactersInRegex: all but the bell, backspace, white space, DOS's end of file and escape
const BINARY = /[\0-\x06\x0e-\x19\x1c-\x1f]/;

const THAI_MARK = '[\u0E31\u0E34-\u0E3A\u0E47-\u0E4E]';
const THAI_SYLLABLE = new RegExp(`[ก-ฮ](?:${THAI_MARK}|[ะาำ])|[เ-ไ][ก-ฮ]`, 'g');
const NOT_THAI = new RegExp(
  `(?<![ก-ฮ]|${THAI_MARK})(?:${THAI_MARK}|[ะาำ])|[เ-ไ](?![ก-ฮเ])|[\uFFFD\uF8C1-\uF8C8]`,
  'g',
);

export function isText(bytes: Buffer): boolean {
  if (isUtf8(bytes) && !bytes.includes(0)) return true;
  const wide = wideEncodingOf(bytes);
  if (wide?.startsWith('utf-32')) return true;
  return !BINARY.test(wide ? new TextDecoder(wide).decode(bytes) : bytes.toString('latin1'));
}

/** A log or a program's output may have any control character, and now and then a character that was cut. */
export function isNearlyUtf8(bytes: Buffer): boolean {
  if (isUtf8(bytes)) return true;
  const text = bytes.toString();
  // In compressed data every other byte is no character.
  return (
    !/(?:\uFFFD[^\uFFFD]{0,8}){6}/.test(text) && 100 * (text.match(/\uFFFD/g)?.length ?? 0) < text.length
  );
}

export async function decodeText(bytes: Buffer): Promise<string> {
  const wide = wideEncodingOf(bytes);
  if (!wide && isUtf8(bytes)) return new TextDecoder().decode(bytes);
  const { default: iconv } = await import('iconv-lite');
  return iconv.decode(bytes, wide ?? (await guessEncoding(bytes)));
}

/** By the BOM, or else by the high bytes, which are the same few all through Latin and Thai text. */
export function wideEncodingOf(bytes: Buffer): string | undefined {
  const start = bytes.toString('latin1', 0, 200);
  if (start.startsWith('\xff\xfe\0\0')) return 'utf-32le';
  if (start.startsWith('\0\0\xfe\xff')) return 'utf-32be';
  if (/^\xff\xfe|^(?:[^\0][\0\cN]){4,}$/.test(start)) return 'utf-16le';
  if (/^\xfe\xff|^(?:[\0\cN][^\0]){4,}$/.test(start)) return 'utf-16be';
  return undefined;
}

async function guessEncoding(bytes: Buffer): Promise<string> {
  const [{ default: chardet }, { default: iconv }] = await Promise.all([
    import('chardet'),
    import('iconv-lite'),
  ]);
  const first = bytes.findIndex((byte) => byte > 0x7f);
  const sample = bytes.subarray(Math.max(0, first - 1024), first + SAMPLE_BYTES);
  const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;
  // A log that was cut in the middle of a character.
  if (count(sample.toString(), /[\u0080-\uFFFC]/g) > 4 * count(sample.toString(), /\uFFFD/g)) return 'utf-8';
  // chardet takes a few lines of Thai for Japanese or Greek, and the scanner would then miss a Thai label.
  const thai = iconv.decode(sample, 'windows-874');
  if (count(thai, THAI_SYLLABLE) > 8 * count(thai, NOT_THAI) + 1) return 'windows-874';
  const guess = chardet.detect(sample) ?? '';
  return iconv.encodingExists(guess) ? guess : 'windows-1252';
}
