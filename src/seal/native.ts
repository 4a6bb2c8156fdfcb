// The primitives from node:crypto: what the server checks with on every read.

import { createPublicKey, hash, verify } from 'node:crypto';
import type { CryptoPrimitives } from './format.ts';

export const nativeCrypto: CryptoPrimitives = {
  sha256: (data) => hash('sha256', data, 'base64url'),
  verifier(x) {
    const key = createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } });
    return (signed, signature) => verify(null, signed, key, signature);
  },
};
