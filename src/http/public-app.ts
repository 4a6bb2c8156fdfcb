// The public port: the tools over MCP and REST, and the routes that need no key.

import type { HttpBindings } from '@hono/node-server';
import { Hono, type MiddlewareHandler } from 'hono';
import { cors } from 'hono/cors';
import { routePath } from 'hono/route';
import { doneWithin } from '../platform/abort.ts';
import { SECOND } from '../platform/clock.ts';
import type { Relay } from '../platform/context.ts';
import { HTTP_STATUS, Refusal, unavailableRefusal } from '../platform/errors.ts';
import { warnThrottled } from '../platform/rate-limits.ts';
import type { ToolDispatcher } from './dispatcher.ts';
import { mcpEndpoint } from './mcp/endpoint.ts';
import type { McpExtension } from './mcp/server.ts';
import { baseUrl } from './request.ts';
import { buildOpenApi } from './rest/openapi.ts';
import { restRoutes } from './rest/routes.ts';
import { allowedOrigins, publicUrl } from './settings.ts';

/** RFC 9728. A 401 points a client here, to learn where to sign in. */
export const RESOURCE_METADATA = '/.well-known/oauth-protected-resource';

/** Shorter than the database's own timeouts, so that a probe gets an answer. */
const READY_TIMEOUT_MS = 3 * SECOND;
const LOOPBACK_ORIGIN = /^https?:\/\/(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?$/;

interface PublicAppOptions {
  dispatcher: ToolDispatcher;
  routes: Hono[];
  openApiPaths: Record<string, object>;
  origins: string[];
  mcpExtensions: McpExtension[];
}

export function createPublicApp(relay: Relay, options: PublicAppOptions): Hono {
  const { store, settings, log } = relay;
  const { dispatcher, routes, origins, mcpExtensions } = options;
  let openApi: object | undefined;
  const app = new Hono({ strict: false });

  app.use(async (c, next) => {
    // Set these headers on Node's response. Setting them through Hono would allocate a Headers object for each response.
    const { outgoing } = c.env as HttpBindings;
    outgoing.setHeader('cache-control', 'no-store').setHeader('x-content-type-options', 'nosniff');
    await next();
    if (log.isLevelEnabled('debug'))
      log.debug({ method: c.req.method, route: routePath(c), status: c.res.status }, 'request');
  });

  app.get('/healthz', (c) => c.json({ status: 'ok' }));
  app.get('/readyz', async (c) => {
    const query = store.db.selectFrom('relay').select('id').executeTakeFirstOrThrow();
    if (!(await doneWithin(READY_TIMEOUT_MS, query))) throw unavailableRefusal();
    return c.json({ status: 'ok' });
  });
  app.get('/openapi.json', (c) => {
    openApi ??= buildOpenApi(dispatcher.tools, options.openApiPaths);
    return c.json({ ...openApi, servers: [{ url: baseUrl(c, settings) }] });
  });

  for (const path of ['/mcp', '/v1/*']) app.use(path, checkOrigin(relay, origins));
  for (const each of routes) app.route('/', each);
  app.all('/mcp', mcpEndpoint(relay, dispatcher, mcpExtensions));
  app.route('/', restRoutes(relay, dispatcher));

  app.notFound((c) => {
    const message = 'There is no such route. MCP is at /mcp, and /openapi.json lists the others.';
    return c.json(new Refusal('not_found', message), 404);
  });
  app.onError((err, c) => {
    const expected = err instanceof Refusal || c.req.raw.signal.aborted;
    if (!expected) log.error({ err, route: routePath(c) }, 'a request failed');
    const refusal = err instanceof Refusal ? err : unavailableRefusal();
    const { retry_after_seconds } = refusal.details;
    if (retry_after_seconds) c.header('retry-after', String(retry_after_seconds));
    if (refusal.code === 'unauthorized')
      c.header(
        'www-authenticate',
        `Bearer resource_metadata="${baseUrl(c, settings)}${RESOURCE_METADATA}/mcp"`,
      );
    return c.json(refusal.toJSON(), HTTP_STATUS[refusal.code]);
  });
  return app;
}

/** Keeps web pages of other sites from calling the tools through a visitor's browser. */
function checkOrigin(relay: Relay, origins: string[]): MiddlewareHandler {
  function isAllowed(origin: string): boolean {
    const own = relay.settings.get(publicUrl);
    const allowed = [...origins, ...relay.settings.get(allowedOrigins), own && new URL(own).origin];
    return allowed.includes(origin) || LOOPBACK_ORIGIN.test(origin);
  }
  const allowCors = cors({ origin: (origin) => origin, exposeHeaders: ['www-authenticate', 'retry-after'] });
  return async (c, next) => {
    const origin = c.req.header('origin');
    if (origin === undefined) return next();
    if (isAllowed(origin)) return allowCors(c, next);
    const warning = 'a request was refused for its origin. To allow it, add it to allowed_origins';
    await warnThrottled(relay, [], { origin: URL.parse(origin)?.origin.slice(0, 200) ?? 'null' }, warning);
    const message = 'Requests from this origin are not allowed. The owner can add it to allowed_origins.';
    throw new Refusal('forbidden', message);
  };
}
