// Text in base64, as Kubernetes, Docker, mail and Basic authentication write it.

import { joinRegExp, repeatedAtLeast } from '../text.ts';
import { type DecodedText, decodeMatches } from './decoded-text.ts';

/** Long enough for the shortest private address. */
const RUN = joinRegExp('g', repeatedAtLeast(/[\w+/-]/, 11), /={0,2}/);

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const SIXTETS = new Uint8Array(128);
for (const [value, character] of [...ALPHABET].entries()) SIXTETS[character.charCodeAt(0)] = value;
SIXTETS['-'.charCodeAt(0)] = 62;
SIXTETS['_'.charCodeAt(0)] = 63;

/** How far into a run, such as the path of a URL, the encoded part may start. */
const MAX_LEAD = 64;
const PROBE_LENGTH = 11;

const UTF8 = new TextDecoder();

/** Replaces each base64 run that encodes text with that text; undefined if there is none. */
export function decodeBase64Runs(decoding: DecodedText): DecodedText | undefined {
  return decodeMatches(decoding, RUN, (run) => {
    for (let start = 0; start <= Math.min(MAX_LEAD, run.length - PROBE_LENGTH); start++) {
      const mayStart = start === 0 || '/_-'.includes(run.charAt(start - 1));
      if (mayStart && startsWithText(run, start)) return `\n${fromBase64(run.slice(start))}\n`;
    }
    return undefined;
  });
}

/** Decodes standard or URL-safe base64, with or without padding. */
export function fromBase64(run: string): string {
  const padding = run.indexOf('=');
  const length = Math.floor(((padding < 0 ? run.length : padding) * 3) / 4);
  const bytes: number[] = [];
  for (let index = 0; index < length; index++) bytes.push(byteAt(run, 0, index));
  // For a short run, TextDecoder is slower than String.fromCharCode.
  const isShortAscii = length <= 64 && bytes.every((byte) => byte < 128);
  return isShortAscii ? String.fromCharCode(...bytes) : UTF8.decode(new Uint8Array(bytes));
}

/** Whether the first eight bytes are ASCII (in UTF-8 or UTF-16), or start with Thai or a BOM. Random bytes rarely do. */
function startsWithText(run: string, start: number): boolean {
  if (run.startsWith('4L', start) || run.startsWith('77u', start)) return true;
  // PowerShell's -EncodedCommand has a NUL after each letter.
  const step = byteAt(run, start, 1) === 0 && byteAt(run, start, 3) === 0 ? 2 : 1;
  for (let index = 0; index < 8; index += step) {
    const byte = byteAt(run, start, index);
    if (byte === 0xe0 && index > 0 && byteAt(run, start, index + 1) >> 1 === 0x5c) return true;
    if (byte > 126 || (byte < 32 && byte !== 9 && byte !== 10 && byte !== 13)) return false;
  }
  return true;
}

function byteAt(run: string, start: number, index: number): number {
  const first = start + (((index * 4) / 3) | 0);
  const bits = ((SIXTETS[run.charCodeAt(first)] ?? 0) << 6) | (SIXTETS[run.charCodeAt(first + 1)] ?? 0);
  return (bits >> (4 - 2 * (index % 3))) & 0xff;
}
