// Hands a message to the official SDK, with a new server for each request: the endpoint keeps no session.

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
import {
  RESULT_IMAGE,
  type ToolDeclaration,
  type ToolResult,
  toJsonSchema,
} from '../../platform/tools/tool.ts';
import { VERSION } from '../../platform/version.ts';
import type { AuthenticatedRequest } from '../dispatcher.ts';

export const SERVER_INFO = { name: 'waxbell', version: VERSION };

/** MCP methods other than those of tools. */
export interface McpExtension {
  capabilities: object;
  /** Sets their handlers on the server of one request. */
  register(server: Server, relay: Relay, request: AuthenticatedRequest): void;
}

/** The SDK requires Mcp-Name on `events/` requests, though MCP 2026-07-28 does only for tools, resources and prompts. */
const eventRequest = z.object({
  method: z.string().startsWith('events/'),
  params: z.object({ name: z.string().regex(/^[\w.-]{1,100}$/) }),
});

export function createSdkHandler(relay: Relay, tools: ToolDeclaration[], extensions: McpExtension[]) {
  // Output schemas are left out, since they would double what a model reads. OpenAPI has them.
  const published = tools.map(
    ({ name, title, description, input, annotations, meta }) =>
      ({
        name,
        title,
        description,
        inputSchema: toJsonSchema(input),
        annotations,
        ...(meta && { _meta: meta }),
      }) as Tool,
  );
  const capabilities = Object.assign({ tools: {} }, ...extensions.map((each) => each.capabilities));

  function createServer(request: AuthenticatedRequest): Server {
    const server = new Server(SERVER_INFO, { capabilities, instructions: request.instructions() });
    server.setRequestHandler('tools/list', () => ({
      tools: published.filter(({ name }) => request.tools.some((tool) => tool.name === name)),
    }));
    server.setRequestHandler('tools/call', ({ params }) => handleToolCall(request, params));
    for (const extension of extensions) extension.register(server, relay, request);
    return server;
  }

  const modern = createMcpHandler(
    ({ authInfo }) => createServer(authInfo?.extra?.request as AuthenticatedRequest),
    { legacy: 'reject' },
  );

  return async (request: AuthenticatedRequest, raw: Request, parsedBody: unknown): Promise<Response> => {
    const bodylessRequest = normalizeHeaders(raw, parsedBody);
    if (await isLegacyRequest(bodylessRequest, parsedBody))
      return handleLegacy(createServer(request), bodylessRequest, parsedBody);
    const authInfo = { token: '', clientId: '', scopes: [], extra: { request } };
    return modern.fetch(bodylessRequest, { parsedBody, authInfo });
  };
}

/** Accept and Content-Type are overwritten, since simple clients send any value. Both bodies are always JSON. */
function normalizeHeaders(raw: Request, parsedBody: unknown): Request {
  const headers = new Headers(raw.headers);
  const event = eventRequest.safeParse(parsedBody).data?.params.name;
  if (event && !headers.has('mcp-name')) headers.set('mcp-name', event);
  headers.set('accept', 'application/json, text/event-stream');
  headers.set('content-type', 'application/json');
  return new Request(raw.url, { method: 'POST', headers });
}

/** For the protocol versions before 2026-07-28. */
async function handleLegacy(
  server: Server,
  bodylessRequest: Request,
  parsedBody: unknown,
): Promise<Response> {
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  try {
    return await transport.handleRequest(bodylessRequest, { parsedBody });
  } finally {
    await server.close();
  }
}

export function handleToolCall(
  request: AuthenticatedRequest,
  params: CallToolRequestParams,
): Promise<CallToolResult> {
  return request
    .callTool(params.name, params.arguments)
    .then(toCallResult, (refusal) => ({ content: [asText(refusal)], isError: true }));
}

/** Claude Code shows a model only `structuredContent` if there is any, so a result with an image has none. */
function toCallResult({ [RESULT_IMAGE]: image, ...result }: ToolResult): CallToolResult {
  if (!image) return { content: [asText(result)], structuredContent: result };
  return {
    content: [asText(result), { type: 'image', mimeType: image.type, data: image.bytes.toString('base64') }],
  };
}

function asText(value: unknown) {
  return { type: 'text' as const, text: JSON.stringify(value) };
}
