// The blocks of base85 in which Git's patches hold binary files. By chance they have runs such as `pW=Xy7...` in them.

import type { Span } from './finding.ts';

export interface BinaryBlock extends Span {
  /** Whether it is a change to a file, and not the whole file. */
  isDelta: boolean;
}

export const BINARY_PATCH = 'GIT binary patch';

const HEADING = /^(literal|delta) \d+\r?\n/gm;
/** It starts with a letter that gives its length. */
const LINE = /[A-Za-z][\w!#$%&()*+;<=>?@^`{|}~-]{5,65}\r?\n/y;

export function findBinaryBlocks(text: string): BinaryBlock[] {
  if (!text.includes(BINARY_PATCH)) return [];
  return Array.from(text.matchAll(HEADING)).flatMap(({ 0: heading, 1: form, index }) => {
    const start = index + heading.length;
    let end = start;
    // A line at a time: one pattern for a large block would overflow the engine's stack.
    for (LINE.lastIndex = start; LINE.test(text); ) end = LINE.lastIndex;
    return end > start ? { start, end, isDelta: form === 'delta' } : [];
  });
}
