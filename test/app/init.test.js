import { readdirSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { initHome } from '../../src/app/init.ts';
import { startServe } from '../../src/app/serve.ts';
import { TestHome } from '../support/home.js';
import { startRelay } from '../support/relay.js';

test('init on an existing home keeps what is there, and adds what is missing', async () => {
  const relay = await startRelay({ agents: { grok: {} } });
  const { home } = relay;
  const kept = () =>
    ['config/allowlist.yaml', ...readdirSync(home.keys).map((name) => `keys/${name}`)].map((path) =>
      home.read(path),
    );
  const before = kept();
  rmSync(home.settingsFile);

  expect(await home.json(['init'])).toEqual({ home: home.root, relay_id: relay.owner.identity.relayId });
  expect(kept()).toEqual(before);
  expect(home.read('config/waxbell.yaml')).toContain("waxbell's settings");
  expect((await relay.as('grok').getStatus()).agent).toBe('grok');
});

test('inits that race on an empty store agree on one set of keys', async () => {
  const home = await TestHome.create();
  const made = await Promise.all([1, 2, 3].map(() => initHome(home.deps)));
  expect(new Set(made.map(({ relay_id }) => relay_id))).toEqual(new Set([home.read('keys/relay-id').trim()]));
});

test('no other command makes a home, and each says which one does', async () => {
  const home = await TestHome.create();
  await expect(startServe(home.deps)).rejects.toThrow('waxbell init');
  expect(await home.run(['agent', 'add', 'grok'])).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(/^error: .*--home.*waxbell init\n$/),
  });
  expect(readdirSync(home.root)).toEqual([]);
});

test('serve warns of a bell for an agent that has not been added', async () => {
  const doorbells = { Claude: { kind: 'command', command: ['true'] } };
  const { serve } = await startRelay({ settings: { doorbells }, agents: {}, doorbell: false });
  expect(serve.warnings).toContainEqual(expect.stringContaining('waxbell agent add claude'));
});
