// Pictures and documents that text holds in base64: in a web page, a notebook, a saved mail, source code or XML.

import { lineBefore } from '../../../../../scan/text.ts';
import type { Reader } from '../reader.ts';
import { BASE64_FILE_START, mailPartStarts } from './plain-text.ts';

/** The digits + and / as JSON, a URL or HTML escapes them. */
const PLUS = /\\u002B|%2B|&#(?:43|x2B);/gi;
const SLASH = /\\\/|%2F|&#(?:47|x2F);/gi;
const LINE = new RegExp(`(?:[A-Z\\d+/]+|${PLUS.source}|${SLASH.source})+=*`, 'iy');

/** As text, JSON or XML writes it, perhaps between two strings that code joins. */
const NEWLINE = /(?:\\n)?(?:['"`][ ,+\\]{0,4})?(?:\r?\n|\\r|\\n|&#(?:10|13|x[AD]);){1,2}/y;
const INDENT = /[ \t]{0,64}(?:(?:\+ |b)?['"`])?/y;
const MAX_WRAPPED_WIDTH = 128;

/** Anything shorter is an example, or too small to hold words that the scanner would not decode itself. */
const MIN_LENGTH = 120;
/** Logs, and the context lines of patches, quote up to this much of a file's start. */
const MAX_EXCERPT_LENGTH = 8192;

export async function readBase64Files(reader: Reader, text: string): Promise<void> {
  const signatures = Array.from(text.matchAll(new RegExp(BASE64_FILE_START, 'g')), ({ index }) => index);
  let [position, count] = [0, 0];
  for (const start of [...signatures, ...mailPartStarts(text, 'base64')].sort((a, b) => a - b)) {
    if (start < position) continue;
    const { base64, end } = base64At(text, start);
    position = end;
    if (base64.length < MIN_LENGTH) continue;
    reader.spend('entries', 1);
    const [file, bytes] = [reader.at(`embedded file ${++count}`).hidden, Buffer.from(base64, 'base64')];
    await (base64.length > MAX_EXCERPT_LENGTH ? file.readFile(bytes) : file.readExcerpt(bytes));
  }
}

/** Wrapped base64 ends at its padding, or at a line that is shorter than the one before. */
function base64At(text: string, start: number): { base64: string; end: number } {
  // In a patch each line starts with a sign, and + is also a digit.
  const sign = /^[+-]/.exec(lineBefore(text, start, MAX_WRAPPED_WIDTH))?.[0];
  let end = start;
  const take = (pattern: RegExp) => {
    pattern.lastIndex = end;
    const [taken = ''] = pattern.exec(text) ?? [];
    end += taken.length;
    return taken;
  };
  const lines: string[] = [];
  for (;;) {
    const line = take(LINE).replace(PLUS, '+').replace(SLASH, '/');
    const isLast = line.endsWith('=') || line.length < (lines.at(-1)?.length ?? 0);
    lines.push(line);
    if (isLast || line.length > MAX_WRAPPED_WIDTH || !take(NEWLINE)) return { base64: lines.join(''), end };
    if (text[end] === sign) end++;
    take(INDENT);
  }
}
