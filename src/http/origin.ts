// Keeps web pages of other sites from calling the relay through a visitor's browser.

import type { MiddlewareHandler } from 'hono';
import { cors } from 'hono/cors';
import type { Relay } from '../platform/context.ts';
import { Refusal } from '../platform/errors.ts';
import { KNOWN_ORIGINS } from '../relay/oauth/known-apps.ts';
import { allowedOrigins, publicUrl } from './settings.ts';
import { warnSparingly } from './warnings.ts';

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
    await warnSparingly(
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
