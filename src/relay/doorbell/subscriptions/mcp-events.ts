// MCP Events, as ChatGPT documents them: one event, delivered by webhook. The SDK's own experimental
// extension implements another draft, so the three methods are registered here.

import { z } from 'zod';
import type { McpExtension } from '../../../http/mcp/server.ts';
import { iso } from '../../../platform/clock.ts';
import type { Refusal } from '../../../platform/errors.ts';
import { createArgumentParser, textUpTo } from '../../../platform/tools/arguments.ts';
import { parseIfJson } from '../../../platform/tools/coerce.ts';
import type { Caller } from '../../../platform/tools/tool.ts';
import { MAIL_TOOLSET } from '../can-read.ts';
import { MAIL_EVENT } from './bells.ts';
import { CallbackNotVerified, subscribe, unsubscribe } from './subscribe.ts';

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

const parseSubscribe = createArgumentParser(
  z.object({
    name,
    arguments: noArguments.optional(),
    delivery: delivery.extend({ secret }),
    ttlMs: z.int().min(1).optional(),
  }),
);
const parseUnsubscribe = createArgumentParser(z.object({ name, delivery }));

/** Turns off the SDK's validation in favour of the parsers above, whose errors never quote an argument's value. */
const UNCHECKED = { params: z.looseObject({}).optional() };

export const mcpEvents: McpExtension = {
  capabilities: { events: {}, extensions: { 'io.modelcontextprotocol/events': {} } },
  register(server, relay, request) {
    const handle = (
      operation: { name: string; toolset?: string },
      run: (caller: Caller, params: unknown) => Promise<Record<string, unknown>>,
    ) =>
      server.setRequestHandler(operation.name, UNCHECKED, (params) =>
        request.runGuarded(operation, (caller) => run(caller, params)).catch(asProtocolError),
      );

    server.setRequestHandler('events/list', UNCHECKED, () => ({
      events: request.tools.some(({ toolset }) => toolset === MAIL_TOOLSET) ? [MAIL_WAITING] : [],
    }));
    handle({ name: 'events/subscribe', toolset: MAIL_TOOLSET }, async (caller, params) => {
      const { delivery, ttlMs } = parseSubscribe(params);
      const callback = { url: delivery.url, secret: delivery.secret };
      const { id, expires_at } = await subscribe(relay, caller, callback, ttlMs);
      return { id, refreshBefore: iso(expires_at), cursor: null, truncated: false };
    });
    // Unsubscribing needs no toolset.
    handle({ name: 'events/unsubscribe' }, async (caller, params) => {
      await unsubscribe(relay, caller, parseUnsubscribe(params).delivery.url);
      return {};
    });
  },
};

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

async function asProtocolError(refusal: Refusal): Promise<never> {
  // Not a static import: every command that opens the relay loads this module, and the SDK is large.
  const { ProtocolError } = await import('@modelcontextprotocol/server');
  const isTemporary = refusal.code === 'unavailable' || refusal.code === 'rate_limited';
  const code =
    refusal instanceof CallbackNotVerified ? CALLBACK_ERROR : isTemporary ? INTERNAL_ERROR : INVALID_PARAMS;
  throw new ProtocolError(code, refusal.message, { code: refusal.code, ...refusal.details });
}
