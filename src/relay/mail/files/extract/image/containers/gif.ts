// GIF's blocks: https://www.w3.org/Graphics/GIF/spec-gif89a.txt

import type { Container } from './container.ts';

const [EXTENSION, IMAGE, TRAILER] = [0x21, 0x2c, 0x3b];
const APPLICATION = 0xff;

export function parseGif(file: Buffer): Container {
  const metadata: Buffer[] = [];
  let at = 13 + paletteSize(file.readUInt8(10));
  const readSubBlocks = () => {
    const parts: Buffer[] = [];
    for (let size = file.readUInt8(at++); size > 0; size = file.readUInt8(at++)) {
      parts.push(file.subarray(at, at + size));
      at += size;
    }
    return parts;
  };

  for (let block = file.readUInt8(at++); block !== TRAILER; block = file.readUInt8(at++)) {
    if (block === IMAGE) {
      at += 10 + paletteSize(file.readUInt8(at + 8));
      readSubBlocks();
    } else if (block === EXTENSION) {
      const label = file.readUInt8(at++);
      const start = at;
      metadata.push(Buffer.concat(readSubBlocks()));
      // XMP is written straight through, so that some of its characters serve as the sub-blocks' sizes.
      if (label === APPLICATION) metadata.push(file.subarray(start, at));
    } else throw new RangeError('The GIF has an unknown block.');
  }
  return { metadata, end: at };
}

function paletteSize(flags: number): number {
  return flags & 0x80 ? 3 * 2 ** ((flags & 7) + 1) : 0;
}
