// The console's app: security checks, layout and error pages around the sections that it is given.

import { createHash } from 'node:crypto';
import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { getCookie } from 'hono/cookie';
import type { Child } from 'hono/jsx';
import { routePath } from 'hono/route';
import { SECOND } from '../platform/clock.ts';
import type { Install } from '../platform/commands.ts';
import { consoleUrl } from '../platform/config/console-url.ts';
import type { Relay } from '../platform/context.ts';
import { Refusal, UsageError } from '../platform/errors.ts';
import { assetRoutes } from './assets.ts';
import { applyBasePath, plainPath } from './base-path.ts';
import { InstallContext } from './components.tsx';
import { acknowledgeDraft, takeFlash } from './cookies.ts';
import { describeError, renderError } from './errors.tsx';
import { redirectWithFlash } from './forms.tsx';
import { LanguageContext, preferredLanguage } from './language.ts';
import { SignedInLayout, SignedOutLayout } from './layout.tsx';
import { messages } from './messages.ts';
import type { ConsoleSection } from './section.ts';
import { STYLE } from './style.ts';
import { TimeZone } from './time.tsx';

declare module 'hono' {
  interface ContextVariableMap {
    relay: Relay;
  }
}

interface ConsoleOptions {
  sections: ConsoleSection[];
  /** The routes for signing in and out, and a middleware that passes on only signed-in requests. */
  auth: Hono;
  /** Used until the browser has reported its time zone. Defaults to the server's. */
  defaultTimeZone?: string;
}

const HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  // Under no-referrer a form would be posted with the origin "null".
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
};

/** The change token changes this often in any case, since pages show relative times. */
const REFRESH_MS = 20 * SECOND;

export function createConsoleApp(relay: Relay, options: ConsoleOptions): Hono {
  const sections = options.sections.toSorted((a, b) => a.position - b.position);
  const app = new Hono({ getPath: (request) => plainPath(relay, request) });

  app.use(applyBasePath(relay), signedOutRenderer(relay), requireSameOrigin(relay));
  app.route('/', assetRoutes([STYLE, ...sections.map(({ style }) => style)].join('\n')));
  app.route('/', options.auth);

  // An open page polls this once a second. It never waits, so it holds no connection and delays no shutdown.
  app.get('/pulse', async (c) => c.text((await pollSections(relay, sections)).changeToken));
  app.use(rememberTimeZone(options.defaultTimeZone), signedInRenderer(relay, sections), acknowledgeDraft);
  // A URL with a NUL matches nothing, and PostgreSQL would reject the query.
  app.use(async (c, next) => (c.req.url.includes('%00') ? c.notFound() : next()));
  for (const section of sections) app.route(section.path, section.routes(relay));

  app.notFound((c) => renderError(c, new Refusal('not_found', messages.noSuchPage)));
  app.onError((err, c) => {
    if (err instanceof Refusal || err instanceof UsageError) {
      if (c.req.method !== 'POST') return renderError(c, err);
      return redirectWithFlash(c, describeError(err, c.var.language), { tone: 'error' });
    }
    if (!c.req.raw.signal.aborted) relay.log.error({ err, route: routePath(c) }, 'a console page failed');
    return renderError(c, new Refusal('unavailable', messages.seeLog));
  });
  return app;
}

function renderHtml(c: Context, install: Install, page: Child): Response | Promise<Response> {
  return c.html(
    <LanguageContext.Provider value={c.var.language}>
      <InstallContext.Provider value={install}>{page}</InstallContext.Provider>
    </LanguageContext.Provider>,
  );
}

function signedOutRenderer(relay: Relay): MiddlewareHandler {
  // A visitor who is not signed in is not told the home's path.
  const publicInstall = { ...relay.install, home: relay.install.home && 'YOUR-HOME' };
  return (c, next) => {
    for (const [name, value] of Object.entries(HEADERS)) c.header(name, value);
    c.set('relay', relay);
    c.set('language', preferredLanguage(c));
    c.setRenderer((content, { title }) =>
      renderHtml(c, publicInstall, <SignedOutLayout title={title}>{content}</SignedOutLayout>),
    );
    return next();
  };
}

/** SameSite alone is not enough: every other port of this host is the same site. */
function requireSameOrigin({ settings }: Relay): MiddlewareHandler {
  return async (c, next) => {
    const { req } = c;
    if (req.method === 'GET' || req.method === 'HEAD') return next();
    // Browsers send Sec-Fetch-Site only over HTTPS and to loopback.
    const [site, origin] = [req.header('sec-fetch-site'), req.header('origin')];
    const isOwnOrigin =
      origin !== undefined && [new URL(req.url).origin, settings.get(consoleUrl)].includes(origin);
    if (site === undefined ? isOwnOrigin : site === 'same-origin') return next();
    return renderError(c, new Refusal('forbidden', messages.onlyOwnPages), messages.otherSite);
  };
}

/**
 * Reads the time zone that the browser script puts in a cookie. The last `TimeZone` is cached, because it is slow to
 * construct.
 */
function rememberTimeZone(defaultName: string | undefined): MiddlewareHandler {
  let last: TimeZone | undefined;
  return (c, next) => {
    const { language } = c.var;
    const name = getCookie(c, 'waxbell_zone') ?? defaultName;
    try {
      if (!last || last.name !== name || last.language !== language) last = new TimeZone(name, language);
      c.set('zone', last);
    } catch {
      c.set('zone', new TimeZone(defaultName, language));
    }
    return next();
  };
}

function signedInRenderer(relay: Relay, sections: ConsoleSection[]): MiddlewareHandler {
  return async (c, next) => {
    const { method, path } = c.req;
    // Read before the page reads anything, so that a change in between causes an update.
    const { counts, changeToken } = await pollSections(relay, sections);
    const entries = sections.map((section, index) => ({
      ...section,
      title: section.title[c.var.language],
      count: counts[index] ?? 0,
      current: path === section.path || path.startsWith(`${section.path}/`),
    }));
    c.setRenderer((content, { title, live = method === 'GET', liveQuery }) => {
      const renderTime = { now: relay.clock.now(), zone: c.var.zone };
      // A live update, perhaps in another tab, must not consume the flash that is meant for the page after a POST.
      const flash = c.req.header('x-requested-with') ? undefined : takeFlash(c);
      const props = {
        title,
        entries,
        renderTime,
        flash,
        liveQuery,
        changeToken: live ? changeToken : undefined,
      };
      return renderHtml(c, relay.install, <SignedInLayout {...props}>{content}</SignedInLayout>);
    });
    await next();
  };
}

/** Each section's pending count, and one token that changes when any section's count or token does. */
async function pollSections(relay: Relay, sections: ConsoleSection[]) {
  const [counts, tokens] = await Promise.all([
    Promise.all(sections.map((section) => section.pendingCount?.(relay) ?? 0)),
    Promise.all(sections.map((section) => section.changeToken?.(relay))),
  ]);
  const state = JSON.stringify([counts, tokens, Math.floor(relay.clock.now() / REFRESH_MS)]);
  return { counts, changeToken: createHash('sha256').update(state).digest('base64url') };
}
