// The only pages on the public port: the consent form, and error pages. They have no script.

import { createHash } from 'node:crypto';
import type { Context } from 'hono';
import { html, raw } from 'hono/html';
import { isLoopbackHost } from '../access/hosts.ts';

interface ConsentPageProps {
  client_name?: string;
  host: string;
  /** The app's request, to be posted back. */
  hiddenFields: Record<string, string | undefined>;
  error?: string;
}

const STYLE = `
:root { color-scheme: light dark; --wax: #a8261c; }
body { font: 1rem/1.5 system-ui, sans-serif; max-width: 26rem; margin: 2rem auto; padding: 0 1.25rem; overflow-wrap: anywhere; }
h1 { font-size: 1.4rem; line-height: 1.25; }
label { display: block; font-weight: 600; }
input, button { font: inherit; box-sizing: border-box; min-height: 3rem; border: 1px solid GrayText; border-radius: .4rem; }
input { width: 100%; margin: .25rem 0 1rem; padding: 0 .75rem; font: 1.25rem ui-monospace, monospace; text-transform: uppercase; }
button { padding: 0 1.5rem; margin-right: .5rem; cursor: pointer; }
button[value=allow] { background: var(--wax); border-color: var(--wax); color: white; font-weight: 600; }
[role=alert] { border-left: .25rem solid var(--wax); padding-left: .75rem; font-weight: 600; }
small { display: block; margin-top: 1.5rem; }
`;

/**
 * No `form-action`, which would block the redirect to the app. No Cross-Origin-Opener-Policy, which would disconnect
 * the app from its sign-in pop-up.
 */
const HEADERS = {
  'content-security-policy': `default-src 'none'; style-src 'sha256-${createHash('sha256').update(STYLE).digest('base64')}'; base-uri 'none'; frame-ancestors 'none'`,
  'x-frame-options': 'DENY',
};

/** The form posts to the page's own path, with or without a final slash, and drops its query. */
export function consentPage(
  c: Context,
  { client_name, host, hiddenFields, error }: ConsentPageProps,
): Promise<Response> {
  const hidden = Object.entries(hiddenFields).filter(([, value]) => value !== undefined);
  return page(
    c,
    error ? 400 : 200,
    html`<h1>Let the app at ${host} send and read letters?</h1>
      ${isLoopbackHost(host) && html`<p>That is a program on this computer.</p>`}
      ${client_name && html`<p>It calls itself “<bdi>${client_name}</bdi>”. Any app can choose any name.</p>`}
      ${error && html`<p role="alert">${error} Check it, or make a new one.</p>`}
      <form method="post" action="?">
        ${hidden.map(([name, value]) => html`<input type="hidden" name="${name}" value="${value}">`)}
        <label for="pairing_code">Pairing code</label>
        <input type="text" id="pairing_code" name="pairing_code" placeholder="XXXX-XXXX-XXXX" required autofocus
          autocomplete="off" autocapitalize="characters" autocorrect="off" spellcheck="false">
        <button type="submit" name="decision" value="allow">Allow</button>
        <button type="submit" name="decision" value="deny" formnovalidate>Deny</button>
      </form>
      <small>The code comes from <code>waxbell agent connect</code> on your server, and decides which agent the app
        becomes. Go on only if you have just asked this app to connect.</small>`,
  );
}

export function signedInPage(c: Context, host: string): Promise<Response> {
  return page(c, 200, html`<h1>The app at ${host} is signed in</h1><p>You can close this page.</p>`);
}

export function errorPage(c: Context, error: string, status: 400 | 429): Promise<Response> {
  return page(c, status, html`<h1>The app cannot sign in</h1><p role="alert">${error}</p>`);
}

/** Shows an error with a link back to the app, for an unapproved client that must not be redirected to automatically. */
export function returnLinkPage(c: Context, error: string, url: string): Promise<Response> {
  return page(
    c,
    400,
    html`<h1>The app is not signed in</h1>
      <p role="alert">${error}</p>
      <p><a href="${url}" rel="noreferrer">Return to the app at ${new URL(url).hostname}</a></p>
      <small>This relay has not approved that app. Go there only if you know it.</small>`,
  );
}

async function page(c: Context, status: 200 | 400 | 429, body: ReturnType<typeof html>): Promise<Response> {
  const document = await html`<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Sign in to waxbell</title>
    <style>${raw(STYLE)}</style>
  </head>
  <body><main>${body}</main></body>
</html>`;
  return c.html(document, status, HEADERS);
}
