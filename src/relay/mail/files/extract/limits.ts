import type { Message } from '../../../../platform/messages.ts';
import { IMAGE_LIMITS } from './image/limits.ts';
import { pastLimit } from './messages.ts';

/** For one file with all that is inside it. docs/reference/file-scanning.md states them. */
export const LIMITS = {
  seconds: 900,
  memoryMib: 2048,
  unpackedMib: 400,
  depth: 8,
  entries: 20_000,
  pages: 2000,
  /** Few enough to be read in `seconds`, at 7 for each. */
  scannedPages: 100,
  pictures: 1000,
  megapixels: IMAGE_LIMITS.pixels / 1e6,
  /** Of all image files. Photographs take about 0.15 seconds for each. */
  totalMegapixels: 5000,
  characters: 60_000_000,
};

/** A4 at 150 dots an inch has a little more. */
export const SCANNED_PAGE_PIXELS = 2_100_000;

export type Limits = typeof LIMITS;
export type LimitName = keyof Limits;

export function limitReason(limits: Limits, name: LimitName): Message {
  return pastLimit[name](limits[name].toLocaleString('en'));
}
