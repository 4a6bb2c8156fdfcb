import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SECOND } from '../../../../src/platform/clock.ts';
import { signedIn, Visitor } from '../../../support/console.js';
import { startRelay } from '../../../support/relay.js';

test('a saved setting is in force at once, and a wrong one keeps what was typed', async () => {
  const relay = await startRelay({ agents: {} });
  const owner = await signedIn(relay);
  const wrong = await owner.post('/settings', { key: 'public_url', value: 'mail.example' });
  expect([wrong.status, wrong.text]).toEqual([400, expect.stringContaining('must be a URL')]);
  expect(wrong.html).toContain('value="mail.example"');

  await owner.post('/settings', { key: 'public_url', value: 'https://mail.example' });
  const metadata = await fetch(`${relay.url}/.well-known/oauth-authorization-server`);
  expect((await metadata.json()).issuer).toBe('https://mail.example');
  const zone = await owner.post('/settings', { key: 'audit.timezone', value: 'Asia/Bangkok' });
  expect(zone.text).toContain('Saved: Time zone');
});

test("only the signed-in owner's own page can save, and only the general settings", async () => {
  const relay = await startRelay({ agents: {} });
  const [owner, before] = [await signedIn(relay), relay.home.read('config/waxbell.yaml')];
  const fields = { key: 'language', value: 'th' };
  await Object.assign(new Visitor(relay), { basePath: owner.basePath }).post('/settings', fields);
  await owner.post('/settings', fields, { origin: 'https://other.example' });
  const other = await owner.post('/settings', { key: 'gate.on_leak', value: 'redact' });
  expect(other.text).toContain('Only these can be set here');
  expect(relay.home.read('config/waxbell.yaml')).toBe(before);
});

test('the address by which the console is being used cannot be changed from there', async () => {
  const origin = 'https://console.example';
  const owner = await signedIn(await startRelay({ agents: {} }));
  await owner.post('/settings', { key: 'console_url', value: origin });
  expect((await owner.post('/settings', { key: 'console_url', value: '' }, { origin })).text).toContain(
    'lock you out',
  );
});

test('where the file is read-only, the page gives the command', async () => {
  const relay = await startRelay({ agents: {} });
  const owner = await signedIn(relay);
  chmodSync(relay.home.settingsFile, 0o400);
  const page = await owner.post('/settings', { key: 'language', value: 'th' });
  expect(page.each('code')).toContain(`waxbell settings set language th --home '${relay.home.root}'`);
});

test('a broken edit shows on the page and in the navigation', async () => {
  const relay = await startRelay({ agents: {} });
  const owner = await signedIn(relay);
  relay.home.configure('gaet: {}\n');
  await relay.advance(SECOND);
  const page = await owner.get('/settings');
  expect(page.text).toMatch(/keeps the last good ones.*gaet is not a known key/);
  expect(page.each('a')).toContain('Settings 1');
});
