// The private port, for the owner alone: the metrics and the console.

import { isIP } from 'node:net';
import { Hono, type MiddlewareHandler } from 'hono';
import { consoleUrl } from '../platform/config/console-url.ts';
import type { Relay } from '../platform/context.ts';
import type { Metrics } from './metrics.ts';
import { consoleHost } from './settings.ts';

/** The console is loaded by its first request, so that it takes no memory until it is used. */
export function createPrivateApp(relay: Relay, metrics: Metrics, consoleApp: () => Promise<Hono>): Hono {
  return new Hono({ strict: false })
    .use(checkHost(relay))
    .get('/metrics', () => metrics.scrape())
    .all('*', async ({ req, env }) => (await consoleApp()).fetch(req.raw, env));
}

/**
 * Guards against DNS rebinding: a web page can point a name of its own at this machine, and then read this port as its own origin.
 * It cannot do that with an address, or with a name that has no dot, such as a container's.
 */
function checkHost({ settings }: Relay): MiddlewareHandler {
  return async (c, next) => {
    const url = settings.get(consoleUrl);
    const allowedNames = [settings.get(consoleHost).toLowerCase(), url && new URL(url).hostname];
    const { hostname } = new URL(c.req.url);
    if (isIP(hostname) || !hostname.includes('.') || allowedNames.includes(hostname)) return next();
    return c.text('This port does not answer to that name. The owner can set it as console_url.\n', 421);
  };
}
