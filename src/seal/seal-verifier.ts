// Checks single tokens and letters against a set of public keys. Chains are chain.ts's job.

import { fromBase64, fromBase64url, parseObject } from './encoding.ts';
import {
  type ClaimsByType,
  type Content,
  type CryptoPrimitives,
  type ExportedLetter,
  type Jwks,
  type Seal,
  type SealedLetter,
  thumbprint,
} from './format.ts';

export type TokenFault = 'malformed' | 'unknown_key' | 'bad_signature';
export type ContentFault = 'content_changed' | 'content_missing';
export type FileFault = 'file_changed' | 'file_missing';

/** A token whose signature holds. `hash` is that of its decoded payload. */
export interface VerifiedToken<T> {
  claims: T;
  kid: string;
  hash: string;
}

/** Far longer than any token that the relay signs. A longer one is rejected without parsing. */
const MAX_TOKEN_LENGTH = 8192;

const REQUIRED: Record<keyof ClaimsByType, Record<string, 'string' | 'number'>> = {
  'evidence+jwt': { task_id: 'string', commit: 'string', result: 'string' },
  'letter+jwt': {
    id: 'string',
    from: 'string',
    box: 'string',
    epoch: 'number',
    seq: 'number',
    prev: 'string',
  },
  'head+jwt': { box: 'string', epoch: 'number', seq: 'number', hash: 'string' },
  'pruned+jwt': { id: 'string' },
  'decision+jwt': { id: 'string' },
  'key+jwt': { kid: 'string' },
};

const decoder = new TextDecoder();
const encoder = new TextEncoder();

export class SealVerifier {
  readonly #primitives: CryptoPrimitives;
  readonly #verifiers: Map<unknown, ReturnType<CryptoPrimitives['verifier']>>;

  constructor(jwks: Jwks, primitives: CryptoPrimitives) {
    this.#primitives = primitives;
    // A key is known by its own thumbprint, whatever `kid` the set claims for it.
    this.#verifiers = new Map(jwks.keys.map(({ x }) => [thumbprint(x, primitives), primitives.verifier(x)]));
  }

  token<Typ extends keyof ClaimsByType>(
    typ: Typ,
    jws: unknown,
  ): VerifiedToken<ClaimsByType[Typ]> | TokenFault {
    if (typeof jws !== 'string' || jws.length > MAX_TOKEN_LENGTH) return 'malformed';
    const parts = jws.split('.');
    const [headerBytes, payload, signature] = parts.map(fromBase64url);
    if (parts.length !== 3 || !headerBytes || !payload) return 'malformed';

    const header = parseObject(decoder.decode(headerBytes));
    if (header?.alg !== 'EdDSA' || header.typ !== typ) return 'malformed';
    const verify = this.#verifiers.get(header.kid);
    if (!verify) return 'unknown_key';
    if (!signature || !verify(encoder.encode(`${parts[0]}.${parts[1]}`), signature)) return 'bad_signature';

    const claims = parseObject(decoder.decode(payload));
    const hasRequiredClaims = Object.entries(REQUIRED[typ]).every(
      ([name, type]) => typeof claims?.[name] === type,
    );
    if (claims?.v !== 1 || !hasRequiredClaims) return 'malformed';
    return {
      claims: claims as unknown as ClaimsByType[Typ],
      kid: String(header.kid),
      hash: this.#primitives.sha256(payload),
    };
  }

  /** What is wrong with the content under a checked seal, if anything. */
  content(seal: Seal, { content, pruned }: SealedLetter): ContentFault | undefined {
    if (typeof content === 'string') return this.isContentOf(seal, content) ? undefined : 'content_changed';
    const notice = this.token('pruned+jwt', pruned);
    const isPrunedByRelay =
      typeof notice !== 'string' && notice.claims.id === seal.id && notice.claims.iss === seal.iss;
    return isPrunedByRelay ? undefined : 'content_missing';
  }

  /** What is wrong with the files that come with checked content, if anything. */
  files({ content, files = [] }: ExportedLetter): FileFault | undefined {
    const { attachments = [] }: Partial<Content> =
      (typeof content === 'string' && parseObject(content)) || {};
    if (!Array.isArray(files) || files.length > attachments.length) return 'file_changed';
    for (const [index, { sha256 }] of attachments.entries()) {
      const file = files[index];
      if (typeof file !== 'string') return 'file_missing';
      const bytes = fromBase64(file);
      if (!bytes || this.#primitives.sha256(bytes) !== sha256) return 'file_changed';
    }
    return undefined;
  }

  isContentOf(seal: Pick<Seal, 'content_sha256' | 'subjectless_sha256'>, content: string): boolean {
    // A lone surrogate would hash as U+FFFD does. Sealed content has none: JSON escapes them.
    if (/\p{Surrogate}/u.test(content)) return false;
    return [seal.content_sha256, seal.subjectless_sha256].includes(this.#primitives.sha256(content));
  }
}
