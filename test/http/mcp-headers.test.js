import { expect, test } from 'vitest';
import { startRelay } from '../support/relay.js';
import { newWebhookSecret, startTarget } from '../support/target.js';

const VERSION = '2026-07-28';
const _meta = {
  'io.modelcontextprotocol/protocolVersion': VERSION,
  'io.modelcontextprotocol/clientInfo': { name: 'test', version: '1' },
  'io.modelcontextprotocol/clientCapabilities': {},
};

async function start() {
  const relay = await startRelay({ settings: { outbound: { allow_private: ['127.0.0.1'] } } });
  const post = (method, params, headers) =>
    fetch(`${relay.url}/mcp`, {
      method: 'POST',
      headers: {
        authorization: relay.keys.muse.key,
        'mcp-protocol-version': VERSION,
        'mcp-method': method,
        ...headers,
      },
      body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params: { ...params, _meta } }),
    });
  const refusals = () =>
    relay.logs.map((line) => JSON.parse(line)).filter(({ msg }) => msg === 'an MCP request was refused');
  return { relay, post, refusals };
}

test('a client subscribes and unsubscribes without Mcp-Name, but not with a wrong one', async () => {
  const { post } = await start();
  const { url } = await startTarget(({ body }) => ({
    status: 200,
    body: JSON.stringify({ challenge: JSON.parse(body).challenge }),
  }));
  const params = { name: 'mail.waiting', delivery: { mode: 'webhook', url, secret: newWebhookSecret() } };
  expect((await post('events/subscribe', params, { 'mcp-name': 'other' })).status).toBe(400);
  expect(await (await post('events/subscribe', params)).json()).toHaveProperty('result.refreshBefore');
  expect(await (await post('events/unsubscribe', params)).json()).toHaveProperty('result');
});

test('what the SDK refuses is logged with its cause and none of its text, ten times a minute', async () => {
  const { relay, post, refusals } = await start();
  for (let count = 0; count < 12; count++)
    expect((await post('tools/call', { name: 'private_words' })).status).toBe(400);
  expect(refusals()).toMatchObject(
    Array(10).fill({
      agent: 'muse',
      method: 'tools/call',
      status: 400,
      reason: expect.stringContaining('header'),
    }),
  );
  await post('private words', {});
  expect(refusals().at(-1)).toMatchObject({ reason: 'no such method' });
  expect(relay.logs.join('')).not.toMatch(/private.words/);
});
