// The blocks of base85 in which Git's patches hold binary files. By chance they have runs such as `pW=Xy7...` in them.

import type { Span } from './finding.ts';

export interface BinaryBlock extends Span {
  /** Whether it is a change to a file, and not the whole file. */
  isDelta: boolean;
}

export const BINARY_PATCH = 'GIT binary patch';

/** A line starts with a letter that gives its length. */
const BLOCK = /^((literal|delta) \d+\r?\n)(?:[A-Za-z][\w!#$%&()*+;<=>?@^`{|}~-]{5,65}\r?\n)+/gm;

export function findBinaryBlocks(text: string): BinaryBlock[] {
  if (!text.includes(BINARY_PATCH)) return [];
  return Array.from(text.matchAll(BLOCK), ({ 0: block, 1: heading = '', 2: form, index }) => ({
    start: index + heading.length,
    end: index + block.length,
    isDelta: form === 'delta',
  }));
}
