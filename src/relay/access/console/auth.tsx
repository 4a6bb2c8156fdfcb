// Who gets in: the owner's link, the cookie on every later request, and the origin of every change.

import { type Context as Exchange, Hono, type MiddlewareHandler } from 'hono';
import { matchedRoutes } from 'hono/route';
import { secretBasePath } from '../../../console/base-path.ts';
import { ShellCommand } from '../../../console/components.tsx';
import { MINUTE } from '../../../platform/clock.ts';
import { consoleUrl } from '../../../platform/config/console-url.ts';
import type { Context, Relay } from '../../../platform/context.ts';
import {
  CONSOLE_LINK_MS,
  CONSOLE_SIGN_IN_MS,
  findConsoleSignIn,
  isConsoleLinkValid,
  redeemConsoleLink,
} from '../credentials/console-sign-ins.ts';

declare module 'hono' {
  interface ContextVariableMap {
    /** The id of the sign-in that this request came with. */
    signIn: string;
  }
}

/** How chat apps name themselves when they fetch a pasted link. A person who is taken for one clicks once more. */
const PREVIEWER = /bot\b|preview|externalhit|whatsapp|crawler|spider/i;

export function signInRoutes(relay: Relay): Hono {
  return new Hono().on(['GET', 'POST'], '/:link', async (exchange) => {
    const link = exchange.req.param('link');
    if (isOnlyLooking(exchange) && (await isConsoleLinkValid(relay, link))) {
      return exchange.render(
        <form method="post">
          <h1>Sign in</h1>
          <p>This link works once.</p>
          <button type="submit" class="primary">
            Open the console
          </button>
        </form>,
        { title: 'Sign in' },
      );
    }

    const signIn = await redeemConsoleLink(relay, link);
    if (signIn) {
      exchange.set('basePath', secretBasePath(relay));
      exchange.var.cookies.keepSignIn(signIn, CONSOLE_SIGN_IN_MS);
      return exchange.redirect('/', 303);
    }
    const why = `A link works once, and for ${CONSOLE_LINK_MS / MINUTE} minutes.`;
    return turnAway(exchange, 'This link no longer works', why);
  });
}

function isOnlyLooking({ req }: Exchange): boolean {
  const prefetching = req.header('sec-purpose') ?? req.header('purpose');
  if (req.method === 'POST') return false;
  return req.method === 'HEAD' || prefetching !== undefined || PREVIEWER.test(req.header('user-agent') ?? '');
}

export function requireSignIn(relay: Relay): MiddlewareHandler {
  return async (exchange, next) => {
    const signIn = await findConsoleSignIn(relay, exchange.var.cookies.signIn);
    if (signIn) {
      exchange.set('signIn', signIn.id);
      return next();
    }
    if (matchedRoutes(exchange).every(({ method }) => method === 'ALL')) return exchange.notFound();
    if (exchange.req.method === 'POST' && !exchange.req.path.endsWith('/sign-out')) {
      const why =
        'Your sign-in has ended. Open a link in another tab, and then reload this one to send the form again.';
      return turnAway(exchange, 'Nothing was sent or changed', why);
    }
    return turnAway(exchange, 'Sign in', 'The console has no password.');
  };
}

function turnAway(exchange: Exchange, title: string, why: string): Response | Promise<Response> {
  exchange.status(401);
  return exchange.render(
    <>
      <h1>{title}</h1>
      <p>{why} For a new link, run this on the server:</p>
      <ShellCommand>waxbell console</ShellCommand>
    </>,
    { title },
  );
}

/** SameSite alone would not do: every other port of this host is the same site. */
export function requireSameOrigin({ settings }: Context): MiddlewareHandler {
  const proxied = settings.get(consoleUrl);
  return async (exchange, next) => {
    const { req } = exchange;
    if (req.method === 'GET' || req.method === 'HEAD') return next();
    // Browsers send Sec-Fetch-Site only over HTTPS and to loopback.
    const [site, origin] = [req.header('sec-fetch-site'), req.header('origin')];
    const isOwn = origin !== undefined && [new URL(req.url).origin, proxied].includes(origin);
    if (site === undefined ? isOwn : site === 'same-origin') return next();
    exchange.status(403);
    const title = 'That came from another site';
    return exchange.render(
      <>
        <h1>{title}</h1>
        <p>Only the console's own pages can change things here. Nothing was changed.</p>
        <a href="/">To the overview</a>
      </>,
      { title },
    );
  };
}
