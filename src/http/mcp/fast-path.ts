// Answers a well-formed `tools/call` as the SDK would, without building its server and transport, which would add
// about three quarters to the CPU time of a send. Every other message is left to the SDK.

import {
  classifyInboundRequest,
  SERVER_INFO_META_KEY,
  SUPPORTED_PROTOCOL_VERSIONS,
} from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { AuthenticatedRequest } from '../dispatcher.ts';
import { handleToolCall, SERVER_INFO } from './server.ts';

/** The newest protocol version that the fast path supports. Newer versions are handled by the SDK. */
const FAST_PATH_PROTOCOL_VERSION = '2026-07-28';
const MODERN_FIELDS = { resultType: 'complete', _meta: { [SERVER_INFO_META_KEY]: SERVER_INFO } };

const plainCall = z.strictObject({
  jsonrpc: z.literal('2.0'),
  id: z.union([z.int(), z.string()]),
  method: z.literal('tools/call'),
  params: z.strictObject({
    // A name with other characters may be encoded in the mcp-name header, so it is left to the SDK.
    name: z.string().regex(/^\w+$/),
    arguments: z.looseObject({}),
    _meta: z.looseObject({}).optional(),
  }),
});

type PlainCall = z.output<typeof plainCall>;

/** The JSON-RPC response, or undefined if the message is one for the SDK. */
export async function tryFastPath(request: AuthenticatedRequest, headers: Headers, message: unknown) {
  const { data: call } = plainCall.safeParse(message);
  const generation = call && protocolGeneration(call, headers);
  if (!generation) return undefined;
  const result = await handleToolCall(request, call.params);
  return {
    result: generation === 'modern' ? { ...result, ...MODERN_FIELDS } : result,
    jsonrpc: '2.0',
    id: call.id,
  };
}

/** Undefined unless the headers and the call agree in full. */
function protocolGeneration(call: PlainCall, headers: Headers): 'legacy' | 'modern' | undefined {
  const version = headers.get('mcp-protocol-version') ?? undefined;
  const isLegacy = version === undefined || SUPPORTED_PROTOCOL_VERSIONS.includes(version);
  if (call.params._meta === undefined) return isLegacy ? 'legacy' : undefined;

  const { kind } = classifyInboundRequest({ httpMethod: 'POST', protocolVersionHeader: version, body: call });
  if (kind === 'legacy' && isLegacy) return kind;
  const announced = headers.get('mcp-method') === call.method && headers.get('mcp-name') === call.params.name;
  return kind === 'modern' && version === FAST_PATH_PROTOCOL_VERSION && announced ? kind : undefined;
}
