// The quoted-printable parts of a saved mail or web page (RFC 2045), which break long words and escape all Thai.

import type { Reader } from '../reader.ts';
import { readBase64Files } from './base64-files.ts';
import { decodeText } from './decode.ts';
import { mailPartStarts } from './plain-text.ts';

/** A boundary before the next part's headers, or the next mail in a mailbox. */
const NEXT_PART = /^(?:--\S+|From \S.*)\r?\n[\w-]+:/gm;

export async function readQuotedPrintable(reader: Reader, text: string): Promise<void> {
  let [end, count] = [0, 0];
  for (const start of mailPartStarts(text, 'quoted-printable')) {
    if (start < end) continue;
    NEXT_PART.lastIndex = start;
    end = NEXT_PART.exec(text)?.index ?? text.length;
    const decoded = await decodeText(decodeQuotedPrintable(text.slice(start, end)));
    const part = reader.at(`mail part ${++count}`);
    part.hide(decoded);
    await readBase64Files(part, decoded);
  }
}

function decodeQuotedPrintable(written: string): Buffer {
  const bytes = Buffer.from(written)
    .toString('latin1')
    .replace(/=(?:\r?\n|([\dA-F]{2}))/gi, (_, hex) =>
      hex ? String.fromCharCode(Number.parseInt(hex, 16)) : '',
    );
  return Buffer.from(bytes, 'latin1');
}
