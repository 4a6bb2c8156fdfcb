// POST /a2a/NAME: JSON-RPC in A2A 1.0 and 0.3. The method's name tells which, since a client may leave out A2A-Version.
// The SDK translates both to one handler.

import { isLegacyJsonRpcMethod } from '@a2a-js/sdk/compat/v0_3';
import { LegacyJsonRpcTransportHandler } from '@a2a-js/sdk/compat/v0_3/server';
import { A2A_ERROR_CODE } from '@a2a-js/sdk/errors';
import { JsonRpcTransportHandler, ServerCallContext } from '@a2a-js/sdk/server';
import type { Context, Handler } from 'hono';
import { streamSSE } from 'hono/streaming';
import type { AuthenticatedRequest, ToolDispatcher } from '../../http/dispatcher.ts';
import { OpenCalls } from '../../http/open-calls.ts';
import { baseUrl, parseJson, readBody } from '../../http/request.ts';
import { countingFailedSignIn } from '../../http/rest/routes.ts';
import { SECOND } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal, unavailableRefusal } from '../../platform/errors.ts';
import { MAX_FILE_BYTES, MIB } from '../../relay/mail/files/limits.ts';
import { ProtocolRefusal, toRpcError } from '../errors.ts';
import { addressOf, headerRequesting, requestedVersion } from '../request.ts';
import { SEALS_EXTENSION } from '../seals/extension.ts';
import { BoxHandler } from './box-handler.ts';
import { idOf, parseRpcRequest, type RpcRequest } from './rpc-request.ts';

/** The most files in base64, and room for the text and its proof. */
const MAX_REQUEST_BYTES = Math.ceil(MAX_FILE_BYTES / 3) * 4 + 4 * MIB;
/** Keeps proxies from closing a stream that has nothing to say. */
const KEEP_ALIVE_MS = 15 * SECOND;

type Answer = { response: object } | { first: object; rest: AsyncIterable<object> };

export function a2aEndpoint(relay: Relay, dispatcher: ToolDispatcher): Handler {
  const openCalls = new OpenCalls('Close some, or send with returnImmediately and poll.');

  return async (c) => {
    const request = await countingFailedSignIn(relay, c, dispatcher.authenticate(c.req.raw));
    const handler = createHandler(relay, dispatcher, c, request);
    let id: ReturnType<typeof idOf> = null;
    const { reserve, start, close } = openCalls.open(request.agent);
    const toErrorResponse = (error: unknown) => {
      if (!(error instanceof Refusal))
        relay.log.error({ err: error, agent: request.agent }, 'a stream failed');
      const { error: rpcError, status } = toRpcError(error instanceof Refusal ? error : unavailableRefusal());
      return { body: { jsonrpc: '2.0', id, error: rpcError }, status };
    };

    try {
      const bytes = await readBody(c.req.raw, MAX_REQUEST_BYTES, { reserve });
      const rpc = await relay.rateLimits.mainThreadQueue.run(request.agent, bytes.length, () => {
        const body = parseBody(bytes);
        id = idOf(body);
        return parseRpcRequest(body, requestedVersion(c));
      });
      start(bytes.length);
      const answer = await callSdk(handler, rpc);
      if ('first' in answer)
        return respondWithStream(c, answer, (error) => toErrorResponse(error).body, close);
      close();
      return c.json(answer.response);
    } catch (error) {
      close();
      const refusal = await handler.refusalFor(error);
      const { retry_after_seconds } = refusal.details;
      if (retry_after_seconds) c.header('retry-after', String(retry_after_seconds));
      const { body, status } = toErrorResponse(refusal);
      return c.json(body, status);
    }
  };
}

function createHandler(relay: Relay, dispatcher: ToolDispatcher, c: Context, request: AuthenticatedRequest) {
  const extensionsHeader = headerRequesting(c, SEALS_EXTENSION);
  if (extensionsHeader) c.header(extensionsHeader, SEALS_EXTENSION);
  return new BoxHandler(relay, request, {
    ...addressOf(c, relay.settings),
    wantsProofs: extensionsHeader !== undefined,
    baseUrl: baseUrl(c, relay.settings),
    signal: c.req.raw.signal,
    async recheckAccess() {
      const { tools } = await dispatcher.authenticate(c.req.raw);
      if (!tools.some(({ toolset }) => toolset === 'mail'))
        throw new Refusal('forbidden', 'You no longer have the toolset mail. Only your owner can grant it.');
    },
  });
}

function parseBody(bytes: Uint8Array): unknown {
  try {
    return parseJson(bytes);
  } catch (error) {
    const isUnreadable = error instanceof Refusal && error.code === 'invalid_argument';
    throw isUnreadable ? new ProtocolRefusal('PARSE_ERROR', error.message) : error;
  }
}

/** Waits for a stream's first event, so that a refusal is sent as a plain response. */
async function callSdk(handler: BoxHandler, rpc: RpcRequest): Promise<Answer> {
  const Transport = isLegacyJsonRpcMethod(rpc.method)
    ? LegacyJsonRpcTransportHandler
    : JsonRpcTransportHandler;
  const result = await new Transport(handler).handle({ params: {}, ...rpc }, new ServerCallContext());
  if (Symbol.asyncIterator in result) return { first: (await result.next()).value ?? {}, rest: result };
  if (!('error' in result)) return { response: result };
  if ((result.error as { code: number }).code === A2A_ERROR_CODE.METHOD_NOT_FOUND)
    throw new ProtocolRefusal('METHOD_NOT_FOUND', 'There is no such method. To write, use SendMessage.');
  const message =
    "params do not fit the method. A message needs messageId, role and parts, in its version's form.";
  throw new ProtocolRefusal('INVALID_PARAMS', message);
}

function respondWithStream(
  c: Context,
  { first, rest }: Extract<Answer, { first: object }>,
  toErrorEvent: (error: unknown) => object,
  onEnd: () => void,
): Response {
  c.header('x-accel-buffering', 'no');
  return streamSSE(c, async (stream) => {
    const send = (event: object) => stream.writeSSE({ data: JSON.stringify(event) });
    const keepAlive = setInterval(() => stream.write(':\n\n'), KEEP_ALIVE_MS);
    try {
      await send(first);
      for await (const event of rest) await send(event);
    } catch (error) {
      await send(toErrorEvent(error));
    } finally {
      clearInterval(keepAlive);
      onEnd();
    }
  });
}
