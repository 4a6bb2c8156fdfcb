// Hands a message to the official SDK, by the transport of the client's era.

import {
  createMcpHandler,
  isLegacyRequest,
  type Server,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { Relay } from '../../platform/context.ts';
import type { Declaration } from '../../platform/tools/tool.ts';
import type { Visit } from '../desk.ts';
import { serverMaker } from './server.ts';

/** The SDK wants Mcp-Name on these, though MCP 2026-07-28 asks for it only with tools, resources and prompts. */
const eventRequest = z.object({
  method: z.string().startsWith('events/'),
  params: z.object({ name: z.string().regex(/^[\w.-]{1,100}$/) }),
});

export function sdkFor(relay: Relay, tools: Declaration[]) {
  const serverFor = serverMaker(relay, tools);
  const modern = createMcpHandler(({ authInfo }) => serverFor(authInfo?.extra?.visit as Visit), {
    legacy: 'reject',
  });

  return async (visit: Visit, received: Request, parsedBody: unknown): Promise<Response> => {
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
