import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../../src/platform/clock.ts';
import { listKeys } from '../../../src/relay/access/credentials/keys.ts';
import { App, holderOf, pairingCode } from '../../support/oauth.js';
import { startRelay } from '../../support/relay.js';

const INVALID_GRANT = { status: 400, error: 'invalid_grant' };

async function registered(metadata) {
  const relay = await startRelay();
  const grants = async () => (await listKeys(relay.owner)).filter(({ type }) => type === 'grant');
  return { relay, grants, app: await App.register(relay, metadata) };
}

describe('an authorization code', () => {
  test('gives tokens, and no code, token or secret is kept or logged', async () => {
    const { relay, app } = await registered({ token_endpoint_auth_method: 'client_secret_post' });
    const pairing = await pairingCode(relay);
    const { code } = (await app.consent(pairing)).answer;
    const first = await app.redeem(code);
    const token = expect.stringMatching(/^wxb_/);
    expect(first).toEqual({
      status: 200,
      access_token: token,
      refresh_token: token,
      token_type: 'Bearer',
      expires_in: 3600,
    });
    const second = await app.refresh(first.refresh_token);

    const kept = (await relay.everythingKept()).toLowerCase();
    const secrets = [
      code,
      app.client.client_secret,
      ...[first, second].flatMap((each) => [each.access_token, each.refresh_token]),
    ];
    for (const secret of secrets) expect(kept).not.toContain(secret.slice(-40));
    for (const form of [pairing, pairing.replaceAll('-', '')]) expect(kept).not.toContain(form.toLowerCase());
  });

  test.each([
    [{ code_verifier: 'w'.repeat(43) }, 'invalid_grant'],
    [{ code_verifier: undefined }, 'invalid_request'],
    [{ redirect_uri: 'https://app.example/other' }, 'invalid_grant'],
    [{ resource: 'https://other.example/mcp' }, 'invalid_target'],
    [{ code: `wxb_code_${'0'.repeat(12)}_${'0'.repeat(40)}` }, 'invalid_grant'],
    [{ grant_type: 'client_credentials' }, 'unsupported_grant_type'],
  ])('with %j gets %s, grants nothing, and says why in the log', async (fault, error) => {
    const { relay, app, grants } = await registered();
    const answer = await app.redeem(await app.code(), fault);
    expect(answer).toEqual({ status: 400, error, error_description: expect.any(String) });
    expect(await grants()).toEqual([]);
    expect(relay.logs.join('')).toContain(answer.error_description);
  });

  test('is no good to another client, or after five minutes', async () => {
    const { relay, app } = await registered();
    const code = await app.code();
    const other = Object.assign(await App.register(relay), { verifier: app.verifier });
    expect(await other.redeem(code)).toMatchObject(INVALID_GRANT);
    relay.clock.advance(5 * MINUTE);
    expect(await app.redeem(code)).toMatchObject(INVALID_GRANT);
  });

  test('that is replayed ends its grant, unless the replayer lacks the verifier', async () => {
    const { relay, app } = await registered();
    const code = await app.code();
    const { access_token } = await app.redeem(code);
    expect(await app.redeem(code, { code_verifier: 'wrong' })).toMatchObject(INVALID_GRANT);
    expect(await holderOf(relay, access_token)).toBe('chatgpt');
    expect(await app.redeem(code)).toMatchObject(INVALID_GRANT);
    expect(await holderOf(relay, access_token)).toBe('unauthorized');
  });

  test('may be posted as JSON, but not twice in one request', async () => {
    const { relay, app } = await registered();
    const fields = {
      grant_type: 'authorization_code',
      code: await app.code(),
      code_verifier: app.verifier,
      client_id: app.client.client_id,
    };
    const post = (body, headers) => fetch(`${relay.url}/token`, { method: 'POST', body, headers });
    expect((await (await post(`${new URLSearchParams(fields)}&code=other`)).json()).error).toBe(
      'invalid_request',
    );
    const response = await post(JSON.stringify(fields), { 'content-type': 'application/json' });
    expect([response.status, response.headers.get('cache-control')]).toEqual([200, 'no-store']);
  });
});

test('a client that has a secret must show it', async () => {
  const { app } = await registered({ token_endpoint_auth_method: undefined });
  const code = await app.code();
  for (const client_secret of [undefined, 'wrong']) {
    expect(await app.redeem(code, { client_secret })).toMatchObject({ status: 401, error: 'invalid_client' });
  }
  expect((await app.redeem(code)).status).toBe(200);
});

describe('a refresh token', () => {
  test('gives the same successor to parallel refreshes, on any server, within the grace period', async () => {
    const { relay, app } = await registered();
    const { refresh_token } = await app.signIn();
    const [one, other] = await Promise.all([app.refresh(refresh_token), app.refresh(refresh_token)]);
    expect(one).toEqual(other);
    expect(one.refresh_token).not.toBe(refresh_token);

    await relay.restart();
    relay.clock.advance(MINUTE);
    expect(await app.refresh(refresh_token)).toEqual({ ...one, expires_in: 3540 });
    expect((await app.refresh(one.refresh_token)).status).toBe(200);
  });

  test.each([1, 3])(
    'that is reused after the grace period, %i generations on, ends the grant and tells the owner',
    async (generations) => {
      const { relay, app, grants } = await registered();
      const stolen = await app.signIn();
      let latest = stolen;
      for (let i = 0; i < generations; i++) latest = await app.refresh(latest.refresh_token);
      relay.clock.advance(MINUTE + 1);

      for (const { refresh_token } of [stolen, latest, stolen])
        expect(await app.refresh(refresh_token)).toMatchObject(INVALID_GRANT);
      expect(await holderOf(relay, latest.access_token)).toBe('unauthorized');
      expect(await grants()).toMatchObject([{ state: 'revoked' }]);
      expect(await relay.alerts('grant.ended')).toMatchObject([{ agent: 'chatgpt', client: 'app.example' }]);
      expect(await holderOf(relay, 'chatgpt')).toBe('chatgpt');
    },
  );

  test('outlasts a year of silence, while what is spent or expired is swept away', async () => {
    const { relay, app } = await registered();
    const { refresh_token, access_token } = await app.refresh((await app.signIn()).refresh_token);
    relay.clock.advance(HOUR);
    expect(await holderOf(relay, access_token)).toBe('unauthorized');
    await relay.advance(365 * DAY);
    expect((await relay.rows('credentials')).map(({ type }) => type).sort()).toEqual([
      'grant',
      'key',
      'key',
      'key',
      'refresh',
    ]);
    expect(await holderOf(relay, (await app.refresh(refresh_token)).access_token)).toBe('chatgpt');
  });

  test("is no other client's, and no credential stands in for one of another type", async () => {
    const { relay, app } = await registered();
    const { refresh_token, access_token } = await app.signIn();
    expect(await (await App.register(relay)).refresh(refresh_token)).toMatchObject(INVALID_GRANT);
    for (const other of [access_token, relay.keys.chatgpt.key, await app.code()])
      expect(await app.refresh(other)).toMatchObject(INVALID_GRANT);
    for (const other of [refresh_token, await app.code()])
      expect(await holderOf(relay, other)).toBe('unauthorized');
    expect((await app.refresh(refresh_token)).status).toBe(200);
  });

  test('is not called invalid while the database fails', async () => {
    const { relay, app } = await registered();
    const { refresh_token } = await app.signIn();
    await relay.edit((db) => db.schema.alterTable('credentials').renameTo('away'));
    expect(await app.refresh(refresh_token)).toMatchObject({ status: 503, error: 'temporarily_unavailable' });
  });
});

test('/revoke ends an access token alone, and with a refresh token the grant', async () => {
  const { relay, app, grants } = await registered();
  const first = await app.signIn();
  expect(await (await App.register(relay)).post('/revoke', { token: first.refresh_token })).toMatchObject(
    INVALID_GRANT,
  );
  for (const token of [first.access_token, 'unknown', relay.keys.chatgpt.key])
    expect(await app.post('/revoke', { token })).toEqual({ status: 200 });
  expect([await holderOf(relay, first.access_token), await holderOf(relay, 'chatgpt')]).toEqual([
    'unauthorized',
    'chatgpt',
  ]);

  const second = await app.refresh(first.refresh_token);
  await app.post('/revoke', { token: second.refresh_token });
  expect(await holderOf(relay, second.access_token)).toBe('unauthorized');
  expect(await grants()).toMatchObject([{ state: 'revoked' }]);
});

test('two processes of a loopback client both keep working, however far one falls behind', async () => {
  const relay = await startRelay();
  const app = await App.register(relay, {}, { redirect_uri: 'http://127.0.0.1:4321/callback' });
  const shared = await app.signIn();
  const processes = { busy: shared, idle: shared };
  for (const name of ['busy', 'busy', 'busy', 'idle', 'busy', 'idle']) {
    relay.clock.advance(2 * HOUR);
    processes[name] = await app.refresh(processes[name].refresh_token);
    expect(await holderOf(relay, processes[name].access_token)).toBe('chatgpt');
  }
  expect(await relay.alerts('grant.ended')).toEqual([]);

  await app.post('/revoke', { token: processes.idle.refresh_token });
  for (const { refresh_token } of [shared, processes.busy])
    expect((await app.refresh(refresh_token)).error).toBe('invalid_grant');
});
