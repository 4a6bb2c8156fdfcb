import { expect, onTestFinished, test } from 'vitest';
import { APPS, findApp } from '../../../src/relay/access/apps/apps.ts';
import { KNOWN_CLIENTS } from '../../../src/relay/oauth/known-apps.ts';
import { App, CALLBACK, holderOf } from '../../support/oauth.js';
import { startRelay } from '../../support/relay.js';
import { startTarget } from '../../support/target.js';

const CHALLENGE = {
  status: 403,
  headers: { 'content-type': 'text/html' },
  body: '<title>Just a moment...</title>',
};

/** A loopback stand-in counts as a known app for the length of a test, so that no real app's site is called. */
async function knownApp(answer) {
  const site = await startTarget(answer);
  KNOWN_CLIENTS.push({ client_id: site.url, redirect_uris: [CALLBACK] });
  onTestFinished(() => KNOWN_CLIENTS.pop());
  const relay = await startRelay({ settings: { outbound: { allow_private: ['127.0.0.1'] } } });
  const appAt = (client_id, redirect_uri) => new App(relay, { client_id }, { redirect_uri });
  return { relay, site, appAt };
}

test("the built-in documents have their apps' redirects", () => {
  const [chatgpt, claude, claudeCode] = KNOWN_CLIENTS.map(({ redirect_uris }) => redirect_uris);
  expect([chatgpt, claude]).toEqual([findApp('chatgpt').redirects, findApp('claude').redirects]);
  expect(claudeCode).toEqual(expect.arrayContaining(findApp('claude-code').redirects));
});

test('a known app whose document answers 403 signs in from its built-in redirect', async () => {
  const { relay, site, appAt } = await knownApp(CHALLENGE);
  const app = appAt(site.url);
  const { refresh_token } = await app.signIn();
  expect(await holderOf(relay, (await app.refresh(refresh_token)).access_token)).toBe('chatgpt');
  expect(relay.logs.join()).toContain('HTTP 403');
});

test('no other redirect, and no other document at the same host, gains by that', async () => {
  const { site, appAt } = await knownApp(CHALLENGE);
  expect((await appAt(site.url, `${CALLBACK}/other`).authorize()).text).toContain(
    'not one that the client registered',
  );
  expect((await appAt(`${site.url}/other`).authorize()).text).toContain('HTTP 403');
});

test('a flood that spends the fetches for its host does not keep a known app out', async () => {
  const { site, appAt } = await knownApp(404);
  const statusOf = async (client_id) => (await appAt(client_id).authorize()).status;
  for (let number = 0; number < 20; number++) await statusOf(`${site.url}/${number}`);
  expect([await statusOf(`${site.url}/more`), await statusOf(site.url)]).toEqual([429, 200]);
});

test('a document that can be fetched is what counts', async () => {
  const { site, appAt } = await knownApp();
  const moved = `${CALLBACK}/moved`;
  site.answer = { status: 200, body: JSON.stringify({ client_id: site.url, redirect_uris: [moved] }) };
  const statusAt = async (redirect_uri) => (await appAt(site.url, redirect_uri).authorize()).status;
  expect([await statusAt(moved), await statusAt(CALLBACK)]).toEqual([200, 400]);
});

test('the origin of each hosted app passes, and still needs a key', async () => {
  const relay = await startRelay();
  const statusFrom = async (origin, key = relay.keys.grok.key) => {
    const headers = {
      origin,
      authorization: `Bearer ${key}`,
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
    };
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'ping' });
    return (await fetch(`${relay.url}/mcp`, { method: 'POST', headers, body })).status;
  };
  const origins = APPS.filter(({ hosted }) => hosted).flatMap(({ redirects }) =>
    redirects.map((uri) => new URL(uri).origin),
  );
  expect(origins).toContain('https://claude.ai');
  for (const origin of origins) expect([origin, await statusFrom(origin)]).toEqual([origin, 200]);
  expect(await statusFrom('https://claude.ai', 'wrong')).toBe(401);
  expect(await statusFrom('https://claude.ai.app.example')).toBe(403);
});
