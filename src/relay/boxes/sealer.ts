// Holds the signing key: seals letters, signs heads and notices, and knows every public key that was ever used.

import { statSync } from 'node:fs';
import { join } from 'node:path';
import { type Clock, SECOND } from '../../platform/clock.ts';
import type { Home } from '../../platform/config/home.ts';
import type { Relay } from '../../platform/context.ts';
import type { Content, EvidenceSeal, Jwks, PrunedClaims, Seal } from '../../seal/format.ts';
import { nativeCrypto } from '../../seal/native.ts';
import { SealVerifier } from '../../seal/seal-verifier.ts';
import type { Signer } from '../../seal/sign.ts';
import type { RelayIdentity } from '../access/identity.ts';
import { subjectlessContent } from './copied-subjects.ts';
import type { Box } from './counters.ts';
import { readSigningKeys, SIGNING_KEY_FILE } from './signing-keys.ts';

declare module '../../platform/context.ts' {
  interface Relay {
    sealer: Sealer;
  }
}

/** Replaces a pruned letter's content. It keeps the thread signed, since a reply joins that thread. */
export interface PrunedNotice extends PrunedClaims {
  thread?: string;
}

export type SealNextLetter = (
  box: Box,
  letter: Pick<Seal, 'id' | 'from' | 'from_kind' | 'key_id'> & { content: Content; at: number },
) => { jws: Promise<string>; hash: string; json: string };

export class Sealer {
  readonly #home: Home;
  readonly #identity: RelayIdentity;
  readonly #clock: Clock;
  #loaded: { version: string; signer: Signer; jwks: Jwks; verifier: SealVerifier } | undefined;

  constructor({ home, identity, clock }: Relay) {
    this.#home = home;
    this.#identity = identity;
    this.#clock = clock;
  }

  get jwks(): Jwks {
    return this.#keys().jwks;
  }

  get sealVerifier(): SealVerifier {
    return this.#keys().verifier;
  }

  /** Returns a function that seals a box's next letter. Call once for each transaction, after it has locked its boxes. */
  forTransaction(): SealNextLetter {
    const { signer } = this.#keys();
    return ({ name: box, seq, hash: prev }, { id, from, from_kind, key_id, content, at }) => {
      const { relayId: iss, epoch } = this.#identity;
      const json = JSON.stringify(content);
      const subjectless = subjectlessContent(this.#identity, content);
      const claims: Seal = {
        v: 1,
        iss,
        id,
        from,
        from_kind,
        key_id,
        box,
        epoch,
        seq: seq + 1,
        prev,
        iat: Math.floor(at / SECOND),
        content_sha256: nativeCrypto.sha256(json),
        subjectless_sha256: subjectless && nativeCrypto.sha256(subjectless),
      };
      const { jws, hash } = signer.signOnThreadPool('letter+jwt', claims);
      return { jws, hash, json };
    };
  }

  signEvidence(
    facts: Omit<EvidenceSeal, 'v' | 'iss' | 'iat' | 'output_sha256'>,
    output: string,
    at: number,
  ): string {
    const signed = { v: 1, iss: this.#identity.relayId, iat: Math.floor(at / SECOND) } as const;
    return this.#keys().signer.sign('evidence+jwt', {
      ...signed,
      ...facts,
      output_sha256: nativeCrypto.sha256(output),
    }).jws;
  }

  signHead({ name: box, seq, hash }: Box): string {
    const { relayId: iss, epoch } = this.#identity;
    const iat = Math.floor(this.#clock.now() / SECOND);
    return this.#keys().signer.sign('head+jwt', { v: 1, iss, box, epoch, seq, hash, iat }).jws;
  }

  signPrunedNotice({ iss, id }: Seal, { thread }: Content): string {
    const claims: PrunedNotice = { v: 1, iss, id, iat: Math.floor(this.#clock.now() / SECOND), thread };
    return this.#keys().signer.sign('pruned+jwt', claims).jws;
  }

  signDecision(id: string, content: string): string {
    const { relayId: iss, epoch } = this.#identity;
    const [iat, content_sha256] = [Math.floor(this.#clock.now() / SECOND), nativeCrypto.sha256(content)];
    return this.#keys().signer.sign('decision+jwt', { v: 1, iss, id, epoch, iat, content_sha256 }).jws;
  }

  /**
   * Reloads the keys if the key file has changed. So once any process has sealed with a new key, the next process to
   * lock that box uses the new key too, and no box's chain goes back to the old one.
   */
  #keys() {
    const { ino, mtimeMs } = statSync(join(this.#home.keys, SIGNING_KEY_FILE));
    const version = `${ino}:${mtimeMs}`;
    if (this.#loaded?.version !== version) {
      const { signer, jwks } = readSigningKeys(this.#home);
      this.#loaded = { version, signer, jwks, verifier: new SealVerifier(jwks, nativeCrypto) };
    }
    return this.#loaded;
  }
}
