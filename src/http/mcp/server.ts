// An MCP server for one request. It is cheap to make, because the schemas are built once.

import {
  type CallToolRequestParams,
  type CallToolResult,
  Server,
  type Tool,
} from '@modelcontextprotocol/server';
import type { Relay } from '../../platform/context.ts';
import { type Declaration, jsonSchema } from '../../platform/tools/tool.ts';
import { VERSION } from '../../platform/version.ts';
import { addEvents, EVENT_CAPABILITIES } from '../../relay/doorbell/mcp-events.ts';
import type { Visit } from '../desk.ts';

export const SERVER_INFO = { name: 'waxbell', version: VERSION };

export function serverMaker(relay: Relay, tools: Declaration[]): (visit: Visit) => Server {
  // Output schemas would double what a model reads. OpenAPI has them.
  const published = tools.map(
    ({ name, title, description, input, annotations }) =>
      ({ name, title, description, inputSchema: jsonSchema(input), annotations }) as Tool,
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
    server.setRequestHandler('tools/call', ({ params }) => callTool(visit, params));
    addEvents(server, relay, visit);
    return server;
  };
}

export function callTool(visit: Visit, params: CallToolRequestParams): Promise<CallToolResult> {
  return visit.call(params.name, params.arguments).then(
    (result) => ({ content: asText(result), structuredContent: result }),
    (refusal) => ({ content: asText(refusal), isError: true }),
  );
}

function asText(value: unknown): CallToolResult['content'] {
  return [{ type: 'text', text: JSON.stringify(value) }];
}
