// Checks a JSON-RPC request before the SDK decodes it. The SDK would turn a damaged part into some other text or file.

import { z } from 'zod';
import { createArgumentParser } from '../../platform/tools/arguments.ts';
import { isWholeBase64 } from '../../relay/mail/files/send/sources.ts';
import { PROTOCOL_VERSIONS } from '../card.ts';
import { ProtocolRefusal } from '../errors.ts';

const rpcId = z.union([z.string(), z.int()]).nullish();

const rpcRequest = z.object({
  jsonrpc: z.literal('2.0'),
  id: rpcId,
  method: z.string(),
  params: z.looseObject({ message: z.unknown().optional() }).optional(),
});

const base64 = z
  .string()
  .refine((text) => text === '' || isWholeBase64(text), 'is cut short, or is not base64');

/** Has the fields of both versions. */
const part = z
  .object({
    text: z.string(),
    raw: base64,
    url: z.string(),
    filename: z.string(),
    file: z.object({ bytes: base64, uri: z.string(), name: z.string() }).partial(),
  })
  .partial();

const checkParts = createArgumentParser(z.object({ message: z.object({ parts: z.array(part).min(1) }) }));

export type RpcRequest = z.output<typeof rpcRequest>;

/** The id to answer with, even if the rest of the request is wrong. */
export function idOf(body: unknown): string | number | null {
  return z.object({ id: rpcId }).safeParse(body).data?.id ?? null;
}

export function parseRpcRequest(body: unknown, version: string | undefined): RpcRequest {
  const request = rpcRequest.safeParse(body).data;
  if (!request) {
    const message =
      'The body must be one JSON-RPC 2.0 request, with jsonrpc, id, method, and params as an object.';
    throw new ProtocolRefusal('INVALID_REQUEST', message);
  }
  if (version !== undefined && !PROTOCOL_VERSIONS.includes(version))
    throw new ProtocolRefusal(
      'VERSION_NOT_SUPPORTED',
      `A2A-Version must be ${PROTOCOL_VERSIONS.join(' or ')}.`,
    );
  if (request.params?.message) checkParts(request.params);
  return request;
}
