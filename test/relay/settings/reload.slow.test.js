import { expect, test } from 'vitest';
import { createClient } from '../../../src/index.ts';
import { TestHome } from '../../support/home.js';
import { startTarget } from '../../support/target.js';

const PATIENT = { timeout: 30_000 };

test('`start` takes up a new bell, and rings it through a broken edit and one that needs a restart', async () => {
  const [home, bell, channel] = [await TestHome.create(), await startTarget(), await startTarget()];
  const { said } = await home.launch('start');
  const { key } = await home.json(['agent', 'add', 'muse']);
  await home.json(['alert', 'add', '--kind', 'webhook', '--url', channel.url]);
  await home.json(['bell', 'add', 'operator', '--kind', 'ntfy', '--url', bell.url, '--merge-seconds', '0']);
  const send = () => createClient({ url: said.url, key }).sendLetter({ to: 'operator', body: 'Hello' });
  const alerted = () => channel.bodies().map(({ type }) => type);
  await send();
  await bell.request(1);

  const good = home.read('config/waxbell.yaml');
  home.configure(`${good}gaet: {}\n`);
  await expect.poll(alerted, PATIENT).toContain('settings.invalid');
  await send();
  await bell.request(2);

  home.configure(`${good}host: 127.0.0.2\n`);
  await expect.poll(alerted, PATIENT).toContain('settings.restart_needed');
  expect((await home.run(['doctor'])).stdout).toContain('restart_needed: The change of host');
  await send();
  await bell.request(3);
});
