// Signing in to the console: a link that works once, and a cookie on every later request.

import { type Context, Hono } from 'hono';
import { getCookie } from 'hono/cookie';
import { matchedRoutes } from 'hono/route';
import { secretBasePath } from '../../../console/base-path.ts';
import { ShellCommand } from '../../../console/components.tsx';
import { setConsoleCookie } from '../../../console/cookies.ts';
import { MINUTE } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import { type Message, translate } from '../../../platform/messages.ts';
import {
  CONSOLE_LINK_MS,
  findConsoleSignIn,
  isConsoleLinkValid,
  MAX_SIGN_IN_MS,
  redeemConsoleLink,
  renewConsoleSignIn,
  signOutOfConsole,
} from '../credentials/console-sign-ins.ts';
import { messages } from './sign-in-messages.ts';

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

/** The first that a user agent matches names it. Later ones appear in the user agents of earlier ones too. */
const BROWSERS = { Edge: /Edg/, Firefox: /Firefox|FxiOS/, Chrome: /Chrome|CriOS/, Safari: /Safari/ };
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  Windows: /Windows/,
  Mac: /Macintosh/,
  Linux: /Linux/,
};

/** Routes that are mounted after this are reached only with a valid sign-in. */
export function consoleAuth(relay: Relay): Hono {
  const app = new Hono();

  app.on(['GET', 'POST'], '/enter/:link', async (c) => {
    const link = c.req.param('link');
    if (isPreview(c) && (await isConsoleLinkValid(relay, link))) {
      const t = translate(messages, c.var.language);
      return c.render(
        <form method="post">
          <h1>{t.signIn}</h1>
          <p>{t.worksOnce}</p>
          <button type="submit" class="primary">
            {t.openConsole}
          </button>
        </form>,
        { title: t.signIn },
      );
    }

    const cookie = await redeemConsoleLink(relay, link, describeDevice(c.req.header('user-agent') ?? ''));
    if (!cookie)
      return renderUnauthorized(c, messages.linkEnded, messages.linkLife(CONSOLE_LINK_MS / MINUTE));
    c.set('basePath', secretBasePath(relay));
    setConsoleCookie(c, COOKIE, cookie, MAX_SIGN_IN_MS);
    return c.redirect('/', 303);
  });

  app.use(async (c, next) => {
    // The cookie is accepted only under the secret base path, so a stolen cookie alone is useless.
    const cookie = (c.var.basePath && getCookie(c, COOKIE)) || '';
    const signIn = await findConsoleSignIn(relay, cookie);
    if (signIn) {
      c.set('signIn', signIn.id);
      // A page's own polling is not use, or a forgotten tab would keep its browser signed in.
      if (!c.req.header('x-requested-with')) await renewConsoleSignIn(relay, signIn, cookie);
      return next();
    }
    if (matchedRoutes(c).every(({ method }) => method === 'ALL')) return c.notFound();
    if (c.req.method === 'POST' && !c.req.path.endsWith('/sign-out'))
      return renderUnauthorized(c, messages.nothingChanged, messages.signInEnded);
    return renderUnauthorized(c, messages.signIn, messages.noPassword);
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

/** Such as "Safari, iPhone": enough for the owner to tell their devices apart. */
function describeDevice(userAgent: string): string | undefined {
  const names = [BROWSERS, SYSTEMS].map(
    (known) => Object.entries(known).find(([, sign]) => sign.test(userAgent))?.[0],
  );
  return names.filter(Boolean).join(', ') || undefined;
}

function renderUnauthorized(c: Context, heading: Message, why: Message): Response | Promise<Response> {
  const { language } = c.var;
  const title = heading[language];
  c.status(401);
  return c.render(
    <>
      <h1>{title}</h1>
      <p>
        {why[language]} {messages.howToSignIn[language]}
      </p>
      <ShellCommand>waxbell console</ShellCommand>
    </>,
    { title },
  );
}
