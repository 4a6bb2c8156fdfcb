import { randomBytes } from 'node:crypto';
import { chmodSync, existsSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SECOND } from '../../../src/platform/clock.ts';
import { addBell, describeBells, editBell, removeBell } from '../../../src/relay/doorbell/edit.ts';
import { listBells } from '../../../src/relay/doorbell/manage.ts';
import { relayWithBell, relayWithBells } from '../../support/bells.js';
import { startNtfy } from '../../support/channels.js';
import { startRelay } from '../../support/relay.js';
import { ref } from '../../support/settings.js';
import { newWebhookSecret, startTarget } from '../../support/target.js';

const newToken = () => randomBytes(12).toString('hex');
const filesOf = ({ home }) => [
  home.read('config/waxbell.yaml'),
  existsSync(home.envFile) && home.read('.env'),
];

test('bell add, edit and remove reach the running doorbell, alert, and keep secrets in .env alone', async () => {
  const [first, second, token] = [await startTarget(), await startTarget(), newToken()];
  const { relay, send, markRead } = await relayWithBells({});
  const { home } = relay;
  await relay.reconfigure('# Mine.\n');

  const add = ['bell', 'add', 'Grok', '--kind', 'grok-bot', '--url', first.url, '--token', '-'];
  expect(await home.json(add, { input: `${token}\r\n` })).toEqual({ bell: 'grok/1', changed: true });
  await relay.advance(SECOND);
  await markRead(await send());
  expect(first.requests[0].headers.authorization).toBe(`Bearer ${token}`);
  expect(statSync(home.envFile).mode & 0o777).toBe(0o600);
  const elsewhere = JSON.stringify([filesOf(relay)[0], await relay.rows('alerts'), relay.logs]);
  for (const secret of [token, first.url]) expect(elsewhere).not.toContain(secret);
  expect((await home.run(add, { input: token })).stderr).toContain('already has a bell with this URL');

  await home.json(['bell', 'edit', 'grok', '--url', second.url, '--token', newToken(), '--text', 'ตื่นได้แล้ว']);
  await relay.advance(SECOND);
  await markRead(await send());
  expect(second.bodies()).toMatchObject([{ text: 'ตื่นได้แล้ว' }]);
  expect(home.read('.env')).not.toContain(token);

  await home.json(['bell', 'remove', 'grok']);
  await relay.advance(SECOND);
  await send();
  expect([first.requests.length, second.requests.length]).toEqual([1, 1]);
  expect(filesOf(relay)).toEqual(['# Mine.\ndoorbells:\n', '']);
  const changes = (await relay.alerts('settings.changed')).map(({ change }) => change);
  expect(changes).toEqual(['bell_added', 'bell_edited', 'bell_removed']);
});

test('typed text stays text: it names no variable and adds no setting', async () => {
  const target = await startTarget();
  const { relay, send } = await relayWithBells({});
  relay.home.write('.env', 'MINE=private\n');
  const text = `${ref('MINE')} $${ref('MINE')}"}\nkind: command\n# '`;
  await addBell(relay.owner, 'grok', 'webhook', { url: `${target.url}?${ref('MINE')}`, text });
  await relay.advance(SECOND);
  await send();
  expect(target.requests[0].url).toBe(`/hook?${ref('MINE')}`);
  expect(target.bodies()[0].text).toBe(text);
  expect(describeBells(relay.owner)).toMatchObject([{ values: { text }, secrets: ['url'] }]);
});

test('what may be set only in the file, and what is mistyped, is refused with nothing written', async () => {
  const url = 'http://127.0.0.1:1/hook';
  const doorbells = {
    grok: { kind: 'webhook', url, token: newToken(), secret: newWebhookSecret() },
    muse: { kind: 'command', command: ['true'] },
  };
  const { owner, ...relay } = await startRelay({ settings: { doorbells }, doorbell: false });
  const before = filesOf(relay);
  const other = `${url}/other`;
  const attempts = [
    [() => addBell(owner, 'grok', 'command', { command: 'true' }), 'can be set only in'],
    [() => editBell(owner, 'muse', { text: 'Hello' }), 'can be set only in'],
    [() => editBell(owner, 'grok', { kind: 'command' }), 'takes only these fields'],
    [() => addBell(owner, 'grok', 'webhook', { url: other, sandbox: 'none' }), 'takes only these fields'],
    [() => addBell(owner, 'grok', 'webhook', { url: `${other}\nWAXBELL_HOST=::` }), 'cannot be stored'],
    [() => addBell(owner, 'grok', 'webhook', { url: ref('URL') }), 'url must be a URL'],
    [() => addBell(owner, 'grok', 'webhook', { url: other.padEnd(5000, 'a') }), 'longer than 4096'],
    [() => addBell(owner, 'grok', 'grok-bot', { url: other }), 'token is missing'],
    [() => addBell(owner, 'gork', 'webhook', { url: other }), 'no agent of that name'],
    [() => editBell(owner, 'grok', { url: other }), 'stored token is never used with a new URL'],
    [() => editBell(owner, 'grok', { url: other, token: null }), 'stored secret is never used'],
    [() => editBell(owner, 'grok', { rings_per_day: 'many' }), 'rings_per_day must be a whole number'],
    [() => removeBell(owner, 'grok', describeBells(owner)[1].version), 'changed meanwhile'],
  ];
  for (const [attempt, reason] of attempts) await expect(attempt()).rejects.toThrow(reason);
  expect((await relay.home.run(['settings', 'set', 'gate.exceptions', 'x'])).code).toBe(2);
  expect(filesOf(relay)).toEqual(before);
});

test('a broken file is not overwritten, and a read-only one gives the command', async () => {
  const relay = await startRelay();
  const add = () => addBell(relay.owner, 'grok', 'ntfy', { url: 'http://127.0.0.1:1/topic' });
  relay.home.configure('gaet: {}\n');
  await expect(add()).rejects.toThrow(/a mistake to correct first.*gaet/);
  relay.home.configure('# Mine.\n');
  chmodSync(relay.home.settingsFile, 0o400);
  await expect(add()).rejects.toThrow(/run: waxbell bell add grok --kind ntfy --url URL$/);
  expect([filesOf(relay), await relay.alerts('settings.changed')]).toEqual([['# Mine.\n', false], []]);
});

test('changes made at once are all kept', async () => {
  const relay = await startRelay();
  const add = (name) => addBell(relay.owner, name, 'ntfy', { url: `http://127.0.0.1:1/${name}` });
  await Promise.all(['grok', 'muse', 'operator'].map(add));
  expect(describeBells(relay.owner)).toHaveLength(3);
});

test('a channel hears of its own addition, and is told before it is redirected or removed', async () => {
  const [first, second] = [await startNtfy(), await startNtfy()];
  const { home } = await startRelay({ agents: {} });
  const texts = ({ messages }) => messages.map(({ text }) => text).join('\n');
  await home.json(['alert', 'add', '--kind', 'ntfy', '--url', first.url]);
  await expect.poll(() => texts(first)).toContain('ntfy#1 was added');

  await home.json(['alert', 'edit', 'ntfy', '--url', second.url]);
  expect(texts(first)).toContain('ntfy#1 is being changed');
  const removed = await home.json(['alert', 'remove', 'ntfy#1']);
  expect(removed.notice).toEqual({ channel: 'ntfy#1', delivered: true });
  expect(texts(second)).toContain('ntfy#1 is being removed');
  expect(home.read('.env')).toBe('');
});

test('a dead channel can be removed, and the command says that it was not told', async () => {
  const dead = await startTarget(500);
  const { home } = await startRelay({ settings: { alerts: { kind: 'slack', url: dead.url } }, agents: {} });
  const { code, stderr } = await home.run(['alert', 'remove', 'slack']);
  expect([code, stderr]).toEqual([0, expect.stringContaining('slack#1 could not be told: HTTP 500')]);
});

test('settings set changes the running relay, also where .env had the last word', async () => {
  const relay = await startRelay({ agents: {} });
  const { home } = relay;
  home.write('.env', 'WAXBELL_PUBLIC_URL=https://old.example\n');
  await home.json(['settings', 'set', 'public_url', 'https://me:pass@Mail.example/mcp']);
  await home.json(['settings', 'set', 'language', 'TH']);
  await home.json(['settings', 'set', 'audit.timezone', 'Asia/Bangkok']);
  await relay.advance(SECOND);
  expect(home.read('data/url')).toBe('https://mail.example');
  expect((await home.json(['settings', 'list'])).settings.map(({ value }) => value)).toEqual([
    'https://mail.example',
    undefined,
    'th',
    'Asia/Bangkok',
  ]);
  const [{ text }] = await relay.alerts('settings.changed');
  expect(text).toContain("run: waxbell settings set public_url 'https://old.example'");

  expect(await home.json(['settings', 'unset', 'audit.timezone'])).toMatchObject({ changed: true });
  expect(await home.json(['settings', 'unset', 'console_url'])).toMatchObject({ changed: false });
  expect((await home.run(['settings', 'set', 'audit.timezone', 'Bangkok'])).stderr).toContain('Asia/Bangkok');
  const fixed = await home.run(['settings', 'set', 'language', 'en'], { env: { WAXBELL_LANGUAGE: 'th' } });
  expect(fixed.stderr).toContain('set by the environment variable WAXBELL_LANGUAGE');
});

test("a removed agent gets no new bell, and the doctor's advice clears away the one that it had", async () => {
  const { relay, target } = await relayWithBell();
  const { home, owner } = relay;
  await home.json(['bell', 'pause', 'grok']);
  await home.json(['agent', 'remove', 'grok']);
  await expect(addBell(owner, 'grok', 'ntfy', { url: `${target.url}/new` })).rejects.toThrow('no agent');
  expect((await home.run(['doctor'])).stdout).toContain('waxbell bell remove grok/1');

  await removeBell(owner, 'grok/1');
  await relay.advance(SECOND);
  await expect.poll(async () => (await listBells(owner)).bells).toEqual([]);
});
