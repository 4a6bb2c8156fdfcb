// The binary files in a Git patch. Each is deflated and then written in base85, once as it is and once as it was.

import { findBinaryBlocks } from '../../../../../scan/binary-patch.ts';
import { TEXT_TYPE } from '../extraction.ts';
import { reasons } from '../messages.ts';
import type { Reader } from '../reader.ts';
import { unscannable } from '../unscannable.ts';

const DIGITS = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~';

export async function readBinaryPatch(reader: Reader, text: string): Promise<void> {
  for (const [index, { start, end, isDelta }] of findBinaryBlocks(text).entries()) {
    reader.spend('entries', 1);
    const block = reader.at(`binary patch ${index + 1}`).hidden;
    await block.attempt(TEXT_TYPE, () => {
      if (isDelta) throw unscannable(reasons.binaryDelta);
      // Only the last line has padding, which inflating ignores.
      return block.readFile(block.inflate(decodeBase85(text.slice(start, end)), 'zlib').data);
    });
  }
}

function decodeBase85(lines: string): Buffer {
  const digits = lines.replace(/^.|\s/gm, '');
  const bytes = Buffer.alloc(Math.ceil(digits.length / 5) * 4);
  for (let group = 0; 5 * group < digits.length; group++) {
    let value = 0;
    for (const digit of digits.slice(5 * group, 5 * group + 5)) value = value * 85 + DIGITS.indexOf(digit);
    bytes.writeUInt32BE(value, 4 * group);
  }
  return bytes;
}
