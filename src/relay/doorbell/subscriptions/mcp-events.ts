// MCP Events, as ChatGPT documents them: one event, delivered by webhook. The SDK's own experimental
// extension speaks another draft, so the three methods are registered here.

import { ProtocolError, type Server } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { AuthenticatedRequest } from '../../../http/dispatcher.ts';
import { iso } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import type { Refusal } from '../../../platform/errors.ts';
import { createArgumentParser, textUpTo } from '../../../platform/tools/arguments.ts';
import { parseIfJson } from '../../../platform/tools/coerce.ts';
import type { Caller } from '../../../platform/tools/tool.ts';
import { MAIL_TOOLSET } from '../can-read.ts';
import { MAIL_EVENT } from './bells.ts';
import { CallbackNotVerified, subscribe, unsubscribe } from './subscribe.ts';

export const EVENT_CAPABILITIES = { events: {}, extensions: { 'io.modelcontextprotocol/events': {} } };

const EMPTY_SCHEMA = { type: 'object', properties: {}, additionalProperties: false };

const MAIL_WAITING = {
  name: MAIL_EVENT,
  description: 'You have unread letters. The event says nothing about them: call list_inbox.',
  delivery: ['webhook'],
  inputSchema: EMPTY_SCHEMA,
  payloadSchema: EMPTY_SCHEMA,
};

const name = z.enum([MAIL_EVENT]);
const delivery = z.object({ mode: z.enum(['webhook']).optional(), url: textUpTo(2000) });
const secret = z.string().refine(isSecret, 'must be whsec_ and the base64 of 24 to 64 bytes');

const noArguments = z.unknown().refine(isEmpty, `must be empty: ${MAIL_EVENT} takes none`);

const readSubscription = createArgumentParser(
  z.object({
    name,
    arguments: noArguments.optional(),
    delivery: delivery.extend({ secret }),
    ttlMs: z.int().min(1).optional(),
  }),
);
const readCancellation = createArgumentParser(z.object({ name, delivery }));

/** Checked by the readers above, whose refusals quote nothing. */
const UNCHECKED = { params: z.looseObject({}).optional() };

export function addEvents(server: Server, relay: Relay, visit: AuthenticatedRequest): void {
  const answer = (
    errand: { name: string; toolset?: string },
    work: (caller: Caller, params: unknown) => Promise<Record<string, unknown>>,
  ) =>
    server.setRequestHandler(errand.name, UNCHECKED, (params) =>
      visit.runGuarded(errand, (caller) => work(caller, params)).catch(asProtocolError),
    );

  server.setRequestHandler('events/list', UNCHECKED, () => ({
    events: visit.tools.some(({ toolset }) => toolset === MAIL_TOOLSET) ? [MAIL_WAITING] : [],
  }));
  answer({ name: 'events/subscribe', toolset: MAIL_TOOLSET }, async (caller, params) => {
    const { delivery, ttlMs } = readSubscription(params);
    const { id, expires_at } = await subscribe(
      relay,
      caller,
      { url: delivery.url, secret: delivery.secret },
      ttlMs,
    );
    return { id, refreshBefore: iso(expires_at), cursor: null, truncated: false };
  });
  // Giving something up takes no right.
  answer({ name: 'events/unsubscribe' }, async (caller, params) => {
    await unsubscribe(relay, caller, readCancellation(params).delivery.url);
    return {};
  });
}

function isEmpty(value: unknown): boolean {
  return JSON.stringify(parseIfJson(value, '{')) === '{}';
}

function isSecret(text: string): boolean {
  const base64 = text.replace(/^whsec_/, '');
  const bytes = Buffer.from(base64, 'base64');
  return text !== base64 && bytes.toString('base64') === base64 && bytes.length >= 24 && bytes.length <= 64;
}

const CALLBACK_ERROR = -32015;
const INVALID_PARAMS = -32602;
const INTERNAL_ERROR = -32603;

function asProtocolError(refusal: Refusal): never {
  const passing = refusal.code === 'unavailable' || refusal.code === 'rate_limited';
  const code =
    refusal instanceof CallbackNotVerified ? CALLBACK_ERROR : passing ? INTERNAL_ERROR : INVALID_PARAMS;
  throw new ProtocolError(code, refusal.message, { code: refusal.code, ...refusal.details });
}
