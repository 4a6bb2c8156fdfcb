// The public port: MCP, REST, OAuth, and the few routes that need no key.

import type { HttpBindings } from '@hono/node-server';
import { Hono, type MiddlewareHandler } from 'hono';
import { cors } from 'hono/cors';
import { routePath } from 'hono/route';
import { doneWithin } from '../platform/abort.ts';
import { SECOND } from '../platform/clock.ts';
import type { Relay } from '../platform/context.ts';
import { HTTP_STATUS, Refusal, unavailableRefusal } from '../platform/errors.ts';
import { warnThrottled } from '../platform/rate-limits.ts';
import { pollWatchUrl } from '../relay/doorbell/watch-url.ts';
import { KNOWN_ORIGINS } from '../relay/oauth/known-apps.ts';
import { oauthRoutes, RESOURCE_METADATA } from '../relay/oauth/routes.ts';
import type { ToolDispatcher } from './dispatcher.ts';
import { mcpEndpoint } from './mcp/endpoint.ts';
import { baseUrl, remoteAddress } from './request.ts';
import { buildOpenApi } from './rest/openapi.ts';
import { restRoutes } from './rest/routes.ts';
import { allowedOrigins, publicUrl } from './settings.ts';

/** A probe wants its answer before the database has been given up on. */
const READY_MS = 3 * SECOND;

export function createPublicApp(relay: Relay, desk: ToolDispatcher): Hono {
  const { store, settings, notary, floods, log } = relay;
  const described = buildOpenApi(desk.tools);
  const app = new Hono({ strict: false });

  app.use(async (exchange, next) => {
    // Set through Hono, they would cost each answer a Headers object.
    const { outgoing } = exchange.env as HttpBindings;
    outgoing.setHeader('cache-control', 'no-store').setHeader('x-content-type-options', 'nosniff');
    await next();
    if (!log.isLevelEnabled('debug')) return;
    log.debug(
      { method: exchange.req.method, route: routePath(exchange), status: exchange.res.status },
      'request',
    );
  });

  app.get('/healthz', (exchange) => exchange.json({ status: 'ok' }));
  app.get('/readyz', async (exchange) => {
    const query = store.db.selectFrom('relay').select('id').executeTakeFirstOrThrow();
    if (!(await doneWithin(READY_MS, query))) throw unavailableRefusal();
    return exchange.json({ status: 'ok' });
  });
  app.get('/.well-known/jwks.json', (exchange) => exchange.json(notary.jwks));
  app.get('/openapi.json', (exchange) =>
    exchange.json({ ...described, servers: [{ url: baseUrl(exchange, settings) }] }),
  );
  app.get('/watch/:secret', async (exchange) =>
    exchange.json(await pollWatchUrl(relay, exchange.req.param('secret'), remoteAddress(exchange))),
  );
  app.route('/', oauthRoutes(relay));

  app.use('/mcp', checkOrigin(relay));
  app.use('/v1/*', checkOrigin(relay));
  app.all('/mcp', mcpEndpoint(relay, desk));
  app.route('/', restRoutes(desk, floods));

  app.notFound((exchange) =>
    exchange.json(
      new Refusal('not_found', 'There is no such route. MCP is at /mcp, and /openapi.json lists the others.'),
      404,
    ),
  );
  app.onError((err, exchange) => {
    const expected = err instanceof Refusal || exchange.req.raw.signal.aborted;
    if (!expected) log.error({ err, route: routePath(exchange) }, 'a request failed');
    const refusal = err instanceof Refusal ? err : unavailableRefusal();
    const { retry_after_seconds } = refusal.details;
    if (retry_after_seconds) exchange.header('retry-after', String(retry_after_seconds));
    if (refusal.code === 'unauthorized') {
      exchange.header(
        'www-authenticate',
        `Bearer resource_metadata="${baseUrl(exchange, settings)}${RESOURCE_METADATA}/mcp"`,
      );
    }
    return exchange.json(refusal.toJSON(), HTTP_STATUS[refusal.code]);
  });
  return app;
}

// Keeps web pages of other sites from calling the relay through a visitor's browser.

const LOOPBACK = /^https?:\/\/(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?$/;

export function checkOrigin(relay: Relay): MiddlewareHandler {
  const { settings } = relay;
  const own = settings.get(publicUrl);
  const allowed = new Set([...KNOWN_ORIGINS, ...settings.get(allowedOrigins), own && new URL(own).origin]);
  const letRead = cors({ origin: (origin) => origin, exposeHeaders: ['www-authenticate', 'retry-after'] });
  return async (exchange, next) => {
    const origin = exchange.req.header('origin');
    if (origin === undefined) return next();
    if (allowed.has(origin) || LOOPBACK.test(origin)) return letRead(exchange, next);
    const site = URL.canParse(origin) ? new URL(origin).origin.slice(0, 200) : 'null';
    await warnThrottled(
      relay,
      [],
      { origin: site },
      'a request was refused for its origin. To allow it, add it to allowed_origins',
    );
    throw new Refusal(
      'forbidden',
      'Requests from this origin are not allowed. The owner can add it to allowed_origins.',
    );
  };
}
