// TIFF has no end marker and no fixed order, so all that is not a strip or tile of pixels counts as metadata.

import type { Container } from './container.ts';

/** The tags that give the offsets of strips or tiles, and those that give their sizes. */
const PIXEL_TAGS = [
  [273, 279],
  [324, 325],
] as const;
const SHORT = 3;
const ENTRY_SIZE = 12;
/** The bytes in one value of each type. */
const TYPE_SIZES = [0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4];

export function parseTiff(file: Buffer): Container {
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const littleEndian = file.toString('latin1', 0, 2) === 'II';
  const short = (at: number) => view.getUint16(at, littleEndian);
  const long = (at: number) => view.getUint32(at, littleEndian);
  const valuesAt = (entry: number | undefined): number[] => {
    if (entry === undefined) return [];
    const [read, size] = short(entry + 2) === SHORT ? [short, 2] : [long, 4];
    const length = long(entry + 4);
    if (length * size > file.length) throw new RangeError('A TIFF tag is longer than its file.');
    const start = length * size > 4 ? long(entry + 8) : entry + 8;
    return Array.from({ length }, (_, index) => read(start + index * size));
  };

  const strips: { start: number; end: number }[] = [];
  let end = 0;
  const seen = new Set([0]);
  for (let directory = long(4); !seen.has(directory); ) {
    seen.add(directory);
    const length = short(directory);
    const offsets = Array.from({ length }, (_, index) => directory + 2 + index * ENTRY_SIZE);
    const entries = new Map(offsets.map((entry) => [short(entry), entry]));
    for (const [offsetsTag, sizesTag] of PIXEL_TAGS) {
      const sizes = valuesAt(entries.get(sizesTag));
      for (const [index, start] of valuesAt(entries.get(offsetsTag)).entries())
        strips.push({ start, end: start + (sizes[index] ?? 0) });
    }
    for (const entry of offsets) {
      const size = long(entry + 4) * (TYPE_SIZES[short(entry + 2)] ?? 0);
      if (size > 4) end = Math.max(end, long(entry + 8) + size);
    }
    const link = directory + 2 + length * ENTRY_SIZE;
    end = Math.max(end, link + 4);
    directory = long(link);
  }

  const metadata: Buffer[] = [];
  let reached = 0;
  for (const strip of strips.sort((a, b) => a.start - b.start)) {
    if (strip.start > reached) metadata.push(file.subarray(reached, strip.start));
    reached = Math.max(reached, strip.end);
  }
  return { metadata: [...metadata, file.subarray(reached, end)], end: Math.max(reached, end) };
}
