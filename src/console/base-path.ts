// Browsers send a host's cookies to every port of it, but only under the cookie's path. So the console is
// served under a secret path, which no server on another port can send a browser to. Only a sign-in link
// reveals it. Routes, links and redirects are written as plain paths: this file removes it and adds it.

import type { MiddlewareHandler } from 'hono';
import { getPathNoStrict } from 'hono/utils/url';
import type { Relay } from '../platform/context.ts';

declare module 'hono' {
  interface ContextVariableMap {
    /** Empty unless the request shows that its sender may know it. */
    basePath: string;
  }
}

const PURPOSE = 'console path';

/** Matches only markup, since JSX escapes every quotation mark in text and in attribute values. */
const LOCAL_URL_ATTRIBUTE = / (?:href|src|action)="(?=\/)/g;

export function secretBasePath({ identity }: Relay): string {
  return `/${identity.mac(PURPOSE)}`;
}

/** The path that a request is routed by. */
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
