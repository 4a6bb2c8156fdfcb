// What a page loads: one style sheet, one script and an icon.

import { Hono } from 'hono';
import { bundledScript } from '../platform/bundled-script.ts';
import { randomText } from '../platform/ids.ts';

/**
 * Random at each start, so browsers may cache the assets for ever. The route accepts any value, so every replica serves
 * it.
 */
export const ASSETS_PATH = `/assets/${randomText(8)}`;

/** A bell on a wax seal. */
const SEAL_ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">
<path fill="#b3321f" d="M16 1c3 0 4.4 1.5 6.6 2.3S27.5 4.6 28.8 8c.9 2.3.6 3.7 1.4 6 1 3-.2 5.2-1.5 7.3s-1.5 4.4-4.3 6.3c-2.2 1.5-4 1.3-6.2 2.5-2.7 1.4-5.3.2-7.4-1.1S6 27.7 4.1 24.8C2.8 22.7 3 20.9 2 18.7.8 16 1.9 13.6 2.8 11.5S3.7 7 6.3 4.9C8.3 3.3 10.1 3.3 12 2.2 13.2 1.5 14.4 1 16 1Z"/>
<circle cx="16" cy="16" r="10.5" fill="none" stroke="#8a2214"/>
<path fill="#fdeee6" d="M16 9a1 1 0 0 1 1 1v.2c2 .5 3.2 2.1 3.2 4.3 0 2.6.6 3.5 1.5 4.4.4.4.1 1.1-.5 1.1H10.8c-.6 0-.9-.7-.5-1.1.9-.9 1.5-1.8 1.5-4.4 0-2.2 1.2-3.8 3.2-4.3V10a1 1 0 0 1 1-1Zm-1.8 12h3.6a1.8 1.8 0 0 1-3.6 0Z"/>
</svg>`;

export function assetRoutes(style: string): Hono {
  const script = bundledScript('console');
  const headers = (type: string) => ({
    'content-type': `${type}; charset=utf-8`,
    'cache-control': 'private, max-age=31536000, immutable',
  });
  const app = new Hono().basePath('/assets/:start');
  app.get('/console.css', (c) => c.body(style, 200, headers('text/css')));
  app.get('/console.js', (c) => c.body(script, 200, headers('text/javascript')));
  app.get('/icon.svg', (c) => c.body(SEAL_ICON, 200, headers('image/svg+xml')));
  return app;
}
