// Checks an export offline. Nothing here needs Node, a relay or a network.

import { type ExportSource, type Verdict, type VerifyOptions, verifyWith } from './export.ts';
import { portableCrypto } from './portable.ts';

export type { Decision } from './decision.ts';
export { explain, type Problem, type ProblemCode } from './export.ts';
export type { Attachment, Content, ExportedLetter, Head, Jwks, Seal, SealedLetter } from './format.ts';
export type { Verdict, VerifyOptions };

/** Checks the output of `waxbell export` or `waxbell council export`, given whole or line by line. */
export function verify(source: ExportSource, options: VerifyOptions = {}): Promise<Verdict> {
  return verifyWith(portableCrypto, source, options);
}
