// The pages of a sign-in: the consent form, and error pages. They have no script.

import { createHash } from 'node:crypto';
import type { Context } from 'hono';
import { html, raw } from 'hono/html';
import { type Language, type Message, type Translated, translate } from '../../platform/messages.ts';
import { isLoopbackHost } from '../access/hosts.ts';
import { messages } from './messages.ts';

interface ConsentPageProps {
  client_name?: string;
  host: string;
  /** The app's request, to be posted back. */
  hiddenFields: Record<string, string | undefined>;
  /** The pairing code that was refused, and why. */
  typed?: string;
  error?: Message;
}

type Status = 200 | 400 | 429;
type Body = (t: Translated<typeof messages>, language: Language) => ReturnType<typeof html>;

const STYLE = `
:root { color-scheme: light dark; --wax: #a8261c; }
body { font: 1rem/1.6 system-ui, sans-serif; max-width: 26rem; margin: 2rem auto; padding: 0 1.25rem; overflow-wrap: anywhere; }
h1 { font-size: 1.4rem; line-height: 1.45; }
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
  vary: 'Accept-Language',
};

/** The form posts to the page's own path, with or without a final slash, and drops its query. */
export function consentPage(
  c: Context,
  { client_name, host, hiddenFields, typed, error }: ConsentPageProps,
  status: Status = 200,
): Promise<Response> {
  const hidden = Object.entries(hiddenFields).filter(([, value]) => value !== undefined);
  return page(
    c,
    status,
    (t, language) => html`<h1>${t.question(host)}</h1>
      ${isLoopbackHost(host) && html`<p>${t.isLocal}</p>`}
      ${client_name && html`<p>${t.callsItself} “<bdi>${client_name}</bdi>”${t.anyName}</p>`}
      ${error && html`<p role="alert">${error[language]}</p>`}
      <form method="post" action="?">
        ${hidden.map(([name, value]) => html`<input type="hidden" name="${name}" value="${value}">`)}
        <label for="pairing_code">${t.pairingCode}</label>
        <input type="text" id="pairing_code" name="pairing_code" value="${typed}" placeholder="XXXX-XXXX-XXXX" required
          autofocus autocomplete="off" autocapitalize="characters" autocorrect="off" spellcheck="false">
        <button type="submit" name="decision" value="allow">${t.allow}</button>
        <button type="submit" name="decision" value="deny" formnovalidate>${t.deny}</button>
      </form>
      <small>${t.whereFrom}</small>`,
  );
}

export function signedInPage(c: Context, host: string): Promise<Response> {
  return page(c, 200, (t) => html`<h1>${t.signedIn(host)}</h1><p>${t.canClose}</p>`);
}

export function errorPage(c: Context, error: Message, status: Status): Promise<Response> {
  return page(
    c,
    status,
    (t, language) => html`<h1>${t.cannotSignIn}</h1><p role="alert">${error[language]}</p>`,
  );
}

/** Shows an error with a link back to the app, for an unapproved client that must not be redirected to automatically. */
export function returnLinkPage(c: Context, error: Message, url: string): Promise<Response> {
  return page(
    c,
    400,
    (t, language) => html`<h1>${t.notSignedIn}</h1>
      <p role="alert">${error[language]}</p>
      <p><a href="${url}" rel="noreferrer">${t.returnTo(new URL(url).hostname)}</a></p>
      <small>${t.notApproved}</small>`,
  );
}

async function page(c: Context, status: Status, body: Body): Promise<Response> {
  // Loaded here, since it brings in JSX, which an idle relay does without.
  const { preferredLanguage } = await import('../../console/language.ts');
  const language = preferredLanguage(c);
  const t = translate(messages, language);
  const document = await html`<!doctype html>
<html lang="${language}">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${t.title}</title>
    <style>${raw(STYLE)}</style>
  </head>
  <body><main>${body(t, language)}</main></body>
</html>`;
  return c.html(document, status, HEADERS);
}
