// The relay's MCP endpoint, as the local server calls it. It keeps no session, so each request stands alone.

import type { AgentConnection } from '../../cli/connection.ts';
import { fetchFromRelay, readRelayJson, relayEndpoint } from '../../http/rest/client.ts';
import { withAbort } from '../../platform/abort.ts';
import { SECOND } from '../../platform/clock.ts';
import { Refusal } from '../../platform/errors.ts';

/** A connection can die silently. This is added to a call's `wait_seconds`. */
const TIMEOUT_MS = 55 * SECOND;

export function requestRelay<Result>(
  connection: AgentConnection,
  method: string,
  params: { arguments?: Record<string, unknown>; [name: string]: unknown },
  cancelled: AbortSignal,
): Promise<Result> {
  const waitSeconds = Math.min(Math.max(Number(params.arguments?.wait_seconds) || 0, 0), 3600);
  return withAbort({ signals: [cancelled], timeoutMs: TIMEOUT_MS + waitSeconds * SECOND }, async (signal) => {
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
    const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body, signal };
    const answer = await fetchFromRelay(connection, relayEndpoint(connection, '/mcp'), init)
      .then(readRelayJson<{ result?: Result; error?: { message?: string } }>)
      .catch((error) => Promise.reject(signal.aborted ? noAnswer() : error));
    if (answer.result) return answer.result;
    throw answer.error?.message ? new Refusal('invalid_argument', answer.error.message) : noAnswer();
  });
}

function noAnswer(): Refusal {
  return new Refusal(
    'unavailable',
    'The relay did not answer. Try again shortly. If it was a send, use the same idempotency_key.',
  );
}
