// Identifies a delivery target in the database without storing its URL or token.

import { createHash } from 'node:crypto';

/** Only 16 bits, so that it cannot confirm a guess at a secret: one wrong guess in 65,536 also matches. */
export function fingerprintOf(...settings: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(settings)).digest('hex').slice(0, 4);
}
