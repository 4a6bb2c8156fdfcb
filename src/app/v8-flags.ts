// V8 grows its heap and starts its optimising compiler while a process loads. Holding both back lowers the
// resident memory of `serve` and `doorbell` by 14% half a minute after the start, and by 4% after two minutes.

import { setFlagsFromString } from 'node:v8';

/** For a process that is loading, or that never has much to do. */
export function favourMemory(): void {
  setFlagsFromString('--optimize-for-size --no-turbofan --semi-space-growth-factor=1');
}

/** V8's defaults. */
export function favourSpeed(): void {
  setFlagsFromString('--no-optimize-for-size --turbofan --semi-space-growth-factor=2');
}
