import type { LimitName } from './extraction.ts';

export type Limits = Record<LimitName, number>;

/** For one file with all that is inside it. docs/reference/file-scanning.md states them. */
export const LIMITS: Limits = {
  seconds: 300,
  memoryMib: 2048,
  unpackedMib: 400,
  depth: 8,
  entries: 20_000,
  pages: 2000,
  pictures: 500,
  megapixels: 120,
  characters: 50_000_000,
};

export const MIB = 1024 * 1024;
