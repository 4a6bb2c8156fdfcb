// Calls a tool on a relay, over REST.

import type { z } from 'zod';
import { codeOf, type ErrorCode, HTTP_STATUS, Refusal } from '../../platform/errors.ts';
import { PATH_ARGUMENT, type ToolDeclaration, type ToolOutput } from '../../platform/tools/tool.ts';

export interface Connection {
  /** The relay's URL, with or without /mcp. */
  url: string;
  key: string;
  /** For a key that can be replaced, such as a token that expires. Called when the relay refuses one. True if `key` is now another. */
  renewKey?(refused: string): Promise<boolean>;
}

/** A tool as a function. Its arguments may be left out where none is required. Only a read-only tool returns `ignored`. */
type ToolMethod<Tool extends ToolDeclaration> = (
  ...call: Record<never, never> extends z.input<Tool['input']>
    ? [args?: z.input<Tool['input']>, signal?: AbortSignal]
    : [args: z.input<Tool['input']>, signal?: AbortSignal]
) => Promise<z.output<Tool['output']> & { ignored?: string[] }>;

/** A method for each tool that a `tools.ts` module exports, under the export's name. */
export type ToolClient<Module> = {
  [Name in keyof Module as Module[Name] extends ToolDeclaration ? Name : never]: ToolMethod<
    Extract<Module[Name], ToolDeclaration>
  >;
};

export function createToolClient<Module extends object>(
  connection: Connection,
  module: Module,
): ToolClient<Module> {
  const methods = Object.entries(module)
    .filter(([, exported]) => exported.route !== undefined)
    .map(([name, tool]) => [
      name,
      (args = {}, signal?: AbortSignal) => callRelay(connection, tool, args, signal),
    ]);
  return Object.fromEntries(methods);
}

/** Rejects with a Refusal: the relay's own, or `unavailable` if the response is missing or not a relay's. */
export async function callRelay<Input extends z.ZodObject, Output extends ToolOutput>(
  connection: Connection,
  { route }: ToolDeclaration<Input, Output>,
  args: z.input<Input>,
  signal?: AbortSignal,
): Promise<z.output<Output>> {
  const rest = new Map(Object.entries(args).filter(([, value]) => value !== undefined && value !== null));
  const path = route.path.replace(PATH_ARGUMENT, (_, name: string) => {
    const value = rest.get(name);
    if (!rest.delete(name)) throw new Refusal('invalid_argument', `${name} is required.`);
    return encodeURIComponent(String(value));
  });
  const url = relayEndpoint(connection, path);
  if (route.method === 'GET') for (const [name, value] of rest) url.searchParams.set(name, String(value));
  const response = await fetchFromRelay(connection, url, {
    method: route.method,
    headers: { 'content-type': 'application/json' },
    body: route.method === 'POST' ? JSON.stringify(Object.fromEntries(rest)) : undefined,
    signal,
  });
  return readRelayJson(response);
}

export function relayEndpoint(connection: Connection, path: string): URL {
  return new URL(connection.url.trim().replace(/(?:\/mcp)?\/*$/, '') + path);
}

interface RelayRequest {
  method?: string;
  headers?: Record<string, string>;
  body?: string | Uint8Array;
  signal?: AbortSignal;
  /** For Node's `fetch`. Its type is missing from a program that has the DOM's types. */
  dispatcher?: object;
}

/** Adds the key. Resolves with a successful response, and rejects as `callRelay` does. */
export async function fetchFromRelay(
  connection: Connection,
  url: URL,
  request: RelayRequest,
): Promise<Response> {
  const { key } = connection;
  let response: Response;
  try {
    const headers = { ...request.headers, authorization: `Bearer ${key.trim()}` };
    response = await fetch(url, { ...request, headers, redirect: 'manual' } as RequestInit);
  } catch (error) {
    request.signal?.throwIfAborted();
    // The error's own message can quote the key.
    const reason = codeOf((error as Error).cause) ?? 'the request failed';
    throw new Refusal(
      'unavailable',
      `Cannot reach the relay at ${url.host}: ${reason}. Check the URL and the key, and that it runs.`,
    );
  }
  if (response.ok) return response;

  const { error } = await readRelayJson<{ error?: Record<string, string | undefined> }>(response);
  if (response.status === 401 && (await connection.renewKey?.(key)))
    return fetchFromRelay({ url: connection.url, key: connection.key }, url, request);
  const { code = '', message, ...details } = error ?? {};
  if (Object.hasOwn(HTTP_STATUS, code) && message) throw new Refusal(code as ErrorCode, message, details);
  throw notARelay(response);
}

export async function readRelayJson<Result>(response: Response): Promise<Result> {
  const answer = await response.json().catch(() => undefined);
  if (!answer) throw notARelay(response);
  return answer as Result;
}

function notARelay({ url, status }: Response): Refusal {
  return new Refusal(
    'unavailable',
    `${new URL(url).host} answered HTTP ${status}, and not as a relay does. Check the URL, or try again shortly.`,
  );
}
