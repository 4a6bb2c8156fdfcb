// Reading a request: its body, its sender's address, and the base URL to answer with.

import { getConnInfo } from '@hono/node-server/conninfo';
import type { Context } from 'hono';
import { joinBytes } from '../platform/bytes.ts';
import type { Settings } from '../platform/config/settings.ts';
import { Refusal } from '../platform/errors.ts';
import type { Message } from '../platform/messages.ts';
import { createPacer } from '../platform/pacer.ts';
import type { RateLimits } from '../platform/rate-limits.ts';
import { hasTooManyNodes, MAX_JSON_NODES } from '../platform/tools/coerce.ts';
import { publicUrl } from './settings.ts';

const MAX_REQUEST_BYTES = 2 * 1024 * 1024;
const UTF_8 = new TextDecoder('utf-8', { fatal: true });

/** The body as JSON, or nothing if it is empty. */
export async function readJsonBody({ req }: Context, limit: number): Promise<unknown> {
  return parseJson(await readBody(req.raw, limit));
}

/** An agent's body may be large, so it is parsed in that agent's queue. `decode` runs there too. */
export async function readAgentJsonBody(
  { req }: Context,
  { mainThreadQueue }: RateLimits,
  agent: string,
  decode: (json: unknown) => unknown,
): Promise<unknown> {
  const bytes = await readBody(req.raw, MAX_REQUEST_BYTES);
  return mainThreadQueue.run(agent, bytes.length, () => decode(parseJson(bytes)));
}

export async function readTextBody({ req }: Context, limit: number): Promise<string> {
  return decodeUtf8(await readBody(req.raw, limit));
}

export function parseJson(bytes: Uint8Array): unknown {
  const text = decodeUtf8(bytes);
  if (hasTooManyNodes(text)) {
    const message = `The request has more than ${MAX_JSON_NODES} objects, lists and keys. Send less in one call.`;
    throw new Refusal('too_large', message, { limit: MAX_JSON_NODES });
  }
  try {
    return text.trim() === '' ? undefined : JSON.parse(text);
  } catch {
    // The parser's own message would quote the text.
    throw new Refusal('invalid_argument', 'The request body is not JSON. Correct it and send it again.');
  }
}

function decodeUtf8(bytes: Uint8Array): string {
  try {
    return UTF_8.decode(bytes);
  } catch {
    throw new Refusal('invalid_argument', 'The request body is not UTF-8. Convert it and send it again.');
  }
}

interface BodyOptions {
  tooLarge?: string | Message;
  /** Is told the declared size, and then the size so far. It may throw, to refuse the rest. */
  reserve?(bytes: number): void;
}

export async function readBody(
  request: Request,
  limit: number,
  {
    tooLarge = `The request is larger than ${limit} bytes. Send less in one call.`,
    reserve,
  }: BodyOptions = {},
): Promise<Uint8Array> {
  const checkSize = (bytes: number) => {
    if (bytes > limit) throw new Refusal('too_large', tooLarge, { limit });
    reserve?.(bytes);
  };
  const declared = request.headers.get('content-length');
  checkSize(Number(declared));
  if (declared !== null && Number(declared) <= MAX_REQUEST_BYTES)
    return new Uint8Array(await request.arrayBuffer());
  // Chunks that are kept until the end outlive the quick kind of garbage collection, and bring on the slow kind.
  const whole = declared === null ? undefined : new Uint8Array(Number(declared));
  const chunks: Uint8Array[] = [];
  const pace = createPacer();
  let size = 0;
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    checkSize(size + chunk.length);
    if (whole) whole.set(chunk, size);
    else chunks.push(chunk);
    size += chunk.length;
    await pace();
  }
  return whole?.subarray(0, size) ?? joinBytes(chunks);
}

/** Behind a proxy or a tunnel, every caller has the same address. */
export function remoteAddress(c: Context): string {
  return getConnInfo(c).remote.address ?? '';
}

export function baseUrl({ req }: { req: { url: string } }, settings: Settings): string {
  return settings.get(publicUrl) ?? new URL(req.url).origin;
}
