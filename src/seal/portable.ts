// The primitives in plain JavaScript: slower than the native ones, and the same in any runtime.

import * as ed25519 from '@noble/ed25519';
import { sha256, sha512 } from '@noble/hashes/sha2.js';
import { fromBase64url, toBase64url } from './encoding.ts';
import type { CryptoPrimitives } from './format.ts';

ed25519.hashes.sha512 = sha512;

export const portableCrypto: CryptoPrimitives = {
  sha256: (data) => toBase64url(sha256(typeof data === 'string' ? new TextEncoder().encode(data) : data)),
  verifier(x) {
    const key = fromBase64url(x);
    return (signed, signature) =>
      key?.length === 32 &&
      signature.length === 64 &&
      ed25519.verify(signature, signed, key, { zip215: false });
  },
};
