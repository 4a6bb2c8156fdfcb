// Hands a message to the official SDK, by the transport of the client's era.

import {
  type CallToolRequestParams,
  type CallToolResult,
  createMcpHandler,
  isLegacyRequest,
  Server,
  type Tool,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { Relay } from '../../platform/context.ts';
import { type ToolDeclaration, toJsonSchema } from '../../platform/tools/tool.ts';
import { VERSION } from '../../platform/version.ts';
import { addEvents, EVENT_CAPABILITIES } from '../../relay/doorbell/subscriptions/mcp-events.ts';
import type { AuthenticatedRequest } from '../dispatcher.ts';

/** The SDK wants Mcp-Name on these, though MCP 2026-07-28 asks for it only with tools, resources and prompts. */
const eventRequest = z.object({
  method: z.string().startsWith('events/'),
  params: z.object({ name: z.string().regex(/^[\w.-]{1,100}$/) }),
});

export function createSdkHandler(relay: Relay, tools: ToolDeclaration[]) {
  const serverFor = createServerFactory(relay, tools);
  const modern = createMcpHandler(
    ({ authInfo }) => serverFor(authInfo?.extra?.visit as AuthenticatedRequest),
    {
      legacy: 'reject',
    },
  );

  return async (visit: AuthenticatedRequest, received: Request, parsedBody: unknown): Promise<Response> => {
    const request = withoutBody(received, parsedBody);
    if (await isLegacyRequest(request, parsedBody))
      return answerLegacy(serverFor(visit), request, parsedBody);
    return modern.fetch(request, {
      parsedBody,
      authInfo: { token: '', clientId: '', scopes: [], extra: { visit } },
    });
  };
}

/** Small clients send any Accept and Content-Type. The body is JSON by now, and so is every answer. */
function withoutBody(request: Request, parsedBody: unknown): Request {
  const headers = new Headers(request.headers);
  const event = eventRequest.safeParse(parsedBody).data?.params.name;
  if (event && !headers.has('mcp-name')) headers.set('mcp-name', event);
  headers.set('accept', 'application/json, text/event-stream');
  headers.set('content-type', 'application/json');
  return new Request(request.url, { method: 'POST', headers });
}

async function answerLegacy(server: Server, request: Request, parsedBody: unknown): Promise<Response> {
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  try {
    return await transport.handleRequest(request, { parsedBody });
  } finally {
    await server.close();
  }
}

// An MCP server for one request. It is cheap to make, because the schemas are built once.

export const SERVER_INFO = { name: 'waxbell', version: VERSION };

export function createServerFactory(
  relay: Relay,
  tools: ToolDeclaration[],
): (visit: AuthenticatedRequest) => Server {
  // Output schemas would double what a model reads. OpenAPI has them.
  const published = tools.map(
    ({ name, title, description, input, annotations }) =>
      ({ name, title, description, inputSchema: toJsonSchema(input), annotations }) as Tool,
  );

  return (visit) => {
    const { instructions } = visit;
    const server = new Server(SERVER_INFO, {
      capabilities: { tools: {}, ...EVENT_CAPABILITIES },
      instructions,
    });
    server.setRequestHandler('tools/list', () => ({
      tools: published.filter(({ name }) => visit.tools.some((tool) => tool.name === name)),
    }));
    server.setRequestHandler('tools/call', ({ params }) => handleToolCall(visit, params));
    addEvents(server, relay, visit);
    return server;
  };
}

export function handleToolCall(
  visit: AuthenticatedRequest,
  params: CallToolRequestParams,
): Promise<CallToolResult> {
  return visit.callTool(params.name, params.arguments).then(
    (result) => ({ content: asText(result), structuredContent: result }),
    (refusal) => ({ content: asText(refusal), isError: true }),
  );
}

function asText(value: unknown): CallToolResult['content'] {
  return [{ type: 'text', text: JSON.stringify(value) }];
}
