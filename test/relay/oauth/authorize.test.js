import { describe, expect, test } from 'vitest';
import { MINUTE } from '../../../src/platform/clock.ts';
import { setAgentDisabled } from '../../../src/relay/access/agents.ts';
import { listKeys, revokeKey } from '../../../src/relay/access/credentials/keys.ts';
import { addPresetClient } from '../../../src/relay/oauth/clients.ts';
import { App, CALLBACK, holderOf, pairingCode, submit, visit } from '../../support/oauth.js';
import { LISTED, startRelay } from '../../support/relay.js';

async function registered(metadata, options) {
  const relay = await startRelay();
  return { relay, app: await App.register(relay, metadata, options) };
}

test('discovery builds every URL from public_url, and names no scope', async () => {
  const relay = await startRelay({ settings: { public_url: 'https://Mail.example.com:443/mcp/' } });
  const base = 'https://mail.example.com';
  const read = async (path) => (await fetch(`${relay.url}/.well-known/${path}`)).json();
  for (const path of ['oauth-protected-resource', 'oauth-protected-resource/mcp']) {
    expect(await read(path)).toMatchObject({ resource: `${base}/mcp`, authorization_servers: [base] });
  }
  const server = await read('oauth-authorization-server');
  expect(server).toMatchObject({
    issuer: base,
    authorization_endpoint: `${base}/authorize`,
    token_endpoint: `${base}/token`,
    registration_endpoint: `${base}/register`,
    revocation_endpoint: `${base}/revoke`,
    code_challenge_methods_supported: ['S256'],
    token_endpoint_auth_methods_supported: expect.arrayContaining(['none']),
    client_id_metadata_document_supported: true,
    authorization_response_iss_parameter_supported: true,
  });
  expect(server).not.toHaveProperty('scopes_supported');
});

describe('the consent page', () => {
  test("names the redirect host, shows the client's name as text, and cannot be framed", async () => {
    const { app } = await registered({ client_name: '<img src=x>ChatGPT\u202e' });
    const { status, text, headers } = await app.authorize({ state: '"><script>' });
    expect(status).toBe(200);
    expect(text).toMatch(/<h1>[^<]*app\.example/);
    expect(text).toContain('<bdi>&lt;img src=x&gt;ChatGPT</bdi>');
    expect(text).not.toContain('<script');
    expect(text.match(/<button[^>]*>(\w+)/)[1]).toBe('Allow');
    expect(headers.get('content-security-policy')).toContain("frame-ancestors 'none'");
  });

  test("returns the state as it was given, after the redirect's own query", async () => {
    const { relay, app } = await registered({}, { redirect_uri: `${CALLBACK}?tenant=a%20b` });
    const state = `"'<&> +%20 ไทย`;
    const { location, answer } = await app.consent(await pairingCode(relay), { state });
    expect(location).toContain('?tenant=a%20b&code=');
    expect(answer.state).toBe(state);
  });

  test('works at /authorize/ too', async () => {
    const { relay, app } = await registered();
    const page = await visit(app.authorizeUrl().replace('/authorize?', '/authorize/?'));
    const retry = await submit(page, { pairing_code: 'UUUU-UUUU-UUUU' });
    expect((await submit(retry, { pairing_code: await pairingCode(relay) })).status).toBe(303);
  });

  test('sends a denial back to an app that has signed in before', async () => {
    const { relay, app } = await registered();
    await app.signIn();
    const { answer } = await submit(await app.authorize(), { pairing_code: '', decision: 'deny' });
    expect(answer).toMatchObject({ error: 'access_denied', state: 'the state', iss: relay.url });
  });
});

describe('a faulty request', () => {
  test.each([
    [{ response_type: 'token' }, 'unsupported_response_type'],
    [{ code_challenge: undefined }, 'invalid_request'],
    [{ code_challenge_method: 'plain' }, 'invalid_request'],
    [{ code_challenge_method: undefined }, 'invalid_request'],
    [{ resource: 'https://other.example/mcp' }, 'invalid_target'],
  ])('with %j returns to an approved app with %s, and is logged', async (fault, error) => {
    const { relay, app } = await registered();
    await app.signIn();
    const { location, answer } = await app.authorize(fault);
    expect(location.startsWith(CALLBACK)).toBe(true);
    expect(answer).toEqual({
      error,
      error_description: expect.any(String),
      state: 'the state',
      iss: relay.url,
    });
    expect(relay.logs.join('')).toContain(`"reason":"${answer.error_description}"`);
    expect((await relay.activity()).at(-1)).toMatchObject({
      event: 'refusal',
      step: 'authorize',
      code: error,
    });
  });

  test('of a client that was never approved, like a denial, gets a link and no redirect', async () => {
    const { relay, app } = await registered();
    const faulty = await app.authorize({ response_type: 'token', state: '"><script>' });
    const denied = await submit(await app.authorize(), { decision: 'deny' });
    const links = [faulty, denied].map(({ status, location, text }) => {
      expect([status, location, text.includes('<script')]).toEqual([400, undefined, false]);
      return new URL(/<a href="([^"]*)"/.exec(text)[1].replaceAll('&amp;', '&'));
    });
    expect(links.map(({ origin, pathname }) => origin + pathname)).toEqual([CALLBACK, CALLBACK]);
    expect(links.map(({ searchParams }) => Object.fromEntries(searchParams))).toMatchObject([
      { error: 'unsupported_response_type', state: '"><script>', iss: relay.url },
      { error: 'access_denied', state: 'the state', iss: relay.url },
    ]);
  });

  test('is redirected only to the host of a grant that still works, or for a preset client', async () => {
    const elsewhere = 'https://other.example/callback';
    const { relay, app } = await registered({ redirect_uris: [CALLBACK, elsewhere] });
    const statusOf = async (asker, more) =>
      (await asker.authorize({ response_type: 'token', ...more })).status;
    await app.signIn();
    expect([await statusOf(app), await statusOf(app, { redirect_uri: elsewhere })]).toEqual([303, 400]);
    expect(await statusOf(await App.register(relay, { preset: true }))).toBe(400);
    await revokeKey(relay.owner, relay.keys.chatgpt.key_id, LISTED);
    expect(await statusOf(app)).toBe(400);
    const preset = await addPresetClient(relay.owner, { redirect_uris: [CALLBACK], confidential: true });
    expect(await statusOf(new App(relay, preset))).toBe(303);
  });

  test('is sent nowhere if its client or redirect is not registered', async () => {
    const { relay, app } = await registered({ redirect_uris: [CALLBACK, 'http://localhost/callback'] });
    const pairing_code = await pairingCode(relay);
    const redirects = [
      `${CALLBACK}/more`,
      `${CALLBACK}?x`,
      'https://app.example:444/callback',
      'https://evil.example/callback',
      'http://localhost:1/other',
      'http://localhost:1@evil.example/callback',
      undefined,
    ];
    const faults = [
      { client_id: 'client_000000000000' },
      { client_id: '\0' },
      { client_id: undefined },
      ...redirects.map((redirect_uri) => ({ redirect_uri })),
    ];
    for (const fault of faults) {
      const [path, query] = app.authorizeUrl(fault).split('?');
      const posted = { method: 'POST', body: new URLSearchParams(`${query}&pairing_code=${pairing_code}`) };
      for (const answer of [await app.authorize(fault), await visit(path, posted)]) {
        expect(answer).toMatchObject({ status: 400, location: undefined });
      }
    }
    expect((await app.consent(pairing_code)).status).toBe(303);
  });

  test('may leave out the only redirect, and spell the resource in any usual way', async () => {
    const { relay, app } = await registered();
    for (const resource of [undefined, relay.url, `${relay.url}/`, `${relay.url.toUpperCase()}/mcp/`]) {
      expect((await app.authorize({ resource, redirect_uri: undefined })).status).toBe(200);
    }
  });
});

describe('a pairing code', () => {
  const problemOf = ({ status, location, text }) => [
    status,
    location,
    /role="alert">([^<]*)/.exec(text)?.[1],
  ];
  const refused = (words) => [400, undefined, expect.stringContaining(words)];

  test.each([
    ['in lower case', (code) => code.toLowerCase()],
    ['without hyphens', (code) => code.replaceAll('-', '')],
    ['with spaces and dashes', (code) => ` ${code.replace('-', ' ').replace('-', ' – ')}\u00a0`],
    ['with letters for digits', (code) => code.replaceAll('0', 'O').replaceAll('1', 'l')],
  ])('works %s', async (_, retype) => {
    const { relay, app } = await registered();
    const code = await pairingCode(relay);
    expect(code).toMatch(/^[0-9A-Z]{4}-[0-9A-Z]{4}-[0-9A-Z]{4}$/);
    const { access_token } = await app.redeem((await app.consent(retype(code))).answer.code);
    expect(await holderOf(relay, access_token)).toBe('chatgpt');
  });

  test('works once, even when five requests post it at once', async () => {
    const { relay, app } = await registered();
    const code = await pairingCode(relay);
    const answers = await Promise.all(
      Array.from({ length: 5 }, () => new App(relay, app.client).consent(code)),
    );
    expect(answers.filter(({ status }) => status !== 303).map(problemOf)).toEqual(
      Array(4).fill(refused('has been used')),
    );
  });

  test('answers the same request again, and all its codes lead to one grant', async () => {
    const { relay, app } = await registered();
    const code = await pairingCode(relay);
    const answers = await Promise.all([app.consent(code), app.consent(code), app.consent(code)]);
    const [first, second, spare] = answers.map(({ answer }) => answer.code);
    const tokens = [await app.redeem(second), await app.redeem(first)];
    for (const { access_token } of tokens) expect(await holderOf(relay, access_token)).toBe('chatgpt');
    const grants = (await listKeys(relay.owner)).filter(({ type }) => type === 'grant');
    expect(grants).toHaveLength(1);
    expect(await app.consent(code)).toMatchObject({
      status: 200,
      text: expect.stringContaining('is signed in'),
    });

    await revokeKey(relay.owner, grants[0].id, LISTED);
    expect((await app.redeem(spare)).error).toBe('invalid_grant');
    expect(problemOf(await app.consent(code))).toEqual(refused('has been used'));
  });

  test('is not answered again once its authorization code has expired', async () => {
    const { relay, app } = await registered();
    const code = await pairingCode(relay);
    await app.consent(code);
    relay.clock.advance(5 * MINUTE);
    expect(problemOf(await app.consent(code))).toEqual(refused('has been used'));
  });

  test('lasts ten minutes', async () => {
    const { relay, app } = await registered();
    const [first, second] = [await pairingCode(relay), await pairingCode(relay)];
    relay.clock.advance(10 * MINUTE - 1);
    expect((await app.consent(first)).status).toBe(303);
    relay.clock.advance(1);
    expect(problemOf(await app.consent(second))).toEqual(refused('is expired'));
  });

  test("is useless on a look-alike's page, and still works on the right one", async () => {
    const { relay, app } = await registered();
    const code = await pairingCode(relay);
    for (const redirect_uri of [
      'https://app.example.evil.example/callback',
      'https://evil.app.example/callback',
      'http://localhost/callback',
    ]) {
      const lookAlike = await App.register(relay, { client_name: 'app.example' }, { redirect_uri });
      expect(problemOf(await lookAlike.consent(code))).toEqual(refused('is for an app at app.example'));
    }
    expect((await app.consent(code)).status).toBe(303);
  });

  test.each([
    ['its key is revoked', ({ owner, keys }) => revokeKey(owner, keys.chatgpt.key_id, LISTED)],
    [
      'its agent is disabled, if only for a moment',
      async ({ owner }) => {
        for (const disabled of [true, false]) await setAgentDisabled(owner, 'chatgpt', disabled, LISTED);
      },
    ],
  ])('ends, as does a code not yet redeemed, when %s', async (_, cancel) => {
    const { relay, app } = await registered();
    const [pairing, code, ofGrok] = [
      await pairingCode(relay),
      await app.code(),
      await pairingCode(relay, 'grok'),
    ];
    await cancel(relay);
    expect(problemOf(await app.consent(pairing))).toEqual(refused('is revoked'));
    expect((await app.redeem(code)).error_description).toBe('The authorization code is revoked.');
    expect((await app.consent(ofGrok)).status).toBe(303);
  });

  test('that is real is told why it fails, on the form and in the log, however many were wrong', async () => {
    const { relay, app } = await registered();
    const code = await pairingCode(relay, 'chatgpt', 'other.example');
    for (let i = 0; i < 11; i++) await app.consent('UUUU-UUUU-UUUU');
    const page = await app.consent(code);
    const reason = 'is for an app at other.example';
    expect(problemOf(page)).toEqual(refused(reason));
    expect(relay.logs.join('')).toContain(reason);
    expect((await relay.activity({ agent: 'chatgpt' })).at(-1).reason).toContain(reason);
    expect((await submit(page, { pairing_code: await pairingCode(relay) })).status).toBe(303);
  });

  test('can be retyped after a slip, but not after five guesses at it', async () => {
    const { relay, app } = await registered();
    const guessAt = (code) => app.consent(`${code.slice(0, 4)}-UUUU-UUUU`);
    const [slipped, guessed] = [await pairingCode(relay), await pairingCode(relay)];
    expect((await submit(await guessAt(slipped), { pairing_code: slipped })).status).toBe(303);
    for (let i = 0; i < 5; i++) await guessAt(guessed);
    expect(problemOf(await guessAt(guessed))).toEqual(refused('is wrong'));
    expect(problemOf(await app.consent(guessed))).toEqual(refused('was mistyped or guessed at too often'));
  });

  test('that is guessed at blindly is throttled, while keys and the right code still work', async () => {
    const { relay, app } = await registered();
    const code = await pairingCode(relay);
    const statuses = [];
    for (let i = 0; i < 12; i++) statuses.push((await app.consent('UUUU-UUUU-UUUU')).status);
    expect(statuses).toEqual([...Array(10).fill(400), 429, 429]);
    expect(await holderOf(relay, 'muse')).toBe('muse');
    expect((await app.consent(code)).status).toBe(303);
  });
});
