// What a page loads: one style sheet, one script and an icon.

import { Hono } from 'hono';
import { bundledScript } from '../platform/bundled-script.ts';
import { randomText } from '../platform/ids.ts';
import { SEAL_ICON } from './icons.tsx';

export class Assets {
  /** New at each start, so a browser may keep for ever what it has loaded. Any replica answers to any. */
  readonly base = `/assets/${randomText(8)}`;
  readonly policy = [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join('; ');

  routes(style: string): Hono {
    const script = bundledScript('console');
    const as = (type: string) => ({
      'content-type': `${type}; charset=utf-8`,
      'cache-control': 'private, max-age=31536000, immutable',
    });
    const app = new Hono().basePath('/assets/:start');
    app.get('/console.css', (exchange) => exchange.body(style, 200, as('text/css')));
    app.get('/console.js', (exchange) => exchange.body(script, 200, as('text/javascript')));
    app.get('/icon.svg', (exchange) => exchange.body(SEAL_ICON, 200, as('image/svg+xml')));
    return app;
  }
}
