import { expect, test } from 'vitest';
import { DAY, MINUTE } from '../../../../src/platform/clock.ts';
import { getAgent, updateAgent } from '../../../../src/relay/access/agents.ts';
import { readAllowlist } from '../../../../src/relay/access/allowlist/allowlist.ts';
import { addKey, listKeys } from '../../../../src/relay/access/credentials/keys.ts';
import { subscribe } from '../../../../src/relay/doorbell/subscriptions/subscribe.ts';
import { signedIn } from '../../../support/console.js';
import { findingsIn } from '../../../support/intruder.js';
import { App, holderOf } from '../../../support/oauth.js';
import { withReadOnlyConfig } from '../../../support/read-only-config.js';
import { LISTED, startRelay, UNLISTED } from '../../../support/relay.js';
import { fakeGithubToken } from '../../../support/secrets.js';
import { newWebhookSecret, startTarget } from '../../../support/target.js';

const keyOn = ({ text }) => /wxb_key_\w+/.exec(text)?.[0];
const rowOf = (page, id) => page.each('tr').find((row) => row.includes(id));

/** Saves an agent's form as it opened, but for `changes`. */
async function save(owner, page, changes) {
  const { shown } = page.hiddenFields;
  return owner.post(page.url.pathname, {
    shown,
    ...Object.fromEntries(new URLSearchParams(shown)),
    ...changes,
  });
}

test('an agent is added, changed, disabled, enabled and removed, each with an alert and a clean audit', async () => {
  const relay = await startRelay({ agents: {} });
  const owner = await signedIn(relay);
  const path = '/access/agents/scribe';
  const added = await owner.post('/access/agents', {
    name: 'Scribe',
    description: '<b>จด</b>',
    toolset_mail: 'on',
  });
  const key = keyOn(added);
  expect(await holderOf(relay, key)).toBe('scribe');
  expect([added.status, added.headers.getSetCookie(), added.headers.get('cache-control')]).toEqual([
    200,
    [],
    'no-store',
  ]);
  expect((await owner.get(path)).text).toContain('<b>จด</b>');

  await save(owner, await owner.get(path), { sends_per_hour: '5' });
  expect(readAllowlist(relay.home).get('scribe')).toMatchObject({ sends_per_hour: 5, toolsets: ['mail'] });
  const disabled = await owner.post(`${path}/disable`);
  expect(rowOf(disabled, 'key_')).toContain('Agent disabled');
  expect((await relay.home.run(['key', 'list'])).stdout).toMatch(/scribe +disabled/);
  expect(rowOf(await owner.post(`${path}/enable`), 'key_')).toContain('Active');
  expect((await owner.post(`${path}/remove`)).text).toMatch(/scribe is removed.*There are no agents yet/);

  expect([await holderOf(relay, key), (await owner.get(path)).status]).toEqual(['unauthorized', 404]);
  expect((await relay.alerts('access.changed')).slice(1).map(({ change }) => change)).toEqual(
    ['added', 'changed', 'disabled', 'enabled', 'removed'].map((verb) => `agent_${verb}`),
  );
  expect(await findingsIn(relay)).toEqual([]);
  expect(await relay.everythingKept()).not.toContain(key.slice(-40));
});

test('a refused form keeps what was typed, says why in Thai, and stores nothing', async () => {
  const relay = await startRelay();
  const [owner, token] = [await signedIn(relay), fakeGithubToken()];
  const cases = [
    [{ name: 'grok' }, 'มีผู้ช่วยชื่อ grok อยู่แล้ว'],
    [{ name: 'น้อง' }, 'อักษรอังกฤษตัวเล็ก'],
    [{ sends_per_hour: '-1' }, 'จำนวนเต็ม'],
    [{ description: token }, 'โปรดลบออก'],
  ];
  for (const [wrong, words] of cases) {
    const fields = { name: 'scribe', vendor: 'Acme', toolset_board: 'on', ...wrong };
    const { text, html } = await owner.post('/access/agents', fields, { 'accept-language': 'th' });
    expect(text).toContain(words);
    expect(html).toMatch(/value="Acme".*name="toolset_board" checked/s);
  }
  expect((await owner.post('/access/agents', { name: 'scribe' })).text).toContain('at least one toolset');
  expect(await relay.rows('agents')).toHaveLength(3);
  expect(await relay.everythingKept()).not.toContain(token);
});

test('a form saves only what was changed in it, and copies no excess right into the allowlist', async () => {
  const relay = await startRelay();
  const owner = await signedIn(relay);
  const stale = await owner.get('/access/agents/grok');
  await updateAgent(relay.owner, 'grok', { sends_per_hour: 2 }, LISTED);
  await save(owner, stale, { vendor: 'xAI' });
  expect(await getAgent(relay.owner, 'grok')).toMatchObject({ vendor: 'xAI', sends_per_hour: 2 });

  await updateAgent(relay.owner, 'grok', { toolsets: ['mail', 'worker'] }, UNLISTED);
  await relay.addAgent('planted', {}, UNLISTED);
  const allowlist = relay.home.read('config/allowlist.yaml');
  const from = { from: '/access' };
  const refused = [
    await save(owner, await owner.get('/access/agents/grok'), { toolset_board: 'on' }),
    await owner.post('/access/agents/planted/restrictions', { expires: '7' }, from),
    await owner.post('/access/agents/planted/keys', { keys: '1' }, from),
    await owner.post(`/access/replace/${relay.keys.planted.key_id}`, {}, from),
  ];
  for (const { text } of refused) expect(text).toContain('that the allowlist does not give it');
  await owner.post('/access/agents/planted/disable');
  expect(await holderOf(relay, 'planted')).toBe('unauthorized');
  expect(relay.home.read('config/allowlist.yaml')).toBe(allowlist);
});

test('a key is added once however often its form is sent, and a rotated one works for a day more', async () => {
  const relay = await startRelay();
  const owner = await signedIn(relay);
  const { keys } = (await owner.get('/access/agents/grok')).hiddenFields;
  const add = () => owner.post('/access/agents/grok/keys', { keys }, { from: '/access' });
  expect(await holderOf(relay, keyOn(await add()))).toBe('grok');
  expect((await add()).text).toContain('so no other was');

  const { key_id } = relay.keys.muse;
  const rotated = keyOn(await owner.post(`/access/rotate/${key_id}`));
  expect(rowOf(await owner.get('/access'), key_id)).toMatch(/Replaced Ends .* Revoke$/);
  expect(await holderOf(relay, 'muse')).toBe('muse');
  relay.clock.advance(DAY);
  expect([await holderOf(relay, 'muse'), await holderOf(relay, rotated)]).toEqual(['unauthorized', 'muse']);
});

test('replacing a key ends it and its subscription, and keeps the app signed in, as its page says', async () => {
  const relay = await startRelay({ settings: { outbound: { allow_private: ['127.0.0.1'] } } });
  const { key_id } = relay.keys.grok;
  const { access_token } = await (await App.register(relay)).signIn('grok');
  const { url } = await startTarget(({ body }) => ({ status: 200, body }));
  await subscribe(relay.owner, { agent: 'grok', keyId: key_id }, { url, secret: newWebhookSecret() });
  const owner = await signedIn(relay);
  const [, ending, staying] = (await owner.get(`/access/replace/${key_id}`)).text.split(
    /What ends|What keeps working/,
  );
  expect([ending.match(/subscription_|grant_/g), staying.match(/subscription_|grant_/g)]).toEqual([
    ['subscription_'],
    ['grant_'],
  ]);

  const key = keyOn(await owner.post(`/access/replace/${key_id}`));
  const holders = await Promise.all(['grok', key, access_token].map((each) => holderOf(relay, each)));
  expect(holders).toEqual(['unauthorized', 'grok', 'grok']);
  expect((await listKeys(relay.owner)).find(({ type }) => type === 'subscription').state).toBe('revoked');
  expect(await findingsIn(relay)).toEqual([]);
  const again = await owner.get(`/access/revoke/${key_id}`);
  expect([again.each('h1'), again.html.includes('action="/access/revoke')]).toEqual([
    ['This has already ended'],
    false,
  ]);
  expect((await relay.home.json(['key', 'replace', key])).replaces).toBe(key.slice(4, 20));
});

test('each key shows its last use, and whether the allowlist has it', async () => {
  const relay = await startRelay();
  const { key_id: unlisted } = await addKey(relay.owner, 'grok', UNLISTED);
  await relay.as('grok').getStatus();
  await relay.advance(5 * MINUTE);
  const page = await (await signedIn(relay)).get('/access');
  expect(rowOf(page, relay.keys.grok.key_id)).toContain('Active In the allowlist 5 min ago');
  expect(rowOf(page, unlisted)).toContain('Active Not in the allowlist None recorded');
});

test('where config/ is read-only, a gain gives its command, and a revoke holds and is no finding', async () => {
  const relay = await startRelay();
  const owner = await signedIn(relay);
  const { key_id } = relay.keys.grok;
  const description = "-it's $(mine)";
  await owner.get('/access');
  const [added, revoked] = await withReadOnlyConfig(relay, async () => [
    await owner.post('/access/agents', { name: 'scribe', description, toolset_mail: 'on' }),
    await owner.post(`/access/revoke/${key_id}`),
  ]);
  expect(added.text).toContain('Nothing was changed');
  expect(added.text).toContain("agent add scribe --description '-it'\\''s $(mine)' --toolsets mail");
  expect(await relay.rows('agents')).toHaveLength(3);
  expect(revoked.text).toContain(`key revoke ${key_id}`);
  expect([await holderOf(relay, 'grok'), await findingsIn(relay)]).toEqual(['unauthorized', []]);
});
