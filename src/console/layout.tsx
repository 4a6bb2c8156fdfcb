// What stands round every page. Without a sign-in that is a bare card, which tells nothing of the relay.

import { raw } from 'hono/html';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import type { Assets } from './assets.ts';
import { Banner, MessageWithCommands } from './components.tsx';
import type { Flash } from './cookies.ts';
import { Icon } from './icons.tsx';
import type { ConsoleSection } from './section.ts';
import { type RenderTime, RenderTimeContext } from './time.tsx';

interface Framed {
  assets: Assets;
  title: string;
  children: Child;
}

export interface NavEntry extends Pick<ConsoleSection, 'path' | 'title' | 'icon'> {
  count: number;
  current: boolean;
}

interface Inside extends Framed {
  entries: NavEntry[];
  moment: RenderTime;
  flash?: Flash;
  /** Absent on a page that is not drawn again. */
  pulse?: string;
}

export function SignedOutLayout({ assets, title, children }: Framed): JSX.Element {
  return (
    <Document assets={assets} title={title}>
      <main class="outside">
        <img src={`${assets.base}/icon.svg`} alt="waxbell" width="56" height="56" />
        {children}
      </main>
    </Document>
  );
}

export function Inside({ assets, title, entries, moment, flash, pulse, children }: Inside): JSX.Element {
  const waiting = entries.reduce((sum, { count }) => sum + count, 0);
  return (
    <Document assets={assets} title={waiting > 0 ? `(${waiting}) ${title}` : title}>
      <a class="skip" href="#main">
        Skip to the page
      </a>
      <div id="frame" data-pulse={pulse} data-zone={moment.zone.name}>
        <header class="side">
          <a class="brand" href="/">
            <img src={`${assets.base}/icon.svg`} alt="" width="28" height="28" />
            waxbell
          </a>
          <nav aria-label="Sections">
            {entries.map(({ path, title, icon, count, current }) => (
              <a href={path} aria-current={current ? 'page' : undefined}>
                <Icon outline={icon} />
                <span>{title}</span>
                {count > 0 && <b class="count">{count > 99 ? '99+' : count}</b>}
              </a>
            ))}
          </nav>
          <div class="standing">
            <output id="line" data-keep />
            <form method="post" action="/sign-out">
              <button type="submit" class="plain">
                Sign out
              </button>
            </form>
          </div>
        </header>
        <main id="main" tabindex={-1}>
          <div id="flash" data-keep>
            {flash && (
              <Banner tone={flash.tone}>
                <MessageWithCommands text={flash.text} />
              </Banner>
            )}
          </div>
          <RenderTimeContext.Provider value={moment}>{children}</RenderTimeContext.Provider>
        </main>
      </div>
    </Document>
  );
}

function Document({ assets, title, children }: Framed): JSX.Element {
  return (
    <>
      {raw('<!doctype html>')}
      <html lang="en">
        <head>
          <meta charset="utf-8" />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <meta name="color-scheme" content="light dark" />
          <title>{`${title} · waxbell`}</title>
          <link rel="icon" href={`${assets.base}/icon.svg`} />
          <link rel="stylesheet" href={`${assets.base}/console.css`} />
          <script type="module" src={`${assets.base}/console.js`} />
        </head>
        <body>{children}</body>
      </html>
    </>
  );
}
