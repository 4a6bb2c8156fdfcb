// One HTTP request on a connection of its own, within a time limit. No redirect is followed.

import { lookup } from 'node:dns';
import { once } from 'node:events';
import { type ClientRequest, request as http, type IncomingMessage } from 'node:http';
import { request as https } from 'node:https';
import type { LookupFunction } from 'node:net';
import { unescape as percentDecode } from 'node:querystring';
import { withAbort } from '../abort.ts';
import { VERSION } from '../version.ts';
import { connectionFailure } from './outcome.ts';

export interface HttpRequest {
  method: 'GET' | 'POST';
  url: string;
  headers?: Record<string, string>;
  body?: string;
  /** Sent as `Authorization: Bearer`. Without one, a user and password in the URL are sent as Basic. */
  token?: string;
}

export interface RequestLimits {
  /** For all of it: the look-up, the connection, the request, and as much of the answer as is read. */
  timeoutMs: number;
  stopping?: AbortSignal;
  /** Which addresses of a host name may be connected to. It is not asked about a host that is an address. */
  admits?: (address: string) => boolean;
}

export interface HttpResponse<Body> {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  body: Body;
}

/** The `reason` holds no URL and nothing that the target said. */
export interface RequestFailure {
  failure: 'not_allowed' | 'timeout' | 'too_large' | 'connection';
  reason: string;
}

export const NOT_ALLOWED: RequestFailure = {
  failure: 'not_allowed',
  reason: 'the URL is neither public HTTPS nor listed in outbound.allow_private',
};

const MAX_BODY_BYTES = 64 * 1024;

export const TOO_LARGE: RequestFailure = { failure: 'too_large', reason: 'the answer is larger than 64 KiB' };

/** `read` is given the answer as soon as its head has come. What it leaves of the body is dropped. */
export async function sendRequest<T>(
  message: HttpRequest,
  { timeoutMs, stopping, admits }: RequestLimits,
  read: (answer: HttpResponse<AsyncIterable<Buffer>>) => Promise<T>,
): Promise<T | RequestFailure> {
  const { method, body } = message;
  const url = Object.assign(new URL(message.url), { username: '', password: '' });
  const request = url.protocol === 'https:' ? https : http;
  const headers = { 'user-agent': `waxbell/${VERSION}`, ...authorization(message), ...message.headers };

  return withAbort({ signals: [stopping], timeoutMs }, async (signal): Promise<T | RequestFailure> => {
    let sent: ClientRequest | undefined;
    try {
      // Without an agent no connection is kept, so a target that stalls after its answer holds nothing open.
      sent = request(url, { method, headers, signal, agent: false, ...(admits && restrictedLookup(admits)) });
      sent.on('error', () => {}).end(body);
      const [answer] = (await once(sent, 'response', { signal })) as [IncomingMessage];
      return await read({ status: Number(answer.statusCode), headers: answer.headers, body: answer });
    } catch (error) {
      if (error instanceof NoAllowedAddressError) return NOT_ALLOWED;
      return {
        failure: signal.aborted ? 'timeout' : 'connection',
        reason: connectionFailure(error, signal).reason,
      };
    } finally {
      sent?.destroy();
    }
  });
}

/** The body of an answer, or nothing as soon as it proves too large. */
export async function readBodyText(
  body: AsyncIterable<Buffer>,
  maxBytes = MAX_BODY_BYTES,
): Promise<string | undefined> {
  const chunks = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

function authorization({ url, token }: HttpRequest): Record<string, string> {
  if (token) return { authorization: `Bearer ${token}` };
  const { username, password } = new URL(url);
  if (!username && !password) return {};
  return {
    authorization: `Basic ${Buffer.from(percentDecode(`${username}:${password}`)).toString('base64')}`,
  };
}

class NoAllowedAddressError extends Error {}

/** The check is the socket's own look-up, so a name cannot give one address to it and another to the socket. */
function restrictedLookup(admits: (address: string) => boolean): {
  lookup: LookupFunction;
  autoSelectFamily: true;
} {
  return {
    // With this, the socket always expects a list of addresses.
    autoSelectFamily: true,
    lookup: (name, options, done) =>
      lookup(name, { ...options, all: true }, (error, found) => {
        if (error) return done(error, []);
        const admitted = found.filter(({ address }) => admits(address));
        done(admitted.length > 0 ? null : new NoAllowedAddressError(), admitted);
      }),
  };
}
