// Browsers send a host's cookies to all of its ports, but only under the cookie's path. The console is therefore served
// under a secret path, so that a server on another port cannot obtain its cookies. Only a sign-in link reveals the
// path. Routes, links and redirects are written without it: this file strips it from requests and adds it to responses.

import type { MiddlewareHandler } from 'hono';
import { getPathNoStrict } from 'hono/utils/url';
import type { Relay } from '../platform/context.ts';

declare module 'hono' {
  interface ContextVariableMap {
    /** The secret base path, if the request's URL had it or the request redeemed a sign-in link. Otherwise empty. */
    basePath: string;
  }
}

const PURPOSE = 'console path';

/** Matches only markup, since JSX escapes every quotation mark in text and in attribute values. */
const LOCAL_URL_ATTRIBUTE = / (?:href|src|action)="(?=\/)/g;

export function secretBasePath({ identity }: Relay): string {
  return `/${identity.mac(PURPOSE)}`;
}

/** The request's path without the secret base path, for routing. */
export function plainPath(relay: Relay, request: Request): string {
  return getPathNoStrict(request).slice(basePathOf(relay, request).length) || '/';
}

export function applyBasePath(relay: Relay): MiddlewareHandler {
  return async (c, next) => {
    c.set('basePath', basePathOf(relay, c.req.raw));
    await next();

    const { res } = c;
    const { basePath } = c.var;
    const location = res.headers.get('location');
    if (location && !location.startsWith(basePath)) c.header('location', basePath + location);
    if (res.headers.get('content-type')?.startsWith('text/html'))
      c.res = new Response((await res.text()).replace(LOCAL_URL_ATTRIBUTE, `$&${basePath}`), res);
  };
}

function basePathOf({ identity }: Relay, request: Request): string {
  const [, first = ''] = getPathNoStrict(request).split('/');
  return identity.verifyMac(first, PURPOSE) ? `/${first}` : '';
}
