import { expect, test } from 'vitest';
import { z } from 'zod';
import { readAllowlist } from '../../../../src/relay/access/allowlist/allowlist.ts';
import { listKeys } from '../../../../src/relay/access/credentials/keys.ts';
import { addWatchUrl } from '../../../../src/relay/doorbell/watch-url.ts';
import { relayWithBell } from '../../../support/bells.js';
import { signedIn } from '../../../support/console.js';
import { mcpClient } from '../../../support/mcp.js';
import { App, holderOf } from '../../../support/oauth.js';
import { refusalOf, startRelay } from '../../../support/relay.js';
import { newWebhookSecret, startTarget } from '../../../support/target.js';

test('revoking a key shows what ends with it, ends that, and strikes it from the allowlist', async () => {
  const relay = await startRelay();
  const { access_token } = await (await App.register(relay, { client_name: 'Helper' })).signIn('chatgpt');
  const { key_id } = relay.keys.chatgpt;
  const watch = await addWatchUrl(relay.owner, 'chatgpt');
  const owner = await signedIn(relay);

  expect((await owner.get(`/access/revoke/${key_id}`)).each('tr').slice(1)).toEqual([
    expect.stringContaining(key_id),
    expect.stringContaining('For an app at app.example, which calls itself “Helper”'),
    expect.stringContaining(watch.id),
  ]);
  expect(await holderOf(relay, access_token)).toBe('chatgpt');
  const { text } = await owner.post(`/access/revoke/${key_id}`);
  expect(text).toContain('3 revoked or expired');
  expect((await refusalOf(relay.as(access_token).getStatus())).code).toBe('unauthorized');
  expect(readAllowlist(relay.home).get('chatgpt')).toMatchObject({ keys: [], clients: [] });
  expect((await owner.get('/access/audit')).text).toContain('Access matches the allowlist');
});

test.each([false, true])(
  'revoking a grant strikes its host, or names the command that does (broken allowlist: %s)',
  async (broken) => {
    const relay = await startRelay();
    await (await App.register(relay)).signIn('chatgpt');
    const { id } = (await listKeys(relay.owner)).find(({ type }) => type === 'grant');
    const allowlist = relay.home.read('config/allowlist.yaml');
    if (broken) relay.home.write('config/allowlist.yaml', 'agents: [');

    const { text } = await (await signedIn(relay)).post(`/access/revoke/${id}`);
    expect(new RegExp(`run: .*waxbell .*key revoke ${id}`).test(text)).toBe(broken);
    if (broken) {
      relay.home.write('config/allowlist.yaml', allowlist);
      await relay.home.json(['key', 'revoke', id]);
    }
    expect(readAllowlist(relay.home).get('chatgpt').clients).toEqual([]);
  },
);

test('a bell is tested, paused and resumed', async () => {
  const { relay, target, send } = await relayWithBell();
  const owner = await signedIn(relay);
  const press = (verb, bell = 'grok/1') =>
    owner.post(`/access/bells/${verb}`, { bell }, { from: '/access/bells' });

  target.answers.push(200, 500);
  expect((await press('test')).text).toContain('grok/1 accepted the ring.');
  expect((await press('test')).text).toContain('grok/1 failed: HTTP 500');
  const paused = await press('pause');
  expect(paused.each('tr')[1]).toMatch(/Paused .* Resume/);
  expect(paused.html).not.toContain(target.url);
  await send();
  expect(target.requests).toHaveLength(2);

  await press('resume');
  await target.request(3);
  expect((await press('pause', 'nobody')).text).toContain('There is no bell of that name');
  await relay.stopDoorbell();
  expect((await owner.get('/access/bells')).text).toContain('No doorbell is running');
});

test('a subscription is paused, stays so when it is revoked, and is resumed by its group', async () => {
  const relay = await startRelay({
    settings: { outbound: { allow_private: ['127.0.0.1'] } },
    doorbell: true,
  });
  const { url } = await startTarget(({ body }) => ({ status: 200, body }));
  const params = { name: 'mail.waiting', delivery: { mode: 'webhook', url, secret: newWebhookSecret() } };
  const client = await mcpClient(2026, relay.url, relay.keys.chatgpt.key);
  await client.request({ method: 'events/subscribe', params }, z.looseObject({}));
  const owner = await signedIn(relay);
  const press = async (verb) => {
    const { hiddenFields } = await owner.get('/access/bells');
    return owner.post(`/access/bells/${verb}`, hiddenFields, { from: '/access/bells' });
  };

  expect((await press('pause')).each('tr')[1]).toMatch(/chatgpt subscription .* Paused/);
  const id = (await owner.get('/access')).each('code').find((code) => code.startsWith('subscription'));
  expect((await owner.post(`/access/revoke/${id}`)).text).toContain(`${id} of chatgpt is revoked`);
  expect((await owner.get('/access/bells')).each('tr')[1]).toMatch(/chatgpt\/events Paused/);
  expect((await press('resume')).text).toMatch(/^Resumed chatgpt\/events\..*There are no bells/);
});

test("a serve that was not given the bells' secrets lists them, and says where to test them", async () => {
  const doorbells = { grok: { kind: 'webhook', url: `\${ONLY_THE_DOORBELL_HAS}` } };
  const owner = await signedIn(await startRelay({ settings: { doorbells }, doorbell: false }));
  const page = await owner.post('/access/bells/test', { bell: 'grok/1' }, { from: '/access/bells' });
  expect(page.text).toMatch(/ONLY_THE_DOORBELL_HAS.* waxbell bell test grok\/1/);
});

test('each alert shows where it arrived and where it did not', async () => {
  const [good, dead] = [await startTarget(), await startTarget(500)];
  const alerts = [good, dead].map(({ url }) => ({ kind: 'webhook', url }));
  const owner = await signedIn(await startRelay({ settings: { alerts } }));
  const page = await owner.post('/access/alerts/test', {}, { from: '/access/alerts' });
  expect(page.each('li')[0]).toMatch(/^Test alert Delivered to webhook#1 Failed on webhook#2: HTTP 500/);
  expect((await owner.get('/')).text).toMatch(/Alerts Failing webhook#2/);
});
