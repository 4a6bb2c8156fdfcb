// A file's type, from its bytes alone.

import { isUtf8 } from 'node:buffer';
import { fileTypeFromBuffer } from 'file-type';
import { TEXT_TYPE, UNKNOWN_TYPE } from './extraction.ts';
import { isNearlyUtf8, isText } from './text/decode.ts';
import { ASCII_FORMAT } from './text/plain-text.ts';

/** What file-type does not know, by how it starts. It takes a tar whose first name starts with "BM" for a bitmap. */
const SIGNATURES: [type: string, start: RegExp][] = [
  ['application/x-tar', /^.{257}ustar(?:\0| {2}\0)/s],
  ['application/x-ds-store', /^\0{3}\cABud1/],
  ['application/applefile', /^\0\cE\cV\cG/],
  ['application/x-python-code', /^.[\n-\cO]\r\n[\0-\cC]\0{3}/s],
  ['application/x-git-pack', /^PACK\0{3}\cB/],
  ['application/x-git-index', /^(?:DIRC\0{3}|\xfftOc|RIDX\0{3}|CGPH\cA|BITM\0|MIDX\cA)/],
  ['image/emf', /^\cA\0{3}.{36} EMF/s],
  ['image/wmf', /^(?:\xd7\xcd\xc6\x9a|[\cA\cB]\0\t\0\0[\cA\cC])/],
  ['image/x-svm', /^VCLMTF/],
];

const ZLIB_START = /^x[\cA^\x9c\xda]/;

export async function detectType(bytes: Buffer): Promise<string> {
  const start = bytes.toString('latin1', 0, 512);
  const own = SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
  if (own) return own;
  if (ZLIB_START.test(start) && !isUtf8(bytes)) return 'application/zlib';
  // Text comes before file-type, which takes any file that starts with "BM" for a bitmap.
  if (!ASCII_FORMAT.test(start) && isText(bytes)) return TEXT_TYPE;
  const known = await fileTypeFromBuffer(bytes).catch(() => undefined);
  return known?.mime.replace(/;.*/, '') ?? (isNearlyUtf8(bytes) ? TEXT_TYPE : UNKNOWN_TYPE);
}
