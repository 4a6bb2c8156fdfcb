// Makes the proof with which a letter leaves this relay, and checks one that comes from another.

import { z } from 'zod';
import type { Relay } from '../../platform/context.ts';
import { isBoxName } from '../../relay/access/names.ts';
import type { StoredLetter } from '../../relay/boxes/letters.ts';
import { parseObject } from '../../seal/encoding.ts';
import type { Seal } from '../../seal/format.ts';
import { nativeCrypto } from '../../seal/native.ts';
import { SealVerifier } from '../../seal/seal-verifier.ts';
import { type LetterProof, letterProof, type RelayKeys } from './extension.ts';

const words = z.object({ subject: z.string(), body: z.string() });
const quoted = words.extend({ from: z.string(), sent_at: z.string() });

/** What is used of another relay's content. A valid seal says nothing of its shape. */
const foreignContent = words.extend({
  forwarded: quoted.extend({ earlier: z.array(quoted).optional() }).optional(),
  attachments: z.array(z.object({ name: z.string(), sha256: z.string() })).optional(),
});

export interface OpenedProof {
  relay: RelayKeys;
  seal: Seal;
  /** The seal as it was signed. */
  jws: string;
  content: z.output<typeof foreignContent>;
}

export function ownRelayKeys({ identity, sealer }: Relay): RelayKeys {
  return { id: identity.relayId, keys: sealer.jwks.keys };
}

/** Undefined if the letter was pruned. */
export function toLetterProof(
  relay: Relay,
  { seal, content }: Pick<StoredLetter, 'seal' | 'content'>,
): LetterProof | undefined {
  return content === null ? undefined : { relay: ownRelayKeys(relay), seal, content };
}

/** Undefined unless the seal holds under the keys that came with it. Whose keys those are is for `pinRelay` to say. */
export function openLetterProof(value: unknown): OpenedProof | undefined {
  const proof = letterProof.safeParse(value).data;
  if (!proof) return undefined;
  const verifier = new SealVerifier(proof.relay, nativeCrypto);
  const checked = verifier.token('letter+jwt', proof.seal);
  if (typeof checked === 'string') return undefined;

  const seal = checked.claims;
  const holds =
    seal.iss === proof.relay.id && isBoxName(seal.from) && verifier.isContentOf(seal, proof.content);
  const content = holds && foreignContent.safeParse(parseObject(proof.content)).data;
  return content ? { relay: proof.relay, seal, jws: proof.seal, content } : undefined;
}
