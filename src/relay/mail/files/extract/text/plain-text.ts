// Tells the files that need no parser, and so no child process, from those that do.

import { isUtf8 } from 'node:buffer';
import { BINARY_PATCH } from '../../../../../scan/binary-patch.ts';
import { type Extraction, TEXT_TYPE } from '../extraction.ts';

/** Formats that may be written in ASCII alone, and yet do not hold their words as they are read. */
export const ASCII_FORMAT = /^\s*(?:%PDF-|\{\\rtf|%!PS)/;

/** How a PNG, JPEG, GIF, WebP, PDF, zip or gzip file starts in base64. */
export const BASE64_FILE_START =
  /(?<![A-Za-z\d/]|.\+)(?:iVBORw0KGg|\\?\/9j\\?\/|R0lGOD|UklGR|JVBERi0|UEsDB|H4sI)/;

export const SVG_START = /^\s*(?:<[?!][^>]*>\s*){0,8}<svg\b/;

/** Undefined unless the bytes are UTF-8 text with no file inside it. */
export function extractPlainText(bytes: Uint8Array): Extraction | undefined {
  if (!isUtf8(bytes) || bytes.includes(0)) return undefined;
  const text = new TextDecoder().decode(bytes);
  if (text.includes(BINARY_PATCH)) return undefined;
  if ([ASCII_FORMAT, BASE64_FILE_START, SVG_START].some((pattern) => pattern.test(text))) return undefined;
  return { type: TEXT_TYPE, passages: [{ place: [], text }], unreadable: [] };
}
