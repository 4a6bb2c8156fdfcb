// Tells the files that need no parser, and so no child process, from those that do.

import { isUtf8 } from 'node:buffer';
import { BINARY_PATCH } from '../../../../../scan/binary-patch.ts';
import { type Extraction, TEXT_TYPE } from '../extraction.ts';

/** Formats that may be written in ASCII alone, and yet do not hold their words as they are read. */
export const ASCII_FORMAT = /^\s*(?:%PDF-|\{\\rtf|%!PS)/;

/** How a PNG, JPEG, GIF, WebP, TIFF, PDF, zip, gzip, old Office, 7z, RAR, xz or bzip2 file starts in base64. */
export const BASE64_FILE_START =
  /(?<![A-Za-z\d/]|.\+)(?:iVBORw0KGg|\\?\/9j\\?\/|R0lGOD|UklGR|SUkqA|TU0AK|JVBERi0|UEsDB|H4sI|0M8R4KGx|N3q8ryc|UmFyIRo|\/Td6WFo|QlpoOTFB)/;

const MAIL_PART =
  /^Content-Transfer-Encoding: *(base64|quoted-printable) *\r?\n(?:(?:[\w-]+:|[ \t]).*\r?\n){0,200}\r?\n/gim;

/** Where the bodies that a saved mail has in this encoding start. */
export function mailPartStarts(text: string, encoding: 'base64' | 'quoted-printable'): number[] {
  return Array.from(text.matchAll(MAIL_PART))
    .filter(([, stated]) => stated?.toLowerCase() === encoding)
    .map(({ 0: headers, index }) => index + headers.length);
}

export const SVG_START = /^\s*(?:<[?!][^>]*>\s*){0,8}<svg\b/;

/** Undefined unless the bytes are UTF-8 text with no file inside it. */
export function extractPlainText(bytes: Uint8Array): Extraction | undefined {
  if (!isUtf8(bytes) || bytes.includes(0)) return undefined;
  const text = new TextDecoder().decode(bytes);
  if (text.includes(BINARY_PATCH)) return undefined;
  const signs = [ASCII_FORMAT, BASE64_FILE_START, MAIL_PART, SVG_START];
  if (signs.some((sign) => text.search(sign) >= 0)) return undefined;
  return { type: TEXT_TYPE, passages: [{ place: [], text }], unreadable: [] };
}
