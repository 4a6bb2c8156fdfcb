// Signs seals and heads with one Ed25519 key.

import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject, sign } from 'node:crypto';
import { promisify } from 'node:util';
import { type ClaimsByType, type PublicKey, thumbprint } from './format.ts';
import { nativeCrypto } from './native.ts';

const signOnPool = promisify(sign);

/** A new private key, as PKCS #8 PEM. */
export function generateSigningKey(): string {
  return generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
}

export class Signer {
  readonly publicKey: PublicKey;
  readonly #privateKey: KeyObject;

  constructor(pem: string) {
    this.#privateKey = createPrivateKey(pem);
    const { crv, x } = createPublicKey(this.#privateKey).export({ format: 'jwk' });
    if (crv !== 'Ed25519' || !x) throw new Error('not an Ed25519 key');
    this.publicKey = { kty: 'OKP', crv, x, kid: thumbprint(x, nativeCrypto), alg: 'EdDSA', use: 'sig' };
  }

  /** The compact JWS, and the hash of its payload, by which the next seal links to it. */
  sign<Typ extends keyof ClaimsByType>(typ: Typ, claims: ClaimsByType[Typ]): { jws: string; hash: string } {
    const { input, hash, withSignature } = this.#encode(typ, claims);
    return { jws: withSignature(sign(null, input, this.#privateKey)), hash };
  }

  /** Like `sign`, on Node's thread pool. The hash is returned at once, so the next seal need not wait for the signature. */
  signOnThreadPool<Typ extends keyof ClaimsByType>(
    typ: Typ,
    claims: ClaimsByType[Typ],
  ): { jws: Promise<string>; hash: string } {
    const { input, hash, withSignature } = this.#encode(typ, claims);
    return { jws: signOnPool(null, input, this.#privateKey).then(withSignature), hash };
  }

  #encode(typ: string, claims: object) {
    const header = Buffer.from(JSON.stringify({ alg: 'EdDSA', typ, kid: this.publicKey.kid }));
    const payload = Buffer.from(JSON.stringify(claims));
    const signed = `${header.toString('base64url')}.${payload.toString('base64url')}`;
    return {
      input: Buffer.from(signed),
      hash: nativeCrypto.sha256(payload),
      withSignature: (signature: Buffer) => `${signed}.${signature.toString('base64url')}`,
    };
  }
}
