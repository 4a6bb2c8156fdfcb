// Each tool as a REST route, taking and returning the same objects as over MCP.

import { type Context, Hono, type HonoRequest } from 'hono';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import { parseIfSmallJson } from '../../platform/tools/coerce.ts';
import { PATH_ARGUMENT } from '../../platform/tools/tool.ts';
import type { ToolDispatcher } from '../dispatcher.ts';
import { readAgentJsonBody, remoteAddress } from '../request.ts';

export function restRoutes(relay: Relay, dispatcher: ToolDispatcher): Hono {
  const routes = new Hono();
  for (const { name, route } of dispatcher.tools) {
    routes.on(route.method, route.path.replace(PATH_ARGUMENT, ':$1'), async (c) => {
      const { req } = c;
      const request = await countingFailedSignIn(relay, c, dispatcher.authenticate(req.raw));
      const body =
        route.method === 'POST'
          ? await readAgentJsonBody(c, relay.rateLimits, request.agent, asArguments)
          : {};
      return c.json(await request.callTool(name, argumentsOf(req, body)));
    });
  }
  return routes;
}

/** If `signIn` is refused, that counts against the caller's address. */
export function countingFailedSignIn<T>({ rateLimits }: Relay, c: Context, signIn: Promise<T>): Promise<T> {
  return signIn.catch(async (error) => {
    if (error instanceof Refusal) await rateLimits.countFailedSignIn(remoteAddress(c));
    throw error;
  });
}

function asArguments(json: unknown): unknown {
  return parseIfSmallJson(json ?? {}, '{');
}

/** From the body, the query and the path together, so that the tool sees all that was asked of it. */
function argumentsOf(req: HonoRequest, body: unknown): unknown {
  if (typeof body !== 'object' || body === null || Array.isArray(body)) return body;
  const query = Object.entries(req.queries()).map(
    ([name, values]) => [name, values.length > 1 ? values : values[0]] as const,
  );
  const args = new Map(Object.entries(body));
  for (const [name, value] of [...query, ...Object.entries(req.param())]) {
    const earlier = args.get(name) ?? '';
    if (earlier !== '' && (typeof earlier === 'object' || String(earlier) !== value))
      throw new Refusal(
        'invalid_argument',
        'The path, the query and the body give different values for one argument. Give it once.',
      );
    args.set(name, value);
  }
  return Object.fromEntries(args);
}
