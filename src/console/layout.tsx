// The layout of every page. Without a sign-in it is a bare card, which reveals nothing about the relay.

import { raw } from 'hono/html';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { ASSETS_PATH } from './assets.ts';
import { Banner, MessageWithCommands } from './components.tsx';
import type { Flash } from './cookies.ts';
import { useLanguage, useMessages } from './language.ts';
import { messages } from './messages.ts';
import type { ConsoleSection } from './section.ts';
import { type RenderTime, RenderTimeContext } from './time.tsx';

interface LayoutProps {
  title: string;
  children: Child;
}

interface NavEntry extends Pick<ConsoleSection, 'path' | 'icon'> {
  title: string;
  count: number;
  current: boolean;
}

interface SignedInProps extends LayoutProps {
  entries: NavEntry[];
  renderTime: RenderTime;
  flash?: Flash;
  /** Absent on a page that gets no live updates. */
  changeToken?: string;
  liveQuery?: string;
}

export function SignedOutLayout({ title, children }: LayoutProps): JSX.Element {
  return (
    <Document title={title}>
      <main class="signed-out">
        <img src={`${ASSETS_PATH}/icon.svg`} alt="waxbell" width="56" height="56" />
        {children}
      </main>
    </Document>
  );
}

export function SignedInLayout({
  title,
  entries,
  renderTime,
  flash,
  changeToken,
  liveQuery,
  children,
}: SignedInProps): JSX.Element {
  const t = useMessages(messages);
  const waiting = entries.reduce((sum, { count }) => sum + count, 0);
  return (
    <Document title={waiting > 0 ? `(${waiting}) ${title}` : title}>
      <a class="skip" href="#main">
        {t.skipToPage}
      </a>
      <div
        id="frame"
        data-change-token={changeToken}
        data-live-query={liveQuery}
        data-zone={renderTime.zone.name}
      >
        <header class="side">
          <a class="brand" href="/">
            <img src={`${ASSETS_PATH}/icon.svg`} alt="" width="28" height="28" />
            waxbell
          </a>
          <nav aria-label={t.sections}>
            {entries.map(({ path, title, icon, count, current }) => (
              <a href={path} aria-current={current ? 'page' : undefined}>
                <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
                  <path d={icon} />
                </svg>
                <span>{title}</span>
                {count > 0 && <b class="count">{count > 99 ? '99+' : count}</b>}
              </a>
            ))}
          </nav>
          <div class="session">
            <output
              id="connection"
              data-live={t.live}
              data-offline={t.offline}
              data-signed-out={t.signedOut}
              data-keep
            />
            <details class="confirm">
              <summary>{t.signOut}</summary>
              <form id="sign-out" method="post" action="/sign-out">
                <p>{t.askSignOut}</p>
                <button type="submit" class="danger">
                  {t.signOut}
                </button>
              </form>
            </details>
          </div>
        </header>
        <main id="main" tabindex={-1}>
          <div id="flash" data-error={flash?.tone === 'error' || undefined}>
            {flash && (
              <Banner tone={flash.tone === 'good' ? 'good' : 'bad'}>
                <MessageWithCommands text={flash.text} />
              </Banner>
            )}
          </div>
          <RenderTimeContext.Provider value={renderTime}>{children}</RenderTimeContext.Provider>
        </main>
      </div>
    </Document>
  );
}

function Document({ title, children }: LayoutProps): JSX.Element {
  return (
    <>
      {raw('<!doctype html>')}
      <html lang={useLanguage()}>
        <head>
          <meta charset="utf-8" />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <meta name="color-scheme" content="light dark" />
          <title>{`${title} · waxbell`}</title>
          <link rel="icon" href={`${ASSETS_PATH}/icon.svg`} />
          <link rel="stylesheet" href={`${ASSETS_PATH}/console.css`} />
          <script type="module" src={`${ASSETS_PATH}/console.js`} />
        </head>
        <body>{children}</body>
      </html>
    </>
  );
}
