// One HTTP request on a connection of its own, within a time limit. No redirect is followed.

import { lookup } from 'node:dns';
import { once } from 'node:events';
import { type ClientRequest, request as http, type IncomingMessage } from 'node:http';
import { request as https } from 'node:https';
import type { LookupFunction } from 'node:net';
import { unescape as percentDecode } from 'node:querystring';
import { withAbort } from '../abort.ts';
import { codeOf } from '../errors.ts';
import { VERSION } from '../version.ts';

export interface HttpRequest {
  method: 'GET' | 'POST';
  url: string;
  headers?: Record<string, string>;
  body?: string;
  /** Sent as `Authorization: Bearer`. Without one, a user and password in the URL are sent as Basic. */
  token?: string;
}

export interface RequestLimits {
  /** Covers the DNS lookup, the connection, the request, and reading the response. */
  timeoutMs: number;
  stopping?: AbortSignal;
  /** Which of a host name's addresses may be connected to. Not called if the host is an IP address. */
  allowsAddress?: (address: string) => boolean;
}

export interface HttpResponse<Body> {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  body: Body;
}

/** `reason` holds no URL and no text from the target. */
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

/** `read` is called when the headers have arrived. Any of the body that it does not read is discarded. */
export async function sendRequest<T>(
  message: HttpRequest,
  { timeoutMs, stopping, allowsAddress }: RequestLimits,
  read: (response: HttpResponse<AsyncIterable<Buffer>>) => Promise<T>,
): Promise<T | RequestFailure> {
  const { method, body } = message;
  const url = Object.assign(new URL(message.url), { username: '', password: '' });
  const request = url.protocol === 'https:' ? https : http;
  const headers = { 'user-agent': `waxbell/${VERSION}`, ...authorization(message), ...message.headers };

  return withAbort({ signals: [stopping], timeoutMs }, async (signal): Promise<T | RequestFailure> => {
    let sent: ClientRequest | undefined;
    try {
      // Without an agent no connection is kept, so a target that stalls after its response holds nothing open.
      sent = request(url, {
        method,
        headers,
        signal,
        agent: false,
        ...(allowsAddress && restrictedLookup(allowsAddress)),
      });
      sent.on('error', () => {}).end(body);
      const [response] = (await once(sent, 'response', { signal })) as [IncomingMessage];
      return await read({ status: Number(response.statusCode), headers: response.headers, body: response });
    } catch (error) {
      if (error instanceof NoAllowedAddressError) return NOT_ALLOWED;
      return connectionFailure(error, signal);
    } finally {
      sent?.destroy();
    }
  });
}

/** Keeps only the error's code, since its message can quote the URL. */
export function connectionFailure(error: unknown, signal: AbortSignal): RequestFailure {
  if (signal.aborted) return { failure: 'timeout', reason: 'no answer in time' };
  return { failure: 'connection', reason: codeOf(error) ?? 'connection failed' };
}

export async function readBodyText(
  body: AsyncIterable<Buffer>,
  maxBytes = MAX_BODY_BYTES,
): Promise<string | undefined> {
  return (await readBodyBytes(body, maxBytes))?.toString();
}

/** Undefined as soon as the body exceeds `maxBytes`. */
export async function readBodyBytes(
  body: AsyncIterable<Buffer>,
  maxBytes: number,
): Promise<Buffer | undefined> {
  const chunks = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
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

/** Checking inside the socket's own lookup defeats DNS rebinding: the address checked is the address used. */
function restrictedLookup(allowsAddress: (address: string) => boolean): {
  lookup: LookupFunction;
  autoSelectFamily: true;
} {
  return {
    // With this, the socket always expects a list of addresses.
    autoSelectFamily: true,
    lookup: (name, options, done) =>
      lookup(name, { ...options, all: true }, (error, found) => {
        if (error) return done(error, []);
        const allowed = found.filter(({ address }) => allowsAddress(address));
        done(allowed.length > 0 ? null : new NoAllowedAddressError(), allowed);
      }),
  };
}
