// V8 collects garbage only as its heap fills, so an idle relay would keep its copies of the last file for hours.

import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { SECOND } from '../../../../platform/clock.ts';

/** By then the file has been stored. */
const DELAY_MS = 15 * SECOND;

let timer: NodeJS.Timeout | undefined;

/** Collects garbage once no file has been scanned for a while. */
export function releaseMemorySoon(): void {
  clearTimeout(timer);
  timer = setTimeout(() => {
    setFlagsFromString('--expose-gc');
    runInNewContext('gc')();
  }, DELAY_MS).unref();
}
