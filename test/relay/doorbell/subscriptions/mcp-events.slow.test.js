// MCP Events, against a stand-in for ChatGPT's callback.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { Webhook } from 'standardwebhooks';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { DAY, HOUR, iso, MINUTE, SECOND } from '../../../../src/platform/clock.ts';
import { updateAgent } from '../../../../src/relay/access/agents.ts';
import { listKeys, revokeKey, rotateKey } from '../../../../src/relay/access/credentials/keys.ts';
import { listBells, setBellsPaused } from '../../../../src/relay/doorbell/manage.ts';
import { MORNING } from '../../../support/bells.js';
import { ERAS, mcpClient } from '../../../support/mcp.js';
import { scrape } from '../../../support/metrics.js';
import { App } from '../../../support/oauth.js';
import { LISTED, startRelay } from '../../../support/relay.js';
import { newWebhookSecret, startTarget } from '../../../support/target.js';
import { watchTimeout } from '../../../support/timeouts.js';

const settings = { outbound: { allow_private: ['127.0.0.1'] } };
const echo = ({ body }) => ({ status: 200, body: JSON.stringify({ challenge: JSON.parse(body).challenge }) });

async function subscriber({ era = 2026, signIn, ...options } = {}) {
  const relay = await startRelay({ settings, doorbell: true, ...options });
  const callback = await startTarget(echo);
  const secret = newWebhookSecret();
  const key = (await signIn?.(relay)) ?? relay.keys.chatgpt.key;
  const ask = async (method, params) =>
    (await mcpClient(era, relay.url, key)).request({ method, params }, z.looseObject({}));
  const params = (delivery) => ({
    name: 'mail.waiting',
    arguments: {},
    delivery: { mode: 'webhook', url: callback.url, ...delivery },
  });
  return {
    relay,
    callback,
    secret,
    ask,
    subscribe: ({ delivery, ...more } = {}) =>
      ask('events/subscribe', { ...params({ secret, ...delivery }), cursor: null, ...more }),
    unsubscribe: (delivery) => ask('events/unsubscribe', params(delivery)),
    /** The delivery to another URL of the same callback. */
    at: (path) => ({ url: `${callback.url}/${path}` }),
    states: async () => (await listBells(relay.owner)).bells.map(({ state }) => state),
    events: () => callback.bodies().filter(({ eventId }) => eventId),
    /** Sends chatgpt a letter, lets the doorbell work, and gives the result. */
    async send() {
      const sent = await relay
        .as('muse')
        .sendLetter({ to: 'chatgpt', subject: 'Private', body: 'Private words.' });
      await relay.settle();
      return sent;
    },
  };
}

test.each(ERAS)(
  'a client of %i subscribes, is verified, gets an empty signed event, and unsubscribes',
  async (era) => {
    const { relay, callback, secret, ask, subscribe, unsubscribe, send } = await subscriber({ era });
    const schema = expect.objectContaining({ type: 'object' });
    expect((await ask('events/list')).events).toEqual([
      {
        name: 'mail.waiting',
        description: expect.any(String),
        delivery: ['webhook'],
        inputSchema: schema,
        payloadSchema: schema,
      },
    ]);
    const subscription = await subscribe();
    expect(subscription).toMatchObject({
      refreshBefore: iso(relay.clock.now() + 7 * DAY),
      cursor: null,
      truncated: false,
    });

    const { id, wake } = await send();
    const [verification, event] = callback.requests.map(({ body, headers }) =>
      new Webhook(secret).verify(body, headers),
    );
    expect([wake, verification]).toEqual([
      'automatic',
      { type: 'verification', challenge: expect.any(String) },
    ]);
    expect(event).toEqual({
      eventId: expect.any(String),
      name: 'mail.waiting',
      timestamp: iso(relay.clock.now()),
      data: {},
      cursor: null,
    });
    expect(callback.requests[1].headers).toMatchObject({
      'webhook-id': event.eventId,
      'x-mcp-subscription-id': subscription.id,
    });

    await relay.as('chatgpt').markRead({ ids: [id] });
    for (let i = 0; i < 2; i++) await unsubscribe();
    expect([(await send()).wake, callback.requests.length]).toEqual(['none', 2]);
  },
);

test('both eras are told of the capability', async () => {
  const relay = await startRelay();
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientCapabilities': {},
  };
  const openings = [
    [
      'initialize',
      { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'test', version: '1' } },
      {},
    ],
    ['server/discover', { _meta }, { 'mcp-protocol-version': '2026-07-28', 'mcp-method': 'server/discover' }],
  ];
  for (const [method, params, headers] of openings) {
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
    const response = await fetch(`${relay.url}/mcp`, {
      method: 'POST',
      headers: { authorization: relay.keys.grok.key, ...headers },
      body,
    });
    expect((await response.json()).result.capabilities).toMatchObject({
      events: {},
      extensions: { 'io.modelcontextprotocol/events': {} },
    });
  }
});

describe('a subscription is refused, and nothing is stored,', () => {
  const stored = async (relay) => (await listKeys(relay.owner)).filter(({ type }) => type === 'subscription');

  test.each([
    ['answers with another challenge', () => ({ status: 200, body: '{"challenge":"other"}' })],
    ['echoes with an error', (request) => ({ ...echo(request), status: 500 })],
    [
      'only reflects what it is sent',
      ({ body }) => ({ status: 200, body: JSON.stringify({ received: body }) }),
    ],
    ['redirects', () => ({ status: 307, headers: { location: '/elsewhere' } })],
  ])('if the callback %s', async (_, answer) => {
    const { relay, callback, subscribe } = await subscriber();
    callback.answer = answer;
    await expect(subscribe()).rejects.toMatchObject({ code: -32015, data: { reason: 'challenge_failed' } });
    expect([await stored(relay), callback.requests.length]).toEqual([[], 1]);
  });

  test('if the callback does not answer in time', async () => {
    const { relay, callback, subscribe } = await subscriber();
    const expire = watchTimeout(5 * SECOND);
    callback.answer = () => expire().then(() => new Promise(() => {}));
    await expect(subscribe()).rejects.toMatchObject({ code: -32015, data: { reason: 'timeout' } });
    expect(await stored(relay)).toEqual([]);
  });

  test('without a call, if its arguments are wrong', async () => {
    const { relay, callback, subscribe } = await subscriber();
    const secrets = [23, 65].map((length) => `whsec_${Buffer.alloc(length).toString('base64')}`);
    const deliveries = [
      ...[...secrets, undefined, newWebhookSecret().slice(6)].map((secret) => ({ secret })),
      { mode: 'poll' },
      { url: 'nonsense' },
    ];
    const others = [
      { name: 'other' },
      { ttlMs: 0 },
      { arguments: { from: 'muse' } },
      { arguments: ['muse'] },
    ];
    for (const fault of [...others, ...deliveries.map((delivery) => ({ delivery }))]) {
      await expect(subscribe(fault)).rejects.toMatchObject({ code: -32602 });
    }
    expect([await stored(relay), callback.requests]).toEqual([[], []]);
  });

  test('without a call, if its URL is private or its agent has no mail tools', async () => {
    const { relay, callback, ask, subscribe } = await subscriber({ settings: {} });
    await expect(subscribe()).rejects.toThrow('public HTTPS');
    await updateAgent(relay.owner, 'chatgpt', { toolsets: ['board'] }, LISTED);
    await expect(subscribe()).rejects.toMatchObject({ data: { code: 'forbidden' } });
    expect([await stored(relay), callback.requests, (await ask('events/list')).events]).toEqual([[], [], []]);
  });

  test("without a call, if a guest names the owner's own network", async () => {
    const agents = { muse: {}, chatgpt: { guest: true, talks_to: ['muse'] } };
    const { callback, subscribe } = await subscriber({ agents });
    await expect(subscribe()).rejects.toThrow('must be public HTTPS');
    expect(callback.requests).toEqual([]);
  });

  test('if it would be the eleventh', async () => {
    const { relay, callback, subscribe } = await subscriber();
    const numbered = (n) => subscribe({ delivery: { url: `${callback.url}/${n}` } });
    for (let n = 0; n < 10; n++) await numbered(n);
    await expect(numbered(10)).rejects.toMatchObject({ data: { limit: 10 } });
    await numbered(0);
    expect(await stored(relay)).toHaveLength(10);
  });
});

describe('a subscription', () => {
  test('lasts at most ttlMs, is renewed under the same id, and takes a new secret', async () => {
    const { relay, callback, subscribe, events, send } = await subscriber();
    const first = await subscribe({ ttlMs: MINUTE });
    expect(first.refreshBefore).toBe(iso(relay.clock.now() + MINUTE));
    expect((await subscribe({ ttlMs: null })).id).toBe(first.id);
    expect(callback.requests).toHaveLength(1);

    const secret = newWebhookSecret();
    await subscribe({ delivery: { secret }, ttlMs: 2 * MINUTE });
    await relay.advance(MINUTE);
    await send();
    const { body, headers } = callback.requests[2];
    expect(new Webhook(secret).verify(body, headers).name).toBe('mail.waiting');

    await relay.advance(MINUTE);
    expect([(await send()).wake, events().length]).toEqual(['none', 1]);
    expect(
      (await relay.alerts('access.changed')).filter(({ change }) => change === 'subscription_added'),
    ).toHaveLength(1);
  });

  test('is merged and budgeted as any bell is', async () => {
    const { relay, subscribe, events, send } = await subscriber({
      agents: { muse: { sends_per_hour: 100 }, chatgpt: {} },
    });
    await subscribe();
    for (let i = 0; i < 5; i++) await send();
    expect(events()).toHaveLength(1);
    for (let minute = 0; minute < 22; minute++) {
      await relay.advance(MINUTE);
      await send();
    }
    expect(events()).toHaveLength(20);
    expect((await listBells(relay.owner)).bells).toMatchObject([
      { agent: 'chatgpt', kind: 'subscription', state: 'over_budget' },
    ]);
  });

  test('is retried under the same event id', async () => {
    const { relay, callback, subscribe, events, send } = await subscriber();
    await subscribe();
    callback.answers.push(503);
    await send();
    await relay.advance(6 * SECOND);
    expect(events().map(({ eventId }) => eventId)).toEqual(Array(2).fill(events()[0].eventId));
  });

  test.each([410, 413])('loses one delivery to %i, and rings for the next letter', async (status) => {
    const { relay, callback, subscribe, events, states, send } = await subscriber();
    await subscribe();
    callback.answers.push(status);
    await send();
    await relay.advance(10 * MINUTE);
    expect([events().length, await states()]).toEqual([1, ['failing']]);
    await send();
    expect(await states()).toEqual(['ready']);
    expect(new Set(events().map(({ eventId }) => eventId)).size).toBe(2);
    expect([await relay.alerts('bell.paused'), await relay.alerts('bell.failing')]).toEqual([[], []]);
  });

  test('reminds of mail whose delivery was rejected, and tells the owner if that is rejected too', async () => {
    const { relay, callback, subscribe, events, send } = await subscriber();
    await subscribe();
    callback.answer = 410;
    await send();
    await relay.advance(20 * MINUTE);
    expect(new Set(events().map(({ eventId }) => eventId)).size).toBe(2);
    expect(await relay.alerts('bell.failing')).toMatchObject([{ agent: 'chatgpt', reason: 'HTTP 410' }]);
  });

  test('is never retried after 403, until the app subscribes again', async () => {
    const { relay, callback, subscribe, events, send } = await subscriber();
    await subscribe();
    callback.answers.push(403);
    await send();
    await relay.advance(3 * HOUR);
    expect([events().length, (await relay.alerts('bell.paused')).length]).toEqual([1, 1]);
    await subscribe();
    await relay.settle();
    expect(new Set(events().map(({ eventId }) => eventId)).size).toBe(2);
  });

  test.each([undefined, null])('may have %s for its arguments', async (none) => {
    const { subscribe, states } = await subscriber();
    await subscribe({ arguments: none });
    expect(await states()).toEqual(['ready']);
  });

  test('rings only while its agent has the mail tools, and can be ended without them', async () => {
    const { relay, subscribe, unsubscribe, events, send } = await subscriber();
    const { id } = await subscribe();
    const grant = (...toolsets) => updateAgent(relay.owner, 'chatgpt', { toolsets }, LISTED);
    await relay.stopDoorbell();
    await send();
    await grant('board');
    await relay.startDoorbell();
    await relay.settle();
    expect(events()).toEqual([]);
    await grant('mail');
    await relay.advance(2 * SECOND);
    expect(events()).toHaveLength(1);

    await grant('board');
    await unsubscribe();
    expect(await listKeys(relay.owner)).toContainEqual(expect.objectContaining({ id, state: 'revoked' }));
  });

  test('stays with the new key when the old one renews it in its grace', async () => {
    const { relay, subscribe, events, send } = await subscriber();
    const { id } = await subscribe();
    const old = relay.keys.chatgpt.key_id;
    const { key_id } = await rotateKey(relay.owner, old, { ...LISTED, graceMs: HOUR });
    expect((await subscribe()).refreshBefore).toBe(iso(relay.clock.now() + 7 * DAY));
    await revokeKey(relay.owner, old, LISTED);
    await send();
    expect(events()).toHaveLength(1);
    expect(await listKeys(relay.owner)).toContainEqual(
      expect.objectContaining({ id, key_id, state: 'active' }),
    );
  });

  test.each([
    ['a key', undefined],
    ['a grant', async (relay) => (await (await App.register(relay)).signIn()).access_token],
  ])('made with %s outlives a restart and a rotation, and ends with the key', async (_, signIn) => {
    const { relay, subscribe, events, send } = await subscriber({ signIn });
    const { id } = await subscribe();
    const { key, key_id } = await rotateKey(relay.owner, relay.keys.chatgpt.key_id, {
      ...LISTED,
      graceMs: 0,
    });
    await relay.restart();
    await relay.as(key).markRead({ ids: [(await send()).id] });
    expect(await listKeys(relay.owner)).toContainEqual(
      expect.objectContaining({ id, key_id, state: 'active' }),
    );

    await revokeKey(relay.owner, key_id, LISTED);
    expect([(await send()).wake, events().length]).toEqual(['none', 1]);
  });

  test('made with a key in its grace ends when that does', async () => {
    const { relay, subscribe } = await subscriber();
    await rotateKey(relay.owner, relay.keys.chatgpt.key_id, { ...LISTED, graceMs: HOUR });
    expect((await subscribe()).refreshBefore).toBe(iso(relay.clock.now() + HOUR));
  });

  test('is kept encrypted, and rung by a doorbell that has no other key', async () => {
    const { relay, callback, secret, subscribe, events, send } = await subscriber({ doorbell: false });
    await subscribe();
    expect((await send()).wake).toBe('down');
    await relay.advance(MINUTE);
    expect(await relay.alerts('doorbell.down')).toHaveLength(1);
    const kept = await relay.everythingKept();
    for (const text of [callback.url, secret.slice(6)]) expect(kept).not.toContain(text);

    for (const file of ['signing-key.pem', 'credential-secret', 'relay-id'])
      rmSync(join(relay.home.keys, file));
    await relay.startDoorbell();
    await relay.settle();
    expect(events()).toHaveLength(1);
  });

  test("that is moved to another agent in the database tells its subscriber nothing of that one's mail", async () => {
    const { relay, subscribe, events } = await subscriber();
    await subscribe();
    await relay.edit((db) =>
      db.updateTable('credentials').set({ owner: 'grok' }).where('type', '=', 'subscription'),
    );
    await relay.as('muse').sendLetter({ to: 'grok', body: 'Hello.' });
    await relay.settle();
    expect([events(), (await relay.alerts('bell.paused')).length]).toEqual([[], 1]);
  });
});

describe("an agent's subscriptions", () => {
  test.each([
    ['is well', undefined],
    ['is being retried', 503],
    ['has paused itself', 403],
  ])("stay under the owner's pause through a renewal of one that %s", async (_, status) => {
    const { relay, callback, subscribe, events, states, send } = await subscriber();
    await subscribe();
    if (status) callback.answers.push(status);
    await send();
    await setBellsPaused(relay.owner, 'chatgpt', true);
    await subscribe();
    await relay.advance(HOUR);
    expect([(await send()).wake, events().length, await states()]).toEqual(['down', 1, ['paused']]);

    await setBellsPaused(relay.owner, 'chatgpt', false);
    await relay.settle();
    expect([events().length, await states()]).toEqual([2, ['ready']]);
  });

  test.each([
    ['the agent', () => 'chatgpt'],
    ['one of them', (id) => `chatgpt/${id}`],
  ])('stay under a pause of %s when they are swapped for new ones', async (_, nameOf) => {
    const { relay, subscribe, unsubscribe, at, events, states, send } = await subscriber();
    await setBellsPaused(relay.owner, nameOf((await subscribe()).id), true);
    await unsubscribe();
    expect((await listBells(relay.owner)).bells).toMatchObject([{ id: 'chatgpt/events', state: 'paused' }]);
    await subscribe({ delivery: at('new') });
    expect([(await send()).wake, events(), await states()]).toEqual(['down', [], ['paused']]);
    expect(await scrape(relay)).toMatchObject({ 'waxbell_bells_paused{agent="chatgpt"}': 1 });
  });

  test('can be paused while there is none, and are not resumed with a bell of the settings', async () => {
    const { url } = await startTarget();
    const doorbells = { chatgpt: { kind: 'webhook', url } };
    const { relay, subscribe, events, states, send } = await subscriber({
      settings: { ...settings, doorbells },
    });
    await setBellsPaused(relay.owner, 'chatgpt', true);
    await setBellsPaused(relay.owner, 'chatgpt/1', false);
    await subscribe();
    await send();
    expect([events(), await states()]).toEqual([[], ['ready', 'paused']]);
  });

  test('share one budget, even when they ring at once, and one alert of each type', async () => {
    const { relay, subscribe, unsubscribe, at, events, states, send } = await subscriber({ now: MORNING });
    for (let n = 0; n < 7; n++) await subscribe({ delivery: at(n) });
    for (let i = 0; i < 3; i++) await relay.as('chatgpt').markRead({ ids: [(await send()).id] });
    await unsubscribe(at(0));
    await subscribe({ delivery: at('new') });
    await send();
    expect([events().length, await states()]).toEqual([20, Array(7).fill('over_budget')]);

    const added = (each) => each.filter(({ change }) => change === 'subscription_added');
    expect(await relay.alerts('bell.over_budget')).toHaveLength(1);
    expect(added(await relay.alerts('access.changed'))).toHaveLength(1);
    expect(added(await relay.activity())).toHaveLength(8);

    await relay.advance(DAY);
    await subscribe({ delivery: at('tomorrow') });
    expect(added(await relay.alerts('access.changed'))).toHaveLength(2);
  });

  test('raise one alert between them when their callbacks refuse them, and spend no budget', async () => {
    const { relay, callback, subscribe, at, states, send } = await subscriber({ now: MORNING });
    for (let n = 0; n < 3; n++) await subscribe({ delivery: at(n) });
    callback.answer = 403;
    await send();
    expect(await states()).toEqual(Array(3).fill('paused'));
    expect([(await relay.alerts('bell.paused')).length, await relay.rows('rings')]).toEqual([1, []]);
  });
});
