import { expect, test } from 'vitest';
import { App, holderOf } from '../../../support/oauth.js';
import { startRelay } from '../../../support/relay.js';

const CHATGPT = 'https://chatgpt.com/connector_platform_oauth_redirect';

test('one command adds an agent that is named for its app, and its code signs that app in', async () => {
  const relay = await startRelay({ agents: {} });
  const app = await App.register(relay, {}, { redirect_uri: CHATGPT });
  const { stdout, stderr } = await relay.home.run(['agent', 'connect', 'ChatGPT', '--json'], {
    env: { WAXBELL_PUBLIC_URL: 'https://mail.example.com' },
  });
  const { pairing_code, url, steps } = JSON.parse(stdout);
  expect([url, stderr]).toEqual(['https://mail.example.com/mcp', '']);
  for (const fact of [url, pairing_code]) expect(steps.join('\n')).toContain(fact);

  const { access_token } = await app.redeem((await app.consent(pairing_code)).answer.code);
  expect(await holderOf(relay, access_token)).toBe('chatgpt');
  expect((await relay.home.run(['key', 'list'])).stdout).toMatch(
    /grant_\w+ +chatgpt +active .* chatgpt\.com on key_/,
  );
});

test('a preset client signs in by Basic at a host of its own, and takes its grant with it when removed', async () => {
  const relay = await startRelay();
  const redirect_uri = 'https://app.example/back';
  const [client, { pairing_code }] = await Promise.all([
    relay.home.json(['client', 'add', '--redirect-uri', redirect_uri]),
    relay.home.json(['agent', 'connect', 'grok', '--redirect-host', 'https://App.example/back']),
  ]);
  const app = new App(relay, client, { redirect_uri, basic: true });
  const { access_token } = await app.redeem((await app.consent(pairing_code)).answer.code);
  expect(await holderOf(relay, access_token)).toBe('grok');

  const { client_id } = client;
  expect(await relay.home.json(['client', 'list'])).toEqual({
    clients: [{ client_id, redirect_uris: [redirect_uri], preset: true, created_at: expect.any(String) }],
  });
  expect(await relay.home.json(['client', 'remove', client_id])).toEqual({ client_id, grants_ended: 1 });
  expect(await holderOf(relay, access_token)).toBe('unauthorized');
});

test('a mistyped app makes nothing', async () => {
  const relay = await startRelay();
  expect((await relay.home.run(['agent', 'connect', 'scout', '--client', 'grokk'])).code).toBe(2);
  expect(await relay.rows('credentials')).toHaveLength(3);
});

test.each(['grok2', 'claude-work', 'mike'])(
  '%s is added, although it resembles another name',
  async (name) => {
    const relay = await startRelay();
    const { code, stderr } = await relay.home.run(['agent', 'connect', name]);
    expect([code, stderr]).toEqual([0, expect.stringContaining(`${name} is a new agent`)]);
  },
);

test('an agent of any name is connected: by a key, or by the pairing code of the app that is named', async () => {
  const relay = await startRelay({ agents: { scribe: {} } });
  const connect = (...args) => relay.home.json(['agent', 'connect', ...args]);
  expect((await connect('scribe')).steps.join('\n')).toContain('key add scribe');
  expect(await holderOf(relay, (await connect('research')).key)).toBe('research');

  const app = await App.register(relay, {}, { redirect_uri: CHATGPT });
  const { pairing_code } = await connect('work', '--client', 'chatgpt');
  const { access_token } = await app.redeem((await app.consent(pairing_code)).answer.code);
  expect(await holderOf(relay, access_token)).toBe('work');
});

test('a hosted app is warned of a URL that it cannot reach, and a local one is not', async () => {
  const relay = await startRelay();
  const warning = async (app) => (await relay.home.run(['agent', 'connect', 'grok', '--client', app])).stderr;
  expect(await Promise.all(['grok', 'codex'].map(warning))).toEqual([
    expect.stringContaining('public HTTPS'),
    '',
  ]);
});

test('--json has a key only for a new agent whose app takes one', async () => {
  const relay = await startRelay({ agents: {} });
  const connect = (app) => relay.home.json(['agent', 'connect', app]);
  const [xai, chatgpt] = await Promise.all([connect('xai-api'), connect('chatgpt')]);
  expect(Object.keys(xai)).toEqual(['agent', 'key', 'key_id', 'url', 'steps']);
  expect(await holderOf(relay, xai.key)).toBe('xai-api');
  for (const keyless of [chatgpt, await connect('xai-api')])
    expect(JSON.stringify(keyless)).not.toContain('wxb_');
});
