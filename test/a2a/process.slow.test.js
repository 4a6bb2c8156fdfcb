import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tracingModulesTo } from '../support/modules.js';
import { startRelay } from '../support/relay.js';
import { connect, reply, textsOf, VERSIONS } from './support/client.js';

test('the built `serve` loads the SDK at the first call, and is woken by a reply that another process took', async () => {
  const relay = await startRelay();
  const { home, keys } = relay;
  const env = { NODE_OPTIONS: tracingModulesTo(join(home.root, 'modules')) };
  const { url } = (await home.launch('serve', { env })).said;
  const clients = await Promise.all(VERSIONS.map((version) => connect({ url, keys }, { version })));
  expect(home.read('modules')).not.toContain('@a2a-js');

  for (const grok of clients) {
    const asking = grok.ask();
    await expect.poll(async () => (await relay.as('grok').getStatus({})).unread, { timeout: 10_000 }).toBe(1);
    const [letter] = (await relay.as('grok').listInbox({})).letters;
    await reply(relay, letter, 'Here.', { mark_read: true });
    expect(textsOf(await asking)).toEqual(['Here.']);
  }
  expect(home.read('modules')).toContain('@a2a-js');
});
