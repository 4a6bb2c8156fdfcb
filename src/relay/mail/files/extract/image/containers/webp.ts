// WebP's RIFF chunks (RFC 9649).

import type { Container } from './container.ts';

const PIXEL_CHUNKS = ['VP8 ', 'VP8L', 'ALPH', 'ANMF'];

export function parseWebp(file: Buffer): Container {
  const metadata: Buffer[] = [];
  const end = 8 + file.readUInt32LE(4);
  for (let at = 12; at < end; ) {
    const size = file.readUInt32LE(at + 4);
    const type = file.toString('latin1', at, at + 4);
    if (!PIXEL_CHUNKS.includes(type)) metadata.push(file.subarray(at + 8, at + 8 + size));
    at += 8 + size + (size % 2);
  }
  return { metadata, end };
}
