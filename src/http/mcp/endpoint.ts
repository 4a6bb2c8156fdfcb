// /mcp: one stateless endpoint for both the 2025 and the 2026 versions of MCP.

import type { Handler } from 'hono';
import type { Relay } from '../../platform/context.ts';
import { Refusal, unavailableRefusal } from '../../platform/errors.ts';
import { parseIfSmallJson } from '../../platform/tools/coerce.ts';
import type { AuthenticatedRequest, ToolDispatcher } from '../dispatcher.ts';
import { readAgentJsonBody } from '../request.ts';
import { logProtocolError } from './error-log.ts';
import { tryFastPath } from './fast-path.ts';
import { createSdkHandler, type McpExtension } from './server.ts';

const PARSE_ERROR = -32700;
const INVALID_REQUEST = -32600;
/** The SDK's own limit, which it applies only after it has read every message. */
const MAX_BATCH = 100;

/** Used while the database is unavailable, so that a model which calls a tool is told to try again. */
const DATABASE_DOWN: AuthenticatedRequest = {
  agent: '',
  tools: [],
  instructions: () => '',
  callTool: () => Promise.reject(unavailableRefusal()),
  runGuarded: () => Promise.reject(unavailableRefusal()),
};

export function mcpEndpoint(relay: Relay, dispatcher: ToolDispatcher, extensions: McpExtension[]): Handler {
  const handleWithSdk = createSdkHandler(relay, dispatcher.tools, extensions);

  return async (c) => {
    const request = await dispatcher.authenticate(c.req.raw).catch((err) => {
      if (err instanceof Refusal) throw err;
      relay.log.error({ err }, 'a key could not be checked');
      return DATABASE_DOWN;
    });
    if (c.req.method !== 'POST') {
      const message = 'This endpoint keeps no session and no stream. Use POST.';
      return c.json(rpcError(INVALID_REQUEST, message), 405, { allow: 'POST' });
    }

    let parsedBody: unknown;
    try {
      parsedBody = await readAgentJsonBody(c, relay.rateLimits, request.agent, withDecodedArguments);
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== 'invalid_argument') throw error;
      return c.json(rpcError(PARSE_ERROR, error.message), 400);
    }
    if (request === DATABASE_DOWN && !isToolCall(parsedBody)) throw unavailableRefusal();
    if (Array.isArray(parsedBody) && !isAnswerable(parsedBody)) {
      const message = `A batch must not repeat an id, or hold a cancellation or more than ${MAX_BATCH} messages. Send them apart.`;
      return c.json(rpcError(INVALID_REQUEST, message), 400);
    }

    const answer = await tryFastPath(request, c.req.raw.headers, parsedBody);
    if (answer) return c.json(answer);
    const response = await handleWithSdk(request, c.req.raw, parsedBody);
    await logProtocolError(relay, request.agent, parsedBody, response);
    return response;
  };
}

/** Some clients send a call's arguments as one JSON string, or as null. */
function withDecodedArguments(message: unknown = null): unknown {
  if (isToolCall(message)) message.params.arguments = parseIfSmallJson(message.params.arguments ?? {}, '{');
  return message;
}

function isToolCall(message: unknown): message is { params: { arguments?: unknown } } {
  const { method, params } = (message ?? {}) as Record<string, unknown>;
  return method === 'tools/call' && typeof params === 'object' && params !== null;
}

/** The SDK responds to a batch once every id has a response. A cancelled id gets none, and a repeated id only one. */
function isAnswerable(batch: ({ id?: unknown; method?: unknown } | null)[]): boolean {
  if (batch.length > MAX_BATCH) return false;
  const ids = batch.flatMap((message) => message?.id ?? []);
  return (
    new Set(ids).size === ids.length &&
    !batch.some((message) => message?.method === 'notifications/cancelled')
  );
}

function rpcError(code: number, message: string) {
  return { jsonrpc: '2.0', id: null, error: { code, message, data: { code: 'invalid_argument', message } } };
}
