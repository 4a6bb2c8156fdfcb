// The console: the guards and the frame, round whatever sections it is given.

import { type Context as Exchange, Hono, type MiddlewareHandler } from 'hono';
import { getCookie } from 'hono/cookie';
import { routePath } from 'hono/route';
import type { Relay } from '../platform/context.ts';
import { HTTP_STATUS, Refusal, UsageError } from '../platform/errors.ts';
import { requireSameOrigin, requireSignIn, signInRoutes } from '../relay/access/console/auth.tsx';
import { signOutOfConsole } from '../relay/access/credentials/console-sign-ins.ts';
import { auditSettings } from '../relay/audit/settings.ts';
import { Assets } from './assets.ts';
import { applyBasePath, plainPath } from './base-path.ts';
import { readConsoleState } from './change-token.ts';
import { MessageWithCommands } from './components.tsx';
import { Cookies } from './cookies.ts';
import { redirectWithFlash } from './forms.tsx';
import { Inside, SignedOutLayout } from './layout.tsx';
import type { ConsoleSection } from './section.ts';
import { STYLE } from './style.ts';
import { TimeZone } from './time.tsx';

export function createConsoleApp(relay: Relay, sections: ConsoleSection[]): Hono {
  const assets = new Assets();
  const app = new Hono({ getPath: (request) => plainPath(relay, request) });

  app.use(applyBasePath(relay), outside(relay, assets), requireSameOrigin(relay));
  app.route('/', assets.routes([STYLE, ...sections.map(({ style }) => style)].join('\n')));
  app.route('/enter', signInRoutes(relay));

  app.use(requireSignIn(relay));
  app.get('/pulse', async (exchange) => exchange.text((await readConsoleState(relay, sections)).pulse));
  app.post('/sign-out', async (exchange) => {
    await signOutOfConsole(relay, exchange.var.signIn);
    exchange.var.cookies.keepSignIn('', 0);
    return exchange.redirect('/', 303);
  });

  app.use(inside(relay, assets, sections));
  // Nothing is named with a NUL, and PostgreSQL cannot even be asked for one.
  app.use(async (exchange, next) => (exchange.req.url.includes('%00') ? exchange.notFound() : next()));
  for (const section of sections) app.route(section.path, section.routes(relay));

  app.notFound((exchange) => problem(exchange, new Refusal('not_found', 'There is no such page.')));
  app.onError((err, exchange) => {
    if (err instanceof Refusal || err instanceof UsageError) {
      if (exchange.req.method === 'POST') return redirectWithFlash(exchange, err.message, { tone: 'bad' });
      return problem(exchange, err instanceof Refusal ? err : new Refusal('unavailable', err.message));
    }
    if (!exchange.req.raw.signal.aborted)
      relay.log.error({ err, route: routePath(exchange) }, 'a console page failed');
    return problem(
      exchange,
      new Refusal('unavailable', 'The relay could not finish this. Its log says why.'),
    );
  });
  return app;
}

function outside(relay: Relay, assets: Assets): MiddlewareHandler {
  const headers = {
    'cache-control': 'no-store',
    'content-security-policy': assets.policy,
    'cross-origin-resource-policy': 'same-origin',
    // Under no-referrer a form would be posted with the origin "null".
    'referrer-policy': 'same-origin',
    'x-content-type-options': 'nosniff',
  };
  return (exchange, next) => {
    for (const [name, value] of Object.entries(headers)) exchange.header(name, value);
    exchange.set('cookies', new Cookies(relay, exchange));
    exchange.setRenderer((content, { title }) =>
      exchange.html(
        <SignedOutLayout assets={assets} title={title}>
          {content}
        </SignedOutLayout>,
      ),
    );
    return next();
  };
}

function inside(relay: Relay, assets: Assets, sections: ConsoleSection[]): MiddlewareHandler {
  const zoneOf = zones(relay);
  return async (exchange, next) => {
    const { method, path: here } = exchange.req;
    // Taken before the page reads anything, so that a change in between draws it again.
    const { counts, pulse } = await readConsoleState(relay, sections);
    const entries = sections.map((section, index) => ({
      ...section,
      count: counts[index] ?? 0,
      current: here === section.path || here.startsWith(`${section.path}/`),
    }));
    exchange.set('zone', zoneOf(exchange));
    exchange.setRenderer((content, { title, live = method === 'GET' }) => {
      const moment = { now: relay.clock.now(), zone: exchange.var.zone };
      // A live update, perhaps in another tab, must not take the message from the page that a POST leads to.
      const flash = exchange.req.header('x-requested-with') ? undefined : exchange.var.cookies.takeFlash();
      const frame = { assets, title, entries, moment, flash };
      return exchange.html(
        <Inside {...frame} pulse={live ? pulse : undefined}>
          {content}
        </Inside>,
      );
    });
    await next();
  };
}

/** The browser's zone, which its script leaves in a cookie; or else the audit's. The last is kept, being slow to make. */
function zones({ settings }: Relay): (exchange: Exchange) => TimeZone {
  const usual = new TimeZone(settings.get(auditSettings).timezone);
  let last = usual;
  return (exchange) => {
    const name = getCookie(exchange, 'waxbell_zone') ?? usual.name;
    try {
      if (name !== last.name) last = new TimeZone(name);
      return last;
    } catch {
      return usual;
    }
  };
}

function problem(exchange: Exchange, { code, message }: Refusal): Response | Promise<Response> {
  const title = code === 'not_found' ? 'Nothing here' : 'That did not work';
  exchange.status(HTTP_STATUS[code]);
  return exchange.render(
    <div class="empty">
      <h1>{title}</h1>
      <MessageWithCommands text={message} />
      <a href="/">To the overview</a>
    </div>,
    { title, live: false },
  );
}
