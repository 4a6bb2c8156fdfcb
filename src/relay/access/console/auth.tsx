// Signing in to the console: a link that works once, and a cookie on every later request.

import { type Context, Hono } from 'hono';
import { getCookie } from 'hono/cookie';
import { matchedRoutes } from 'hono/route';
import { secretBasePath } from '../../../console/base-path.ts';
import { ShellCommand } from '../../../console/components.tsx';
import { setConsoleCookie } from '../../../console/cookies.ts';
import { MINUTE } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import {
  CONSOLE_LINK_MS,
  CONSOLE_SIGN_IN_MS,
  findConsoleSignIn,
  isConsoleLinkValid,
  redeemConsoleLink,
  signOutOfConsole,
} from '../credentials/console-sign-ins.ts';

declare module 'hono' {
  interface ContextVariableMap {
    /** The id of the sign-in that this request came with. */
    signIn: string;
  }
}

const COOKIE = 'waxbell_sign_in';

/**
 * User agents of chat apps that fetch a pasted link to preview it. A browser that matches only gets an extra
 * confirmation page.
 */
const LINK_PREVIEWER = /bot\b|preview|externalhit|whatsapp|crawler|spider/i;

/** Routes that are mounted after this are reached only with a valid sign-in. */
export function consoleAuth(relay: Relay): Hono {
  const app = new Hono();

  app.on(['GET', 'POST'], '/enter/:link', async (c) => {
    const link = c.req.param('link');
    if (isPreview(c) && (await isConsoleLinkValid(relay, link))) {
      return c.render(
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

    const cookie = await redeemConsoleLink(relay, link);
    if (!cookie) {
      const why = `A link works once, and for ${CONSOLE_LINK_MS / MINUTE} minutes.`;
      return renderUnauthorized(c, 'This link no longer works', why);
    }
    c.set('basePath', secretBasePath(relay));
    setConsoleCookie(c, COOKIE, cookie, CONSOLE_SIGN_IN_MS);
    return c.redirect('/', 303);
  });

  app.use(async (c, next) => {
    // The cookie is accepted only under the secret base path, so a stolen cookie alone is useless.
    const signIn = await findConsoleSignIn(relay, (c.var.basePath && getCookie(c, COOKIE)) || '');
    if (signIn) {
      c.set('signIn', signIn.id);
      return next();
    }
    if (matchedRoutes(c).every(({ method }) => method === 'ALL')) return c.notFound();
    if (c.req.method === 'POST' && !c.req.path.endsWith('/sign-out')) {
      const why =
        'Your sign-in has ended. Open a link in another tab, and then reload this one to send the form again.';
      return renderUnauthorized(c, 'Nothing was sent or changed', why);
    }
    return renderUnauthorized(c, 'Sign in', 'The console has no password.');
  });

  return app.post('/sign-out', async (c) => {
    await signOutOfConsole(relay, c.var.signIn);
    setConsoleCookie(c, COOKIE, '', 0);
    return c.redirect('/', 303);
  });
}

/** A preview or a prefetch must not use up the link. */
function isPreview({ req }: Context): boolean {
  if (req.method === 'POST') return false;
  const isPrefetch = (req.header('sec-purpose') ?? req.header('purpose')) !== undefined;
  return req.method === 'HEAD' || isPrefetch || LINK_PREVIEWER.test(req.header('user-agent') ?? '');
}

function renderUnauthorized(c: Context, title: string, why: string): Response | Promise<Response> {
  c.status(401);
  return c.render(
    <>
      <h1>{title}</h1>
      <p>{why} For a new link, run this on the server:</p>
      <ShellCommand>waxbell console</ShellCommand>
    </>,
    { title },
  );
}
