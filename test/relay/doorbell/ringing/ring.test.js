import { Webhook } from 'standardwebhooks';
import { describe, expect, test } from 'vitest';
import { SECOND } from '../../../../src/platform/clock.ts';
import { relayWithBell, relayWithBells, SENTENCE } from '../../../support/bells.js';
import { randomWord } from '../../../support/secrets.js';
import { isAlive, WHO_AM_I } from '../../../support/shell.js';
import { newWebhookSecret, startTarget } from '../../../support/target.js';

describe('a webhook ring', () => {
  test('is the same for one letter as for many from others, but for its id and signature', async () => {
    const [secret, token] = [newWebhookSecret(), randomWord(24)];
    const { relay, target, send } = await relayWithBell({ bell: { secret, token }, now: Date.now() });
    await send({ subject: 'Plans' });
    for (const body of ['one', 'two']) await relay.as('chatgpt').sendLetter({ to: 'grok', body });
    await relay.advance(60 * SECOND);

    const body = `{"type":"mail.waiting","text":"${SENTENCE}"}`;
    const headers = {
      authorization: `Bearer ${token}`,
      connection: 'close',
      'content-length': String(body.length),
      'content-type': 'application/json',
      host: new URL(target.url).host,
      'user-agent': expect.stringMatching(/^waxbell\/[\d.]+$/),
      'webhook-id': expect.stringMatching(/^msg_\w{20}$/),
      'webhook-signature': expect.any(String),
      'webhook-timestamp': expect.stringMatching(/^\d{10}$/),
    };
    expect(target.requests).toEqual(Array(2).fill({ method: 'POST', url: '/hook', headers, body }));
    for (const ring of target.requests)
      expect(new Webhook(secret).verify(body, ring.headers)).toEqual(JSON.parse(body));
  });

  test("carries the owner's own sentence as it is written", async () => {
    const text = 'มีจดหมายจาก {from}: {{subject}} "$count"';
    const { target, send } = await relayWithBell({ bell: { text } });
    await send();
    expect(target.bodies()).toEqual([{ type: 'mail.waiting', text }]);
  });

  test("that fails leaves neither the bell's credentials nor the target's words behind", async () => {
    const [path, token, said, secret] = [randomWord(24), randomWord(24), randomWord(24), newWebhookSecret()];
    const target = await startTarget({ status: 401, body: said });
    const { relay, send } = await relayWithBells({
      grok: { kind: 'webhook', url: `${target.url}/${path}`, token, secret },
    });
    await send();
    relay.home.configure({});
    const kept = await relay.everythingKept();
    expect(kept).toContain('HTTP 401');
    for (const word of [path, token, said, secret]) expect(kept).not.toContain(word);
  });
});

describe('a command ring', () => {
  const script = (source, ...args) => ['sh', '-c', source, 'sh', ...args];
  const withCommand = (command, bell) => relayWithBells({ grok: { kind: 'command', command, ...bell } });

  test('gets the sentence on its input, its arguments untouched by a shell, and only its own variables', async () => {
    const report = `const fs = require('node:fs');
      const seen = { args: process.argv.slice(1), env: process.env, input: fs.readFileSync(0, 'utf8') };
      fs.writeFileSync('seen.json', JSON.stringify(seen));`;
    const args = ['two words', '$HOME', '; touch other', '*', '', 'ไทย'];
    const { relay, send } = await relayWithBells({});
    Object.assign(relay.deps.env, {
      GROK_KEY: 'for grok',
      OTHER_TOKEN: 'for another',
      LANG: 'th_TH.UTF-8',
    });
    const command = [process.execPath, '-e', report, ...args];
    await relay.restart({
      doorbells: {
        grok: { kind: 'command', command, env: { WAXBELL_KEY: `\${GROK_KEY}` } },
        chatgpt: { kind: 'command', command: ['true'], env: { TOKEN: `\${OTHER_TOKEN}` } },
      },
    });
    await send();
    const { env, ...seen } = JSON.parse(relay.home.read('seen.json'));
    expect(seen).toEqual({ args, input: `${SENTENCE}\n` });
    // macOS adds a variable of its own to every process.
    const given = Object.entries(env).filter(([name]) => !name.startsWith('__CF_'));
    expect(Object.fromEntries(given)).toEqual({
      PATH: process.env.PATH,
      LANG: 'th_TH.UTF-8',
      WAXBELL_KEY: 'for grok',
    });
  });

  test('is retried until it exits with 0', async () => {
    const { relay, send, listed } = await withCommand(script('test -e ran || { touch ran; exit 3; }'));
    await send();
    expect(await listed()).toMatchObject({
      state: 'retrying',
      last_error: 'the command ended with exit code 3',
    });
    await relay.advance(6 * SECOND);
    expect(await listed()).toMatchObject({ state: 'ready', last_ring_at: expect.any(String) });
  });

  test('may write as much as it likes', async () => {
    const { send, listed } = await withCommand(
      script('head -c 1000000 /dev/zero; head -c 1000000 /dev/zero >&2'),
    );
    await send();
    expect(await listed()).toMatchObject({ state: 'ready', last_ring_at: expect.any(String) });
  });

  test('is ended at its timeout, and retried', async () => {
    const { relay, send, listed } = await withCommand(script(`${WHO_AM_I} > pid; exec sleep 600`), {
      timeout_seconds: 1,
    });
    await send();
    expect(await listed()).toMatchObject({
      state: 'retrying',
      last_error: 'the command did not finish in time',
    });
    expect(isAlive(relay.home.read('pid').trim())).toBe(false);
  });

  test.each([
    ['./absent', 'ENOENT'],
    ['./notes.txt', 'EACCES'],
  ])('pauses the bell and tells the owner when %s cannot be run', async (program, code) => {
    const { relay, send } = await withCommand([program]);
    relay.home.write('notes.txt', 'Not a program.');
    await send();
    expect(await relay.alerts('bell.paused')).toMatchObject([
      { reason: `the command could not be started: ${code}` },
    ]);
  });
});
