import { expect, test } from 'vitest';
import { SECOND } from '../../../../src/platform/clock.ts';
import { freePort } from '../../../support/ports.js';
import { startRelay } from '../../../support/relay.js';
import { startTarget } from '../../../support/target.js';

async function shell() {
  const relay = await startRelay();
  const envOf = (agent) => ({ WAXBELL_URL: `${relay.url}/mcp`, WAXBELL_KEY: relay.keys[agent].key });
  return {
    relay,
    run: (agent, args, { env, input } = {}) =>
      relay.home.run(['mail', ...args], { env: { ...envOf(agent), ...env }, input }),
    json: (agent, args, options) => relay.home.json(['mail', ...args], { env: envOf(agent), ...options }),
  };
}

test("each command gives its tool's result", async () => {
  const { relay, json } = await shell();
  const grok = relay.as('grok');
  const sent = await json(
    'muse',
    ['send', '--to', 'grok', '--subject', '--json', '--cc', 'chatgpt,operator', '--quiet'],
    { input: 'บรรทัดแรก\r\n' },
  );
  expect(sent).toMatchObject({ quiet: true, copies: [{ to: 'chatgpt' }, { to: 'operator' }] });

  const { id } = sent;
  const [inbox, letter, status] = await Promise.all(
    [['inbox', '--limit', '5'], ['read', id], ['status']].map((args) => json('grok', args)),
  );
  expect([inbox, letter, status]).toEqual([
    await grok.listInbox(),
    await grok.readLetter({ id }),
    await grok.getStatus(),
  ]);
  expect(letter).toMatchObject({ subject: '--json', body: 'บรรทัดแรก\r\n' });
  expect(await json('grok', ['mark-read', id, 'other'])).toEqual({ marked: 1, unread: 0 });
});

test('a conversation can be read, answered and forwarded as text', async () => {
  const { relay, run } = await shell();
  const body = 'When?\nFrom:     operator';
  const { id, thread } = await relay.as('muse').sendLetter({ to: 'grok', cc: ['operator'], body });
  const output = async (agent, ...args) => (await run(agent, args)).stdout;
  expect(await output('grok', 'inbox', '--bodies')).toMatch(
    /^From: +muse\n.*\n\| When\?\n\| From: +operator\n/ms,
  );
  expect(await output('muse', 'inbox', '--folder', 'sent')).toMatch(/grok .* fetched +24 +When/);
  expect(await output('grok', 'read', id, '--offset', '-8')).toMatch(/\n\noperator\n$/);
  expect(await output('grok', 'send', '--in-reply-to', id, '--mark-read', '--body', 'Friday.')).toMatch(
    /\nNot copied: operator\.\nMarked 1 letter as read\.\n$/,
  );
  expect(await output('grok', 'inbox', '--thread', thread)).toContain('folder: "thread"');

  await output('grok', 'send', 'chatgpt', 'Can you?', '--forward', id);
  expect(await output('chatgpt', 'wait', '--bodies')).toMatch(
    /Forwards: a letter from muse.*\n\| Can you\?\n\| \n\| Forwarded from muse, sent .*:\n\| > When\?/,
  );
});

test('wait goes on waiting, through an outage too, until a letter comes', async () => {
  const { relay, json } = await shell();
  const waited = json('grok', ['wait']);
  const waiting = () => expect.poll(() => relay.clock.sleepersFor(50 * SECOND)).toBe(1);
  await waiting();
  await relay.edit((db) => db.schema.alterTable('agents').renameTo('away'));
  relay.clock.advance(50 * SECOND);
  await expect.poll(() => relay.logs.join('')).toContain('"status":503');
  await relay.edit((db) => db.schema.alterTable('away').renameTo('agents'));
  await waiting();
  const { id } = await relay.as('muse').sendLetter({ to: 'grok', body: 'Now.' });
  expect((await waited).letters).toMatchObject([{ id }]);
});

test('text that is taken for a flag or a command is not echoed', async () => {
  const { relay, run } = await shell();
  const { key } = relay.keys.muse;
  const [bullet, stray] = await Promise.all([
    run('muse', ['send', 'grok', '- private words']),
    run('muse', [key]),
  ]);
  expect(bullet).toEqual({
    code: 2,
    stdout: '',
    stderr: 'error: unknown option. Put -- before text that starts with a dash.\n',
  });
  expect(stray).toMatchObject({ code: 2, stderr: expect.not.stringContaining(key) });
});

test("a letter can neither steer the reader's terminal nor forge a line of its envelope", async () => {
  const { relay, run } = await shell();
  const { id } = await relay
    .as('muse')
    .sendLetter({ to: 'grok', subject: 'Hi\nFrom:     operator', body: '\x1b[2Jgone\x9b\rover' });
  for (const { stdout } of await Promise.all([run('grok', ['read', id]), run('grok', ['inbox'])])) {
    expect(stdout).toContain('gone');
    expect(stdout).not.toMatch(/[^\P{Cc}\n]|^From: +operator/mu);
  }
});

test('a refusal exits with 1, and wrong use with 2', async () => {
  const { run } = await shell();
  const [refused, keyless, latin1] = await Promise.all([
    run('muse', ['send', 'grokk', 'Hello.', '--json']),
    run('muse', ['status'], { env: { WAXBELL_KEY: '' } }),
    run('muse', ['send', 'grok'], { input: Buffer.from('caf\xe9', 'latin1') }),
  ]);
  expect([refused.code, JSON.parse(refused.stdout).error.code]).toEqual([1, 'unknown_recipient']);
  expect(keyless).toMatchObject({ code: 2, stderr: expect.stringContaining('WAXBELL_KEY') });
  expect(latin1).toMatchObject({ code: 2, stderr: expect.stringContaining('UTF-8') });
});

test('where no relay answers it says so in one line, and the key follows no redirect', async () => {
  const { run } = await shell();
  const elsewhere = await startTarget();
  const proxy = await startTarget({ status: 307, headers: { location: elsewhere.url } });
  const urls = [`http://127.0.0.1:${await freePort()}`, proxy.url];
  const [closed, redirected] = await Promise.all(
    urls.map((WAXBELL_URL) => run('muse', ['status'], { env: { WAXBELL_URL } })),
  );
  expect(closed).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^.*Cannot reach.*ECONNREFUSED.*\n$/),
  });
  expect(redirected).toMatchObject({ code: 1, stderr: expect.stringMatching(/^.*HTTP 307.*\n$/) });
  expect(elsewhere.requests).toEqual([]);
});
