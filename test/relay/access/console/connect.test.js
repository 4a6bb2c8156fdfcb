import { expect, test } from 'vitest';
import { MINUTE } from '../../../../src/platform/clock.ts';
import { setAgentDisabled } from '../../../../src/relay/access/agents.ts';
import { APPS } from '../../../../src/relay/access/apps/apps.ts';
import { revokeKey } from '../../../../src/relay/access/credentials/keys.ts';
import { signedIn, unescaped } from '../../../support/console.js';
import { temporaryFolder } from '../../../support/home.js';
import { findingsIn } from '../../../support/intruder.js';
import { App, holderOf } from '../../../support/oauth.js';
import { withReadOnlyConfig } from '../../../support/read-only-config.js';
import { LISTED, startRelay, UNLISTED } from '../../../support/relay.js';

const PAGE = '/access/connect';
const CHATGPT = 'https://chatgpt.com/connector_platform_oauth_redirect';
const codeOn = ({ text }) => /\b[A-Z\d]{4}-[A-Z\d]{4}-[A-Z\d]{4}\b/.exec(text)?.[0];
const keyOn = ({ text }) => /wxb_key_\w+/.exec(text)?.[0];

/** Gives the function that presses the button for one kind of secret on this page. */
function buttonOn(owner, { html }, kind) {
  const [, action, made] = new RegExp(`action="([^"]*)#secret-${kind}".*?name="made" value="(\\d+)"`).exec(
    html,
  );
  return (typed) => owner.post(unescaped(action), { kind, made, ...typed });
}

async function open(path, options = { agents: {} }) {
  const relay = await startRelay(options);
  await relay.advance(MINUTE);
  const owner = await signedIn(relay);
  const page = await owner.get(`${PAGE}/${path}`);
  return { relay, owner, page, press: (kind, typed) => buttonOn(owner, page, kind)(typed) };
}

test('looking at every app makes nothing, and a hosted one is warned of a private URL', async () => {
  const { relay, owner, page } = await open('');
  for (const { title, hosted } of APPS) {
    const { text } = await owner.get(page.link(title));
    expect(text).toContain(`${relay.url}/mcp`);
    expect(text.includes('cannot reach')).toBe(hosted);
  }
  expect(await relay.rows('agents')).toEqual([]);
  expect((await owner.get(`${PAGE}/nothing`)).status).toBe(404);
});

test('the page follows an app from its pairing code to its first call, whatever an older key does', async () => {
  const { relay, owner, press } = await open('chatgpt', { agents: { chatgpt: {} } });
  const page = await press('code');
  const state = async () => {
    await relay.advance(MINUTE);
    return /Its first call (.*?) Have it woken/.exec((await owner.get(page.url)).text)[1];
  };
  await relay.as('chatgpt').getStatus();
  expect(await state()).toMatch(/^Waiting/);

  const app = await App.register(relay, {}, { redirect_uri: CHATGPT });
  const { access_token } = await app.redeem((await app.consent(codeOn(page))).answer.code);
  expect(await state()).toMatch(/^Signed in/);
  await holderOf(relay, access_token);
  expect(await state()).toMatch(/^Connected The app at chatgpt.com called as chatgpt/);
  await revokeKey(relay.owner, relay.keys.chatgpt.key_id, LISTED);
  expect(await state()).toMatch(/^Waiting/);
  expect(await findingsIn(relay)).toEqual([]);
});

test("an app is not called connected for another app's calls as the same agent", async () => {
  const { relay, owner } = await open('', { agents: { grok: {} } });
  await holderOf(relay, (await (await App.register(relay)).signIn('grok')).access_token);
  await relay.as('grok').getStatus();
  await relay.advance(MINUTE);
  const stateOf = async (app) =>
    /Its first call (\w+)/.exec((await owner.get(`${PAGE}/${app}?agent=grok`)).text)[1];
  expect([await stateOf('grok'), await stateOf('other')]).toEqual(['Waiting', 'Connected']);
});

test('a key is made once and kept nowhere, and a watch URL follows it', async () => {
  const { relay, owner, press } = await open('muse?agent=Scout');
  const page = await press('key');
  expect(await holderOf(relay, keyOn(page))).toBe('scout');
  const again = await press('key');
  expect([keyOn(again), again.text]).toEqual([undefined, expect.stringContaining('so no other was')]);

  const [watchUrl] = /http\S+\/watch\/\S+/.exec((await buttonOn(owner, page, 'watchUrl')()).text);
  expect(await (await fetch(watchUrl)).json()).toMatchObject({ mail_waiting: false });
  expect((await relay.everythingKept()) + [...owner.cookies]).not.toContain(keyOn(page));
  expect(await findingsIn(relay)).toEqual([]);
});

test('another app gets a code for the host that is typed, and a wrong host stays in its field', async () => {
  const { relay, press } = await open('other');
  const refused = await press('code', { host: 'not a host' });
  expect([refused.status, await relay.rows('agents')]).toEqual([400, []]);
  expect(refused.html).toContain('value="not a host"');

  const app = await App.register(relay);
  const { answer } = await app.consent(codeOn(await press('code', { host: 'app.example' })));
  expect(await holderOf(relay, (await app.redeem(answer.code)).access_token)).toBe('assistant');
});

test('a local app leads with login, and keeps the other way while it gets a code', async () => {
  const { owner, page } = await open('codex');
  expect(page.text).toMatch(/waxbell login .* waxbell setup codex/);
  const direct = await buttonOn(owner, await owner.get(page.link('Without it')), 'code')();
  expect([codeOn(direct), direct.text]).toEqual([
    expect.any(String),
    expect.stringContaining('codex mcp add'),
  ]);
});

test("a local app's login command and code work as the page gives them", async () => {
  const { relay, owner, press } = await open('claude-code');
  const page = await press('code');
  const [, ...args] = page.each('code')[0].split(' ');
  const env = { XDG_CONFIG_HOME: temporaryFolder() };
  await relay.home.json(args, { env, input: codeOn(page) });
  await relay.home.json(['mail', 'inbox'], { env: { ...env, WAXBELL_PROFILE: 'claude-code' } });
  await relay.advance(MINUTE);
  expect((await owner.get(page.url)).text).toMatch(/Connected The app at \S+ called as claude-code/);
});

test('a bad name has no steps, and a disabled or unlisted agent gets no code', async () => {
  const { relay, owner, page } = await open(`codex?agent=${encodeURIComponent('a; rm <b>')}`, {});
  expect(page.text).not.toContain('waxbell login');
  expect(page.html).toContain('value="a; rm &lt;b&gt;"');

  await setAgentDisabled(relay.owner, 'grok', true, LISTED);
  await relay.addAgent('claude', {}, UNLISTED);
  const [disabled, unlisted] = await Promise.all(
    ['grok', 'claude'].map((app) => owner.post(`${PAGE}/${app}`, { kind: 'code' })),
  );
  expect([disabled.status, disabled.link('Change that'), unlisted.status]).toEqual([
    403,
    '/access/agents/grok',
    403,
  ]);
  expect(await findingsIn(relay)).toMatchObject([{ code: 'unknown_agent', agent: 'claude' }]);
});

test('where config/ is read-only, the page gives the command', async () => {
  const { relay, press } = await open('chatgpt?agent=work');
  const { text } = await withReadOnlyConfig(relay, () => press('code'));
  expect(text).toContain('waxbell agent connect work --client chatgpt');
  expect(await relay.rows('agents')).toEqual([]);
});
