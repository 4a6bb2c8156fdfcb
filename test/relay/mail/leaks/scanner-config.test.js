import { expect, onTestFinished, test, vi } from 'vitest';
import { HOUR, MINUTE } from '../../../../src/platform/clock.ts';
import { homeAt } from '../../../../src/platform/config/home.ts';
import { createHomeScanner } from '../../../../src/relay/mail/leaks/scanner-config.ts';
import { screenFields } from '../../../../src/relay/mail/leaks/screen.ts';
import { Scanner } from '../../../../src/scan/scanner.ts';
import { temporaryFolder } from '../../../support/home.js';
import { refusalOf, startRelay } from '../../../support/relay.js';
import { fakeGithubToken, randomWord } from '../../../support/secrets.js';
import { load, openSettings, ref } from '../../../support/settings.js';

const refuse = (relay, agent, body = 'On 10.0.0.5') =>
  refusalOf(relay.as(agent).sendLetter({ to: 'operator', body }));

test("the owner's patterns, values, exceptions and ignored kinds reach the gate", async () => {
  const gate = {
    patterns: { name: 'Customer', pattern: 'CUST-\\d{6}' },
    exceptions: ['10.4.0.0/16'],
    ignored_kinds: ['address/internal-host'],
  };
  const relay = await startRelay({ settings: { gate, secret_values: ['blue heron'] } });
  const body = 'CUST-004211, blue heron, 10.4.0.9, 10.5.0.9, nas.lan';
  const { id } = await relay.as('muse').sendLetter({ to: 'grok', body, redact: true });
  expect((await relay.as('grok').readLetter({ id })).body).toBe(
    '[redacted: secret/customer], [redacted: secret/exact-value], 10.4.0.9, [redacted: address/ipv4], nas.lan',
  );
});

test('what is in keys/ stays in', async () => {
  const relay = await startRelay();
  for (const [file, kind] of [
    ['credential-secret', 'secret/exact-value'],
    ['subscription-key', 'secret/exact-value'],
    ['signing-key.pem', 'secret/private-key'],
  ])
    expect((await refuse(relay, 'muse', relay.home.read(`keys/${file}`))).findings).toMatchObject([{ kind }]);
});

test('the secrets of other settings are known by heart, but for common words and what is not set here', async () => {
  const [token, password, topic] = [1, 2, 3].map(() => randomWord(24));
  const settings = openSettings(
    `alerts:
  - { kind: ntfy, url: "https://ntfy.example.com/${topic}", token: ${ref('NTFY')} }
  - { kind: smtp, url: "smtp://ann:sunflower@mail.example.com", to: ann@example.com }
doorbells:
  grok: { kind: webhook, url: "https://hooks.example.com", token: ${ref('ONLY_FOR_THE_DOORBELL')} }`,
    { env: { NTFY: token, WAXBELL_DATABASE_URL: `postgres://app:${password}%21@db.example.com/mail` } },
  );
  const scanner = createHomeScanner({ home: homeAt(temporaryFolder()), settings });
  const { text } = await scanner.redact(
    `${token} ${password}! ntfy.example.com/${topic} sunflower hooks.example.com/`,
  );
  const markers = ['', ' #2', ' #3'].map((number) => `[redacted: secret/exact-value${number}]`);
  expect(text).toBe(`${markers.join(' ')} sunflower hooks.example.com/`);
});

test("a listed value that is not set stops serve, and not the owner's commands", async () => {
  const relay = await startRelay();
  await expect(relay.restart({ secret_values: [ref('ABSENT')] })).rejects.toThrow('needs ABSENT');
  await relay.addAgent('claude');
});

test.each([
  ['gate:\n  patterns:\n    - { name: a, pattern: "x(?=y)" }', /:3.*pattern cannot look ahead/],
  ['gate:\n  patterns: [{ name: "a b", pattern: x }]', /name must be up to 40/],
  ['gate:\n  exceptions: [10.0.0.0/33]', /must be a value, a name/],
  ['gate:\n  exceptions: [192.168.1.*]', /must be a value, a name/],
  ['gate:\n  ignored_kinds: [address/ip4]', /is not a kind/],
  ['gate:\n  ignored_kinds: [secret/waxbell]', /cannot be ignored/],
  ['secret_values: [short]', /at least 8 characters/],
])('%j stops the start', (yaml, reason) => {
  expect(() => load(yaml)).toThrow(reason);
});

test('five refusals of one agent within an hour raise one alert, with kinds and counts', async () => {
  const relay = await startRelay();
  const token = fakeGithubToken();
  await refuse(relay, 'muse');
  await relay.advance(HOUR);
  for (const agent of ['muse', 'muse', 'grok', 'muse', 'muse']) await refuse(relay, agent);
  await relay.advance(59 * MINUTE);
  expect(await relay.alerts('leak.repeated')).toEqual([]);

  await relay.restart();
  for (let count = 0; count < 3; count++) await refuse(relay, 'muse', `${token} 10.0.0.5 10.0.0.6`);
  expect(await relay.alerts('leak.repeated')).toEqual([
    {
      type: 'leak.repeated',
      text: expect.stringContaining('waxbell log --agent muse'),
      agent: 'muse',
      refusals: 5,
      kinds: { 'address/ipv4': 5, 'secret/github': 1 },
    },
  ]);
  expect(await relay.everythingKept()).not.toContain(token);
});

test('refusals that arrive together are each counted', async () => {
  const relay = await startRelay();
  await Promise.all(Array.from({ length: 5 }, () => refuse(relay, 'muse')));
  await expect.poll(() => relay.alerts('leak.repeated')).toHaveLength(1);
});

test('any named fields can be screened, and scrubbed even where the owner would have a letter refused', async () => {
  const { owner } = await startRelay({ settings: { gate: { on_leak: 'refuse' } } });
  const fields = { title: 'Backup', output: 'No route to 10.0.0.5' };
  expect((await refusalOf(screenFields(owner, fields, { redact: true }))).findings).toEqual([
    { kind: 'address/ipv4', field: 'output', line: 1, column: 13 },
  ]);
  expect(await screenFields(owner, fields, { redact: 'always' })).toEqual({
    title: 'Backup',
    output: 'No route to [redacted: address/ipv4]',
    redactions: [{ kind: 'address/ipv4', field: 'output' }],
  });
});

test.each([false, true])('a scanner that fails lets nothing through, with redact %s', async (redact) => {
  const relay = await startRelay();
  const scan = vi
    .spyOn(Scanner.prototype, redact ? 'redactAll' : 'scan')
    .mockRejectedValue(new Error('broken'));
  onTestFinished(() => scan.mockRestore());
  const refusal = await refusalOf(relay.as('muse').sendLetter({ to: 'grok', body: 'Hello', redact }));
  expect(refusal.code).toBe('unavailable');
  expect(await relay.rows('letters')).toEqual([]);
});
