import type { Feature } from '../feature.ts';

/** Commands for the agent's own machine. */
export const local: Feature = {};
