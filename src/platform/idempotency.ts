// Idempotency keys. A request that is repeated under the same key gets its first result and does nothing;
// a different request under that key is refused. Each feature stores the two hashes with what it made.

import { HOUR } from './clock.ts';
import { Refusal } from './errors.ts';

/** After this long, a key may be used again. */
export const IDEMPOTENCY_WINDOW_MS = 12 * HOUR;

/** One kind of request. Its hashes are stored, so only `conflictMessage` may ever change. */
export interface IdempotencyScheme {
  /** The first part of each MAC, so that the keys of two kinds never collide. */
  keyLabel: string;
  fingerprintLabel: string;
  /** Only for the board, whose stored fingerprints were made without the agent's name. */
  fingerprintOmitsAgent?: boolean;
  conflictMessage: string;
}

/** Both are MACs, because a key is free text and a request may hold text that was redacted. */
export interface IdempotencyHashes {
  /** The MAC of the agent and its idempotency key, by which the earlier request is found. */
  idempotency: string;
  /** The MAC of the idempotency key and the request. */
  fingerprint: string;
}

/** `request` is hashed as JSON, so the order of its fields matters. Without a key there are no hashes. */
export function hashRequest(
  identity: { mac(label: string, ...parts: string[]): string },
  scheme: IdempotencyScheme,
  { agent, key, request }: { agent: string; key: string | undefined; request: unknown },
): IdempotencyHashes | undefined {
  if (key === undefined) return undefined;
  const scope = scheme.fingerprintOmitsAgent ? [key] : [agent, key];
  return {
    idempotency: identity.mac(scheme.keyLabel, agent, key),
    fingerprint: identity.mac(scheme.fingerprintLabel, ...scope, JSON.stringify(request)),
  };
}

/** Refuses a request that is not the one stored under its key. */
export function checkSameRequest(
  scheme: IdempotencyScheme,
  hashes: IdempotencyHashes,
  storedFingerprint: string | null | undefined,
): void {
  if (storedFingerprint !== hashes.fingerprint)
    throw new Refusal('idempotency_conflict', scheme.conflictMessage);
}
