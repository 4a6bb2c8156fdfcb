import { randomBytes } from 'node:crypto';
import { renameSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { DAY, MINUTE, SECOND } from '../../../src/platform/clock.ts';
import { raiseAlertInOwnTransaction } from '../../../src/relay/alerts/raise.ts';
import { listBells } from '../../../src/relay/doorbell/manage.ts';
import { listSettingsProblems } from '../../../src/relay/settings/problems.ts';
import { alertSaying } from '../../support/alerts.js';
import { heldAnswer, relayWithBell, relayWithBells } from '../../support/bells.js';
import { codesOf, doctorReport } from '../../support/doctor.js';
import { refusalOf, startRelay } from '../../support/relay.js';
import { ref } from '../../support/settings.js';
import { startTarget } from '../../support/target.js';

const hook = ({ url }) => ({ kind: 'webhook', url });
const problemCodes = async (relay) => (await listSettingsProblems(relay.owner)).map(({ code }) => code);

test('a bell that is added rings, one that is redirected follows, and one that is removed is silent', async () => {
  const [first, second] = [await startTarget(), await startTarget()];
  const { relay, send, markRead, wake } = await relayWithBells({});
  relay.home.write('.env', `BELL=${first.url}\n`);
  await relay.reconfigure({ doorbells: { grok: hook({ url: ref('BELL') }) } });
  expect(await wake()).toBe('automatic');
  await markRead(await send());
  relay.home.write('.env', `BELL=${second.url}\n`);
  await relay.reconfigure();
  await markRead(await send());
  await relay.reconfigure({});
  await send();
  expect([first.requests.length, second.requests.length, await wake()]).toEqual([1, 1, 'none']);
});

test('a ring and a long poll in flight outlast a change, even one that renumbers the bell', async () => {
  const answer = heldAnswer();
  const [quick, slow] = [await startTarget(), await startTarget(answer)];
  const { relay, post } = await relayWithBells({ grok: [hook(quick), hook(slow)] });
  const waiting = relay.as('chatgpt').listInbox({ wait_seconds: 50 });
  await post();
  await slow.request(1);

  // `settle` would wait for the ring, so the clock is moved until both processes have reloaded.
  relay.home.configure({ doorbells: { grok: [hook(slow)] }, gate: { requests_per_minute: 500 } });
  const reloads = () => relay.logs.filter((line) => line.includes('the settings were reloaded')).length;
  await expect.poll(() => relay.clock.advance(SECOND / 2) ?? reloads(), { interval: 1 }).toBe(2);
  answer.give(200);
  await relay.reconfigure();
  expect(slow.requests).toHaveLength(1);
  expect((await listBells(relay.owner)).bells).toMatchObject([
    { id: 'grok/1', state: 'ready', last_ring_at: expect.any(String) },
  ]);
  await post({ to: 'chatgpt' });
  expect((await waiting).letters).toHaveLength(1);
});

test('the scanner, the limits, the URLs, the origins and the alert channels all follow', async () => {
  const relay = await startRelay();
  const channel = await startTarget();
  const secret = `plain ${randomBytes(4).toString('hex')} words`;
  const send = (body) => relay.as('muse').sendLetter({ to: 'grok', body });
  const large = `${'word '.repeat(3000)}${secret}`;
  const status = () => fetch(`${relay.url}/v1/status`, { headers: { origin: 'https://app.example' } });
  await send(large);
  expect((await status()).status).toBe(403);

  relay.home.write('.env', `VALUE='${secret}'\n`);
  await relay.reconfigure({
    secret_values: ref('VALUE'),
    public_url: 'https://mail.example',
    allowed_origins: 'https://app.example',
    gate: { requests_per_minute: 2 },
    alerts: hook(channel),
  });
  for (const body of [secret, large]) expect((await refusalOf(send(body))).code).toBe('leak_detected');
  expect((await refusalOf(send('Hello'))).code).toBe('rate_limited');
  expect((await status()).status).toBe(401);
  const metadata = await fetch(`${relay.url}/.well-known/oauth-authorization-server`);
  expect((await metadata.json()).issuer).toBe('https://mail.example');
  expect(relay.home.read('data/url')).toBe('https://mail.example');
  await raiseAlertInOwnTransaction(relay.owner, alertSaying('one'));
  await relay.settle();
  expect(channel.bodies().at(-1).text).toBe('one');
});

test("a chore that was made from a setting follows it, as does the log's level", async () => {
  const relay = await startRelay({ agents: {} });
  await relay.stopServe();
  relay.deps.env.WAXBELL_LOG_LEVEL = '';
  await relay.startServe();
  await relay.reconfigure({ audit: { schedule: '* * * * *', report: 'always' }, log_level: 'silent' });
  relay.logs.length = 0;
  await relay.advance(MINUTE);
  expect(await relay.alerts('audit.clean')).not.toEqual([]);
  expect(relay.logs).toEqual([]);
});

test('a broken edit keeps the last good settings, and is reported once, until it is mended', async () => {
  const { relay, target, send } = await relayWithBell();
  const good = relay.home.read('config/waxbell.yaml');
  relay.home.configure(`${good}gaet: {}\n`);
  await relay.advance(SECOND);
  await send();
  expect(target.requests).toHaveLength(1);
  const [{ detail }, ...others] = await listSettingsProblems(relay.owner);
  expect([detail.en, others]).toEqual([
    expect.stringMatching(/waxbell.yaml:\d+: gaet is not a known key/),
    [],
  ]);
  expect(codesOf(await doctorReport(relay), 'settings')).toEqual(['settings_invalid']);
  const listed = await relay.home.run(['bell', 'list']);
  expect(listed.stdout).toMatch(/grok\/1 +webhook +ready/);
  expect(listed.stderr).toContain('keeps the last good ones');
  expect((await relay.home.run(['bell', 'test', 'grok'])).code).toBe(2);

  for (const pause of [5 * SECOND, DAY]) await relay.advance(pause);
  expect(await relay.alerts('settings.invalid')).toMatchObject([{ reason: expect.stringContaining('gaet') }]);
  await relay.reconfigure(good);
  expect(await problemCodes(relay)).toEqual([]);
});

test('saving by rename, a half-written file and one file after the other cause no alarm and lose no bell', async () => {
  const { relay, target, wake } = await relayWithBell();
  const { home } = relay;
  const next = stringify({ log_level: 'debug', doorbells: { grok: hook({ url: ref('BELL') }) } });
  const steps = [
    [() => rmSync(home.settingsFile), 3 * SECOND],
    [() => home.configure(''), SECOND / 2],
    [() => home.configure(next.slice(0, next.indexOf('doorbells'))), SECOND / 2],
    [() => renameSync(home.write('config/new', next), home.settingsFile), SECOND],
    [() => {}, 40 * SECOND],
    [() => home.write('.env', `BELL=${target.url}\n`), SECOND],
    [() => {}, 5 * MINUTE],
  ];
  for (const [step, pause] of steps) {
    step();
    await relay.advance(pause);
    expect(await wake()).toBe('automatic');
  }
  expect([await relay.alerts('settings.invalid'), await problemCodes(relay)]).toEqual([[], []]);
});

test('a bell and a channel that the running processes could not take up are called healthy by nothing', async () => {
  const [target, channel] = [await startTarget(), await startTarget()];
  const { relay } = await relayWithBells({});
  relay.home.configure({
    doorbells: { grok: hook({ url: ref('BELL') }) },
    alerts: hook({ url: ref('CHANNEL') }),
  });
  await relay.advance(SECOND);

  // Only the owner's shell has the variables.
  const env = { BELL: target.url, CHANNEL: channel.url };
  const json = (args, code) => relay.home.json(args, { env, code });
  expect((await json(['bell', 'list'], 0)).bells).toMatchObject([{ id: 'grok/1', state: 'not_loaded' }]);
  expect((await json(['bell', 'test', 'grok'], 1)).bells).toMatchObject([{ accepted: false }]);
  expect((await json(['alert', 'test'], 1)).deliveries).toMatchObject([{ delivered: false }]);
  const report = await json(['doctor'], 1);
  expect(['reload', 'bells', 'alerts'].map((check) => codesOf(report, check))).toEqual([
    ['settings_not_loaded', 'settings_not_loaded'],
    ['bell_not_loaded'],
    ['alerts_not_loaded'],
  ]);
  expect([target.requests, channel.bodies().filter(({ type }) => type === 'alert.test')]).toEqual([[], []]);
  await relay.advance(MINUTE);
  expect(await relay.alerts('settings.invalid')).toHaveLength(2);
});

test('what needs a restart says so, and the rest of the edit is in force', async () => {
  const relay = await startRelay();
  await relay.reconfigure({ console_host: 'localhost', gate: { sends_per_hour: 0 } });
  await relay.advance(2 * SECOND);
  expect((await refusalOf(relay.as('muse').sendLetter({ to: 'grok', body: 'Hi' }))).code).toBe(
    'quota_exceeded',
  );
  expect(await relay.alerts('settings.restart_needed')).toMatchObject([{ settings: ['console_host'] }]);
  expect(codesOf(await doctorReport(relay), 'reload')).toEqual(['restart_needed']);
  await relay.restart();
  await relay.settle();
  expect(await problemCodes(relay)).toEqual([]);
});
