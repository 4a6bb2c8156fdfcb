// Pictures and documents that text holds in base64: in a web page, a notebook, a saved mail or XML.

import type { Reader } from '../reader.ts';
import { BASE64_FILE_START } from './plain-text.ts';

/** A line of base64, and the break after it as text, JSON or XML writes one. */
const LINE = /([A-Za-z\d+/]+={0,2})((?:\r?\n|\\r|\\n|&#(?:10|13|x[AD]);){1,2}[ \t]{0,16})?/y;

/** Anything shorter is an example, or too small to hold words that the scanner would not decode itself. */
const MIN_LENGTH = 120;

export async function readBase64Files(reader: Reader, text: string): Promise<void> {
  const starts = new RegExp(BASE64_FILE_START, 'g');
  let count = 0;
  for (let start = starts.exec(text); start; start = starts.exec(text)) {
    const { base64, end } = base64At(text, start.index);
    starts.lastIndex = end;
    if (base64.length < MIN_LENGTH) continue;
    reader.spend('entries', 1);
    await reader.at(`embedded file ${++count}`).hidden.readFile(Buffer.from(base64, 'base64'));
  }
}

/** Wrapped base64 has lines of one length, and then perhaps a shorter one. */
function base64At(text: string, start: number): { base64: string; end: number } {
  const lines: string[] = [];
  let end = start;
  for (;;) {
    LINE.lastIndex = end;
    const [whole = '', line = '', lineBreak] = LINE.exec(text) ?? [];
    lines.push(line);
    end += whole.length;
    if (!lineBreak || line.endsWith('=') || line.length !== lines[0]?.length || line.length > 128)
      return { base64: lines.join(''), end };
  }
}
