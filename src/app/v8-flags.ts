// V8 grows its heap and its compilers for the burst of loading, and keeps them so in a process that then
// idles for hours.

import { setFlagsFromString } from 'node:v8';

/** For a process that is loading, or that never has much to do. */
export function favourMemory(): void {
  setFlagsFromString('--optimize-for-size --no-turbofan --semi-space-growth-factor=1');
}

/** V8's defaults. */
export function favourSpeed(): void {
  setFlagsFromString('--no-optimize-for-size --turbofan --semi-space-growth-factor=2');
}
