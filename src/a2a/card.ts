// A box's agent card. It is plain JSON, so serving it does not load the SDK.

import type { Relay } from '../platform/context.ts';
import type { Caller } from '../platform/tools/tool.ts';
import { VERSION } from '../platform/version.ts';
import { findRecipient } from '../relay/mail/send/recipients.ts';
import { SEALS_EXTENSION } from './seals/extension.ts';
import { ownRelayKeys } from './seals/proof.ts';

export const PROTOCOL_VERSIONS = ['1.0', '0.3'];

/** The commonest of the types that the gate reads. */
const MEDIA_TYPES = ['text/plain', 'application/json', 'application/pdf', 'image/png', 'image/jpeg'];

const SKILL = {
  id: 'letter',
  name: 'Answer a letter',
  description:
    'Takes text and files as a letter. The reply can take minutes or hours: if the task is not completed yet, poll it or subscribe to it. Secrets and internal addresses are refused.',
  tags: ['mail'],
};

/** What anyone gets. It is the same for every name, so it does not tell which ones exist. */
export function publicCard(url: string, sealsParams?: object) {
  return {
    name: 'waxbell',
    description: 'A box on a waxbell relay. With a key that may write to it, this card says whose.',
    version: VERSION,
    supportedInterfaces: PROTOCOL_VERSIONS.map((protocolVersion) => ({
      url,
      protocolBinding: 'JSONRPC',
      protocolVersion,
    })),
    capabilities: {
      streaming: true,
      pushNotifications: false,
      extendedAgentCard: true,
      extensions: [{ uri: SEALS_EXTENSION, description: 'Signed proofs of letters.', params: sealsParams }],
    },
    securitySchemes: { bearer: { httpAuthSecurityScheme: { scheme: 'Bearer' } } },
    securityRequirements: [{ schemes: { bearer: { list: [] } } }],
    defaultInputModes: MEDIA_TYPES,
    defaultOutputModes: MEDIA_TYPES,
    skills: [SKILL],
  };
}

export type Card = ReturnType<typeof publicCard>;

export async function cardFor(relay: Relay, caller: Caller, name: string, url: string): Promise<Card> {
  const recipient = await findRecipient(relay, caller, name);
  if (!recipient) return publicCard(url);
  const { description = `The box of ${name} on a waxbell relay.` } = recipient;
  return { ...publicCard(url, ownRelayKeys(relay)), name, description };
}

/** In the shape of 0.3. It keeps `supportedInterfaces`, since a client of 1.0 may not have said which it speaks. */
export function toLegacyCard({ securityRequirements: _, ...card }: Card, url: string) {
  return {
    ...card,
    protocolVersion: '0.3.0',
    url,
    preferredTransport: 'JSONRPC',
    supportsAuthenticatedExtendedCard: true,
    securitySchemes: { bearer: { type: 'http', scheme: 'Bearer' } },
    security: [{ bearer: [] }],
  };
}
