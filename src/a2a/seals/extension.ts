// The A2A extension by which two relays exchange seals. It is public (docs/reference/a2a.md), so fields may be added
// but never changed or removed.
//
//   the card's `params`        RelayKeys, for a caller with a key
//   a message's metadata       LetterProof of the sender's letter
//   a task's metadata          LetterProof of the letter that the message became: the receipt
//   an artifact's metadata     LetterProof of the reply

import { z } from 'zod';

/** The extension's URI, and its key in `metadata`. A caller gets proofs back only if it names it in `A2A-Extensions`. */
export const SEALS_EXTENSION = 'urn:waxbell:a2a:seals:v1';

export const MAX_KEYS = 100;

const publicKey = z.object({
  kty: z.literal('OKP'),
  crv: z.literal('Ed25519'),
  x: z.string().regex(/^[\w-]{43}$/),
  kid: z.string().regex(/^[\w-]{43}$/),
  alg: z.literal('EdDSA'),
  use: z.literal('sig'),
  /** A `key+jwt` in which the key that this one replaced vouches for it. */
  endorsement: z.string().optional(),
});

export const relayKeys = z.object({
  id: z.string().regex(/^relay_[a-z0-9]{20}$/),
  /** Every key that the relay has sealed with, oldest first. */
  keys: z.array(publicKey).min(1).max(MAX_KEYS),
});

/** It brings its own keys, since the sender may have no public address at which to ask for them. */
export const letterProof = z.object({ relay: relayKeys, seal: z.string(), content: z.string() });

export type RelayKeys = z.output<typeof relayKeys>;
export type LetterProof = z.output<typeof letterProof>;
