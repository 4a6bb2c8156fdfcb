import type { Reader } from '../reader.ts';
import { readBase64Files } from './base64-files.ts';
import { readBinaryPatch } from './binary-patch.ts';
import { decodeText, wideEncodingOf } from './decode.ts';
import { SVG_START } from './plain-text.ts';
import { readQuotedPrintable } from './quoted-printable.ts';
import { stringsIn } from './strings.ts';

export async function readTextFile(reader: Reader, bytes: Buffer): Promise<void> {
  // The gate drops NULs from what it shows, so the text is scanned without them too.
  const text = (await decodeText(bytes)).replaceAll('\0', '');
  reader.show(text);
  // PowerShell starts a log in UTF-16, and other programs append to it in UTF-8.
  if (wideEncodingOf(bytes)) reader.hide(stringsIn([bytes.toString()]));
  await readBase64Files(reader, text);
  await readQuotedPrintable(reader, text);
  await readBinaryPatch(reader, text);
  if (SVG_START.test(text)) await (await import('../graphics/svg.ts')).readSvg(reader.hidden, text);
}
