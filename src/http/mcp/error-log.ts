// Logs the protocol errors that the SDK responds with. No handler of ours sees them, and apps seldom show them.

import type { Relay } from '../../platform/context.ts';
import { warnThrottled } from '../../platform/rate-limits.ts';

const METHOD_NOT_FOUND = -32601;

/** The SDK's own messages can quote the request, so the log has these instead. */
const REASONS: Record<number, string> = {
  [-32700]: 'not a JSON-RPC message',
  [-32600]: 'not a valid request',
  [METHOD_NOT_FOUND]: 'no such method',
  [-32602]: 'invalid params',
  [-32020]: 'an Mcp-* header is missing, or disagrees with the body',
  [-32022]: 'unsupported protocol version',
};

type RpcResponse = { error?: { code: number } } | null;

/** Logs the first JSON-RPC error in the response, if there is one. */
export async function logProtocolError(
  relay: Relay,
  agent: string,
  message: unknown,
  response: Response,
): Promise<void> {
  if (!response.headers.get('content-type')?.startsWith('application/json')) return;
  const answers = [await response.clone().json()].flat() as RpcResponse[];
  const code = answers.find((answer) => answer?.error)?.error?.code;
  if (code === undefined) return;

  const { method } = (message ?? {}) as { method?: unknown };
  const entry = {
    agent,
    method:
      typeof method === 'string' && /^[a-z]{1,20}(?:\/[a-z]{1,20}){0,2}$/i.test(method) ? method : undefined,
    status: response.status,
    code,
    reason: REASONS[code],
  };
  // Many clients ask for resources and prompts each time that they connect.
  if (code === METHOD_NOT_FOUND) return relay.log.debug(entry, 'an MCP request was refused');
  await warnThrottled(relay, [agent], entry, 'an MCP request was refused');
}
