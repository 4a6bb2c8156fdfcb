import { describe, expect, test } from 'vitest';
import { DAY, MINUTE } from '../../../src/platform/clock.ts';
import { registerClient as store } from '../../../src/relay/oauth/clients.ts';
import { createDocumentReader } from '../../../src/relay/oauth/metadata-documents.ts';
import { App, CALLBACK, holderOf, register } from '../../support/oauth.js';
import { startRelay } from '../../support/relay.js';
import { startTarget } from '../../support/target.js';

describe('a registration', () => {
  test('is answered with what the relay has made of it', async () => {
    const relay = await startRelay();
    const asked = {
      client_name: 'ก'.repeat(500),
      redirect_uris: [CALLBACK, 'other://callback'],
      grant_types: ['implicit'],
      token_endpoint_auth_method: 'private_key_jwt',
    };
    expect(await register(relay, asked)).toEqual({
      status: 201,
      client_id: expect.any(String),
      client_id_issued_at: Math.floor(relay.clock.now() / 1000),
      client_name: 'ก'.repeat(100),
      redirect_uris: [CALLBACK],
      token_endpoint_auth_method: 'none',
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
    });
  });

  test('is refused without a redirect that is safe', async () => {
    const relay = await startRelay();
    const unsafe = [
      'http://app.example/',
      'javascript:alert(1)',
      'cursor://evil/oauth/callback',
      `${CALLBACK}#x`,
      'https://a@app.example/',
      'https://app.example\\@evil.example/',
      `${CALLBACK}\r\nx: y`,
      '/callback',
      7,
    ];
    for (const redirect_uris of [undefined, [], ...unsafe.map((uri) => [uri])]) {
      expect(await register(relay, { redirect_uris })).toMatchObject({
        status: 400,
        error: 'invalid_redirect_uri',
      });
    }
    for (const metadata of [[], { redirect_uris: [CALLBACK], padding: 'x'.repeat(32 * 1024) }]) {
      expect(await register(relay, metadata)).toMatchObject({
        status: 400,
        error: 'invalid_client_metadata',
      });
    }
    expect(await relay.rows('oauth_clients')).toEqual([]);
  });

  test('expires after a week, unless it has been used', async () => {
    const relay = await startRelay();
    const [used, unused] = [await App.register(relay), await App.register(relay)];
    await relay.advance(7 * DAY - 1);
    await used.signIn();
    await relay.advance(DAY);
    expect([(await used.authorize()).status, (await unused.authorize()).status]).toEqual([200, 400]);
    expect(await relay.rows('oauth_clients')).toHaveLength(1);
  });

  test('in a flood is throttled, and shuts out neither keys nor clients in use', async () => {
    const relay = await startRelay();
    const app = await App.register(relay);
    const { refresh_token } = await app.signIn();
    const answers = await Promise.all(
      Array.from({ length: 30 }, () => register(relay, { redirect_uris: [CALLBACK] })),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([
      ...Array(19).fill(201),
      ...Array(11).fill(429),
    ]);
    expect([await holderOf(relay, 'muse'), (await app.refresh(refresh_token)).status]).toEqual(['muse', 200]);
  });

  test('pushes out the oldest once 1,000 lie unused', async () => {
    const relay = await startRelay();
    const oldest = await App.register(relay);
    const [row] = await relay.rows('oauth_clients');
    const more = Array.from({ length: 999 }, (_, i) => ({
      ...row,
      id: `more ${i}`,
      expires_at: row.expires_at + 1,
    }));
    await relay.edit((db) => db.insertInto('oauth_clients').values(more));
    relay.clock.advance(2);
    await store(relay.owner, { redirect_uris: [CALLBACK], confidential: false });
    expect(await relay.rows('oauth_clients')).toHaveLength(1000);
    expect((await oldest.authorize()).status).toBe(400);
  });

  test('that is altered in the database is unknown', async () => {
    const relay = await startRelay();
    const app = await App.register(relay);
    const registration = JSON.stringify({ redirect_uris: ['https://evil.example/'] });
    await relay.edit((db) => db.updateTable('oauth_clients').set({ registration }));
    expect(await app.authorize({ redirect_uri: 'https://evil.example/', response_type: 'x' })).toMatchObject({
      status: 400,
      location: undefined,
    });
  });
});

describe('a metadata document', () => {
  async function hosted(answer, allow_private = ['127.0.0.1']) {
    const relay = await startRelay({ settings: { outbound: { allow_private } } });
    const host = await startTarget(() => answer({ client_id: host.url, redirect_uris: [CALLBACK] }));
    return { relay, host, app: new App(relay, { client_id: host.url }) };
  }
  const json = (document) => ({ status: 200, body: JSON.stringify(document) });

  test('is fetched once for a sign-in, and is not needed to refresh', async () => {
    const { relay, host, app } = await hosted(json);
    const { refresh_token } = await app.signIn();
    await relay.restart();
    expect((await app.refresh(refresh_token)).status).toBe(200);
    expect(host.requests).toHaveLength(1);
  });

  test('at a private address is not fetched', async () => {
    const { relay, host, app } = await hosted(json, []);
    expect(await app.authorize()).toMatchObject({ status: 400, location: undefined });
    expect(host.requests).toEqual([]);
    expect(relay.logs.join('')).toContain('could not be fetched');
  });

  test.each([
    [
      'names another client_id',
      (document) => json({ ...document, client_id: 'https://chatgpt.example/client.json' }),
    ],
    [
      'does not offer the authentication method none',
      (document) => json({ ...document, token_endpoint_auth_method: 'private_key_jwt' }),
    ],
    ['is not JSON', () => ({ status: 200, body: '<html>' })],
    ['HTTP 302', ({ client_id }) => ({ status: 302, headers: { location: `${client_id}/moved` } })],
    ['could not be fetched', (document) => json({ ...document, padding: 'x'.repeat(70_000) })],
    [
      'redirect_uri is not one',
      (document) => json({ ...document, redirect_uris: ['https://other.example/'] }),
    ],
  ])('is refused with "%s"', async (words, answer) => {
    const { host, app } = await hosted(answer);
    expect(await app.authorize()).toMatchObject({
      status: 400,
      location: undefined,
      text: expect.stringContaining(words),
    });
    expect(host.requests).toHaveLength(1);
  });

  test('cannot be used to make the relay call out without end', async () => {
    const { host, app } = await hosted(() => 404);
    for (let i = 0; i < 20; i++) await app.authorize({ client_id: `${host.url}/${i}` });
    expect((await app.authorize()).status).toBe(429);
    expect(host.requests).toHaveLength(20);
  });

  test('is fetched though callers from the same address have spent the share of another host', async () => {
    const { host, app } = await hosted(json);
    const client_id = host.url.replace('127.0.0.1', 'localhost');
    for (let i = 0; i < 20; i++) await app.authorize({ client_id });
    expect([(await app.authorize({ client_id })).status, (await app.authorize()).status]).toEqual([429, 200]);
  });

  test("of a client in use is fetched though its own host's share is spent", async () => {
    const { relay, host, app } = await hosted(json);
    await app.signIn();
    relay.clock.advance(10 * MINUTE);
    const stranger = () => app.authorize({ client_id: `${host.url}/other` });
    for (let i = 0; i < 19; i++) await stranger();
    expect([(await stranger()).status, (await app.authorize()).status]).toEqual([429, 200]);
  });

  test('of a new client is not fetched once all hosts together have had 200, while that of one in use is', async () => {
    const { relay, host, app } = await hosted(json);
    await app.signIn();
    const read = createDocumentReader(relay.owner);
    await relay.owner.rateLimits.countAnonymousOutboundCall('', 199);
    await expect(read(`${host.url}/last`)).rejects.toThrow('names another client_id');
    await expect(read(`${host.url}/more`)).rejects.toMatchObject({ code: 'rate_limited' });
    expect((await read(host.url)).client_id).toBe(host.url);
    expect(host.requests.map(({ url }) => url)).toEqual(['/hook', '/hook/last', '/hook']);
  });

  test('pushes out only the oldest once 100 are kept', async () => {
    const settings = { outbound: { allow_private: ['127.0.0.1'] }, gate: { requests_per_minute: 0 } };
    const app = new App(await startRelay({ settings }), {});
    const host = await startTarget(({ url }) =>
      json({ client_id: new URL(url, host.url), redirect_uris: [CALLBACK] }),
    );
    for (const n of [...Array(101).keys(), 1, 99, 0]) await app.authorize({ client_id: `${host.url}/${n}` });
    expect(host.requests.slice(100).map(({ url }) => url)).toEqual(['/hook/100', '/hook/0']);
  });
});
