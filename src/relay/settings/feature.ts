import type { Feature } from '../../feature.ts';

/** Changing config/waxbell.yaml and .env while the relay runs. */
export const settings: Feature = {};
