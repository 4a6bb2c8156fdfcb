// libvips reads only the default image of an animated PNG, so each frame is rewritten as a PNG of its own.

import { type Chunk, readChunks, writeChunks } from './containers/png.ts';

export interface ApngFrame {
  png: Buffer;
  left: number;
  top: number;
}

/** The frames after the default image. Each may cover only the part of the picture that changed. */
export function apngFrames(file: Buffer): ApngFrame[] {
  const { chunks } = readChunks(file);
  const header = (chunks[0] as Chunk).data;
  const palette = chunks.filter(({ type }) => type === 'PLTE' || type === 'tRNS');
  const frames: { control: Buffer; pixels: Chunk[] }[] = [];
  for (const { type, data } of chunks) {
    if (type === 'fcTL') frames.push({ control: data, pixels: [] });
    if (type === 'fdAT') frames.at(-1)?.pixels.push({ type: 'IDAT', data: data.subarray(4) });
  }
  return frames
    .filter(({ pixels }) => pixels.length > 0)
    .map(({ control, pixels }) => ({
      png: writeChunks([
        { type: 'IHDR', data: Buffer.concat([control.subarray(4, 12), header.subarray(8)]) },
        ...palette,
        ...pixels,
        { type: 'IEND', data: Buffer.alloc(0) },
      ]),
      left: control.readUInt32BE(12),
      top: control.readUInt32BE(16),
    }));
}
