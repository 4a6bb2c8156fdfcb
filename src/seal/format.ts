// The signed formats. They are public (docs/internals/seal.md), so fields may be added but never changed or removed.

/** A letter as it is stored and exported. `pruned` stands in for content that the relay removed. */
export interface SealedLetter {
  seal: string;
  content?: string;
  pruned?: string;
}

/** A line of an export. `files` has the bytes of each of the content's attachments, in base64. */
export interface ExportedLetter extends SealedLetter {
  files?: (string | null)[];
}

/** What `content` holds. The salt keeps a short letter from being guessed through its hash. */
export interface Content {
  salt: string;
  to: string;
  cc?: string[];
  author?: string;
  subject: string;
  /** Set if the relay copied the subject: the id of the letter in which it was first written. */
  subject_of?: string;
  body: string;
  thread: string;
  in_reply_to?: string;
  redacted?: true;
  forwarded?: ForwardedLetter;
  attachments?: Attachment[];
}

/** The relay copies it from the original after checking that letter's seal, so a sender cannot misquote it. */
export interface ForwardedLetter {
  /** The original's id, by which an erase finds its forwards. */
  id?: string;
  from: string;
  from_kind?: 'guest';
  author?: string;
  sent_at: string;
  subject: string;
  subject_of?: string;
  body: string;
  redacted?: true;
  /** If that letter was itself a forward: the letters that it carried, newest first. */
  earlier?: Omit<ForwardedLetter, 'earlier'>[];
}

export interface Attachment {
  name: string;
  type: string;
  size: number;
  /** Of the file's bytes, in base64url. */
  sha256: string;
  scanned: boolean;
}

interface Signed {
  v: 1;
  iss: string;
  iat: number;
}

export interface Seal extends Signed {
  id: string;
  from: string;
  /** Set if the sender was a guest or a contact when it wrote. */
  from_kind?: 'guest';
  key_id?: string;
  box: string;
  epoch: number;
  seq: number;
  prev: string;
  content_sha256: string;
  /** Of the content without the subjects that the relay copied into it, which replaces it if one of those is erased. */
  subjectless_sha256?: string;
}

/** A verifier's or a reviewer's report on one commit. */
export interface EvidenceSeal extends Signed {
  task_id: string;
  run_id: string;
  check_id: string;
  kind: string;
  result: string;
  checker: string;
  vendor?: string;
  project?: string;
  commit: string;
  command?: string;
  exit_code?: number;
  landed_commit?: string;
  output_sha256: string;
}

export interface Head extends Signed {
  box: string;
  epoch: number;
  seq: number;
  hash: string;
}

export interface PrunedClaims extends Signed {
  id: string;
}

/** Signs the record of a closed decision. */
export interface DecisionSeal extends Signed {
  id: string;
  epoch: number;
  content_sha256: string;
}

/** By which a signing key vouches for the one that replaces it. */
export interface KeyEndorsement extends Signed {
  kid: string;
}

/** Each kind of token by its JWS `typ`, which keeps one from passing as another. */
export interface ClaimsByType {
  'evidence+jwt': EvidenceSeal;
  'letter+jwt': Seal;
  'head+jwt': Head;
  'pruned+jwt': PrunedClaims;
  'decision+jwt': DecisionSeal;
  'key+jwt': KeyEndorsement;
}

export interface PublicKey {
  kty: 'OKP';
  crv: 'Ed25519';
  x: string;
  kid: string;
  alg: 'EdDSA';
  use: 'sig';
  /** A `key+jwt`, signed by the key that this one replaced. */
  endorsement?: string;
}

export interface Jwks {
  keys: PublicKey[];
}

/** The cryptography that verifying needs. native.ts uses node:crypto, and portable.ts runs anywhere. */
export interface CryptoPrimitives {
  /** SHA-256 in base64url. Text is hashed as UTF-8. */
  sha256(data: string | Uint8Array): string;
  /** A check of Ed25519 signatures by the public key `x`. */
  verifier(x: string): (signed: Uint8Array, signature: Uint8Array) => boolean;
}

/** The RFC 7638 thumbprint of an Ed25519 public key. */
export function thumbprint(x: string, { sha256 }: CryptoPrimitives): string {
  return sha256(JSON.stringify({ crv: 'Ed25519', kty: 'OKP', x }));
}

/** The Ed25519 keys of a JWKS, or nothing if the value is no JWKS. */
export function readJwks(value: unknown): Jwks | undefined {
  const keys = (value as Partial<Jwks> | null | undefined)?.keys;
  if (!Array.isArray(keys)) return undefined;
  return { keys: keys.filter((key) => key?.crv === 'Ed25519' && typeof key.x === 'string') };
}
