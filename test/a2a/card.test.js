import { ClientFactory } from '@a2a-js/sdk/client';
import { expect, test } from 'vitest';
import { SEALS_EXTENSION } from '../../src/a2a/seals/extension.ts';
import { startRelay } from '../support/relay.js';
import { connect, VERSIONS } from './support/client.js';

const agents = {
  muse: {},
  grok: { description: 'Knows the news.' },
  chatgpt: {},
  ann: { guest: true, talks_to: ['grok'] },
  builder: { toolsets: ['board'] },
};

async function cardOf(relay, name, { key, version = '1.0' } = {}) {
  const headers = {
    ...(key && { authorization: `Bearer ${key}` }),
    ...(version && { 'a2a-version': version }),
  };
  const response = await fetch(`${relay.url}/a2a/${name}/.well-known/agent-card.json`, { headers });
  return { status: response.status, text: (await response.text()).replaceAll(`/a2a/${name}"`, '/a2a/NAME"') };
}

test.each(['1.0', ''])(
  'without a key that may write to it, every name has the same card (version %j)',
  async (version) => {
    const relay = await startRelay({ agents });
    const { ann, builder, muse } = relay.keys;
    const common = await cardOf(relay, 'nobody', { version });
    expect(common.status).toBe(200);
    expect(common.text).not.toContain(relay.owner.identity.relayId);
    const tries = [
      ['grok'],
      ['operator'],
      ['grok', 'wrong'],
      ['nobody', muse.key],
      ['ann', muse.key],
      ['muse', ann.key],
      ['operator', ann.key],
      ['grok', builder.key],
    ];
    for (const [name, key] of tries) expect(await cardOf(relay, name, { key, version })).toEqual(common);
  },
);

test("with such a key it has the box's name and description, and the relay's id and keys", async () => {
  const relay = await startRelay({ agents });
  const { keys } = await (await fetch(`${relay.url}/.well-known/jwks.json`)).json();
  expect(JSON.parse((await cardOf(relay, 'grok', relay.keys.ann)).text)).toMatchObject({
    name: 'grok',
    description: 'Knows the news.',
    capabilities: {
      streaming: true,
      pushNotifications: false,
      extensions: [{ uri: SEALS_EXTENSION, params: { id: relay.owner.identity.relayId, keys } }],
    },
  });
});

test.each(VERSIONS)(
  'the client of %s gets the extended card, which hides what the plain one hides',
  async (version) => {
    const relay = await startRelay({ agents });
    const nameOf = async (to) =>
      (await (await connect(relay, { from: 'ann', to, version })).client.getAgentCard()).name;
    expect([await nameOf('grok'), await nameOf('muse')]).toEqual(['grok', 'waxbell']);
  },
);

test('the card names public_url', async () => {
  const relay = await startRelay({ settings: { public_url: 'https://mail.example.com' } });
  const card = JSON.parse((await cardOf(relay, 'grok', { version: '' })).text);
  const urls = [card, ...card.supportedInterfaces].map(({ url }) => url);
  expect(new Set(urls)).toEqual(new Set(['https://mail.example.com/a2a/NAME']));
});

test('a base URL without its last slash is told what to use', async () => {
  const relay = await startRelay();
  await expect(new ClientFactory().createFromUrl(`${relay.url}/a2a/grok`)).rejects.toThrow(
    '/a2a/.well-known',
  );
  const response = await fetch(`${relay.url}/a2a/.well-known/agent-card.json`);
  expect([response.status, (await response.json()).error.message]).toEqual([
    404,
    expect.stringContaining('the last slash'),
  ]);
});
