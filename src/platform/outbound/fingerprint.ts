// Tells the owner's few targets apart in the database, where their URLs and tokens must never be.

import { createHash } from 'node:crypto';

/** Only 16 bits, so that it cannot confirm a guess at a secret: one wrong guess in 65,536 fits as well. */
export function fingerprintOf(...settings: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(settings)).digest('hex').slice(0, 4);
}
