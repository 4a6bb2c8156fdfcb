// A figure that a feature offers to /metrics. It is read from the store when asked for, so that every
// replica reports the same.

import type { Context } from './context.ts';

export interface GaugeSample {
  value: number;
  labels?: Record<string, string>;
}

export interface Gauge {
  /** Published with `waxbell_` before it. */
  name: string;
  help: string;
  read(context: Context): Promise<GaugeSample[]>;
}
