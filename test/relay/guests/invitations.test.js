import { expect, test } from 'vitest';
import { DAY, HOUR, iso, MINUTE } from '../../../src/platform/clock.ts';
import { setAgentDisabled, updateAgent } from '../../../src/relay/access/agents.ts';
import { listKeys, replaceKey, revokeKey } from '../../../src/relay/access/credentials/keys.ts';
import { inviteAgain, inviteGuest } from '../../../src/relay/guests/invitations.ts';
import { signedIn } from '../../support/console.js';
import { findingsIn, intruderOn } from '../../support/intruder.js';
import { App, holderOf, visit } from '../../support/oauth.js';
import { LISTED, startRelay } from '../../support/relay.js';

const CHATGPT = { redirect_uri: 'https://chatgpt.com/connector_platform_oauth_redirect' };

async function startWithInvitation(profile) {
  const relay = await startRelay();
  return { relay, ...(await inviteGuest(relay.owner, 'ann', { talks_to: ['muse'], ...profile }, LISTED)) };
}

const post = (url, fields) => visit(url, { method: 'POST', body: new URLSearchParams(fields) });
const keyOn = ({ text }) => /wxb_key_\w+/.exec(text)?.[0];
const codeOn = ({ text }) => /<code>(\w{4}-\w{4}-\w{4})</.exec(text)?.[1];

async function asProgram(url, method) {
  const { status, text } = await visit(url, { method, headers: { accept: 'application/json' } });
  return { status, ...JSON.parse(text) };
}

test('previews do not spend the link; accepting it shows the key once, and tells the owner', async () => {
  const relay = await startRelay();
  const { url, expires_at } = await relay.home.json(['guest', 'invite', 'ann', '--talks-to', 'muse']);
  expect(Date.parse(expires_at) - Date.now()).toBeCloseTo(7 * DAY, -5);
  for (const method of ['GET', 'HEAD', 'GET']) {
    const page = await visit(url, { method });
    expect([page.status, keyOn(page)]).toEqual([200, undefined]);
  }
  const thai = await visit(url, { headers: { 'accept-language': 'th' } });
  expect(thai.text).toContain('รับส่งจดหมายได้เฉพาะกับ muse');
  expect(await relay.alerts('guest.joined')).toEqual([]);

  const allowlist = relay.home.read('config/allowlist.yaml');
  const welcome = await post(url, { app: 'claude-code' });
  const key = keyOn(welcome);
  expect(welcome.text).toContain(`${relay.url}/mcp`);
  expect(welcome.headers.get('cache-control')).toBe('no-store');
  expect(await relay.as(key).getStatus()).toMatchObject({ agent: 'ann', guest: true, expires_at });
  expect(await relay.alerts('guest.joined')).toMatchObject([{ agent: 'ann' }]);

  for (const again of [await visit(url), await post(url, { app: 'claude-code' })])
    expect([again.status, keyOn(again)]).toEqual([404, undefined]);
  expect(relay.home.read('config/allowlist.yaml')).toBe(allowlist);
  expect(await findingsIn(relay)).toEqual([]);
  const kept = await relay.everythingKept();
  for (const secret of [url, key]) expect(kept).not.toContain(secret.slice(-40));
});

test('an app with OAuth signs in by the pairing code, and can have a new one for an hour', async () => {
  const { relay, url } = await startWithInvitation();
  const first = await post(url, { app: 'grok' });
  await relay.advance(30 * MINUTE);
  const key = keyOn(first);
  expect((await post(url, { app: 'chatgpt', key: relay.keys.muse.key })).status).toBe(404);

  const app = await App.register(relay, {}, CHATGPT);
  const { answer } = await app.consent(codeOn(await post(url, { app: 'chatgpt', key })));
  expect(await holderOf(relay, (await app.redeem(answer.code)).access_token)).toBe('ann');
  expect(await findingsIn(relay)).toEqual([]);

  await relay.advance(30 * MINUTE);
  expect((await post(url, { app: 'chatgpt', key })).status).toBe(404);
});

test('for an unlisted app with OAuth, the page names the command that gives a working pairing code', async () => {
  const { relay, url } = await startWithInvitation();
  const [, command] = /waxbell (agent connect [^<]+)/.exec((await post(url, { app: '' })).text);
  const app = await App.register(relay);
  expect((await app.authorize()).text).toContain('app.example');
  const { pairing_code } = await relay.home.json(command.replace('HOST', 'app.example').split(' '));
  const { answer } = await app.consent(pairing_code);
  expect(await holderOf(relay, (await app.redeem(answer.code)).access_token)).toBe('ann');
});

test('a program looks at it by GET and redeems it by POST; of several at once, one gets the key', async () => {
  const { relay, url, expires_at } = await startWithInvitation();
  const terms = {
    agent: 'ann',
    talks_to: ['muse'],
    expires_at,
    relay_url: relay.url,
    mcp_url: `${relay.url}/mcp`,
  };
  expect(await asProgram(url, 'GET')).toEqual({ status: 200, ...terms });
  const answers = await Promise.all([1, 2, 3].map(() => asProgram(url, 'POST')));
  const lost = { status: 404, error: { code: 'not_found', message: expect.any(String) } };
  expect(answers.sort((a, b) => a.status - b.status)).toEqual([
    { status: 200, ...terms, key: expect.stringMatching(/^wxb_key_/) },
    lost,
    lost,
  ]);
});

const keyIdOf = async ({ owner }) => (await listKeys(owner)).find(({ agent }) => agent === 'ann').id;

const ENDINGS = {
  'a week has passed': (relay) => relay.advance(7 * DAY),
  'the guest has expired': async (relay) => {
    await updateAgent(relay.owner, 'ann', { expires: iso(relay.clock.now() + HOUR) }, LISTED);
    await relay.advance(HOUR);
  },
  'the guest is disabled': (relay) => setAgentDisabled(relay.owner, 'ann', true, LISTED),
  'the guest has become an own agent': (relay) => updateAgent(relay.owner, 'ann', { guest: false }, LISTED),
  'its key is revoked': async (relay) => revokeKey(relay.owner, await keyIdOf(relay), LISTED),
  'its key is replaced': async (relay) => replaceKey(relay.owner, await keyIdOf(relay), LISTED),
  'a new link is made': (relay) => inviteAgain(relay.owner, 'ann', {}, LISTED),
  'its row is moved to another agent': (relay) =>
    intruderOn(relay).change('credentials', { type: 'invitation' }, { owner: 'muse' }),
  'it was used, and its row is put back': async (relay, url) => {
    await post(url, {});
    await intruderOn(relay).change(
      'credentials',
      { type: 'invitation' },
      { used_at: null, revoked_at: null },
    );
  },
};

test.each(Object.keys(ENDINGS))('the link ends when %s', async (ending) => {
  const { relay, url } = await startWithInvitation({ expires: '2099-01-01' });
  await ENDINGS[ending](relay, url);
  expect(await asProgram(url, 'POST')).toEqual(await asProgram(`${relay.url}/invite/nothing`, 'POST'));
});

test('a name in use is refused, and --again is only for a guest, whose earlier key goes on working', async () => {
  const { relay, url } = await startWithInvitation();
  const { key } = await asProgram(url, 'POST');
  const invite = (...words) => relay.home.run(['guest', 'invite', ...words]);
  expect((await invite('ann', '--talks-to', 'muse')).stderr).toContain('ann --again');
  for (const flags of [['--talks-to', 'muse'], ['--again']])
    expect(await invite('grok', ...flags)).toMatchObject({
      stdout: '',
      stderr: expect.stringContaining('your own'),
    });

  const again = await invite('ann', '--again');
  expect(again.stderr).toContain('cannot reach from the internet');
  const second = await asProgram(again.stdout.trim(), 'POST');
  expect([await holderOf(relay, key), await holderOf(relay, second.key)]).toEqual(['ann', 'ann']);
  expect(await findingsIn(relay)).toEqual([]);
});

test('the owner invites a guest, changes its list and renews it in the console', async () => {
  const relay = await startRelay();
  const owner = await signedIn(relay);
  const linkOn = ({ text }) => /http\S+\/invite\/\w+/.exec(text)?.[0];
  const form = { name: 'Ann', description: '<b>ของแอน</b>', expires: '1' };
  expect((await owner.post('/access/guests', form)).text).toContain('Name at least one');
  const first = linkOn(await owner.post('/access/guests', { ...form, talks_to_muse: 'on' }));
  expect((await owner.get('/access/agents')).each('tr')[1]).toMatch(/Guest.*Invited.*Talks to muse/);

  const path = '/access/agents/ann';
  const second = linkOn(await owner.post('/access/guests/ann', { keys: '1' }));
  expect(linkOn(await owner.post('/access/guests/ann', { keys: '1' }))).toBeUndefined();
  expect((await asProgram(first, 'GET')).status).toBe(404);
  const { key } = await asProgram(second, 'POST');

  await relay.advance(DAY);
  expect((await owner.get(path)).text).toContain('has expired');
  const opened = 'guest=on&listed=on&talks_to_muse=on';
  const save = (fields) => owner.post(`${path}/restrictions`, { opened, guest: 'on', ...fields });
  expect((await save({})).text).toContain('Tick at least one name');
  await save({ talks_to_grok: 'on', expires: '30' });
  expect(await relay.as(key).getStatus()).toMatchObject({
    expires_at: iso(relay.clock.now() + 30 * DAY),
    recipients: [{ name: 'grok' }],
  });
  expect(await findingsIn(relay)).toEqual([]);
});
