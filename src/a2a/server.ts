import { type Context, type Handler, Hono } from 'hono';
import type { FeatureServer } from '../feature.ts';
import type { ToolDispatcher } from '../http/dispatcher.ts';
import { countingFailedSignIn } from '../http/rest/routes.ts';
import type { Relay } from '../platform/context.ts';
import { Refusal } from '../platform/errors.ts';
import { type Card, cardFor, publicCard, toLegacyCard } from './card.ts';
import { ADDRESS_ADVICE, type AgentAddress, addressOf, requestedVersion } from './request.ts';
import { checkLetterToGuest } from './tasks/relay-guests.ts';

export const server: FeatureServer = {
  services: (relay) => ({ checkLetterToGuest: (...letter) => checkLetterToGuest(relay, ...letter) }),
  routes(relay, dispatcher) {
    let endpoint: Promise<Handler> | undefined;
    return new Hono()
      .get('/a2a/:name/.well-known/agent-card.json', async (c) => {
        const address = addressOf(c, relay.settings);
        const card = await readCard(relay, dispatcher, c, address);
        const isLegacy = (requestedVersion(c) ?? '0.3') === '0.3';
        return c.json(isLegacy ? toLegacyCard(card, address.url) : card);
      })
      .post('/a2a/:name', async (c, next) => {
        // The SDK is loaded only by a relay that is asked by A2A.
        endpoint ??= import('./endpoint/endpoint.ts').then((module) => module.a2aEndpoint(relay, dispatcher));
        return (await endpoint)(c, next);
      })
      .all('/a2a/*', () => {
        throw new Refusal('not_found', `${ADDRESS_ADVICE} Calls are JSON-RPC, by POST.`);
      });
  },
};

async function readCard(
  relay: Relay,
  dispatcher: ToolDispatcher,
  c: Context,
  { recipient, url }: AgentAddress,
): Promise<Card> {
  if (!c.req.header('authorization')) return publicCard(url);
  try {
    const request = await countingFailedSignIn(relay, c, dispatcher.authenticate(c.req.raw));
    const operation = { name: 'GetAgentCard', toolset: 'mail' };
    return await request.runGuarded(operation, (caller) => cardFor(relay, caller, recipient, url));
  } catch (error) {
    if (error instanceof Refusal && ['unauthorized', 'forbidden'].includes(error.code))
      return publicCard(url);
    throw error;
  }
}
