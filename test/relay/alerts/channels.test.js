import { Webhook } from 'standardwebhooks';
import { expect, test } from 'vitest';
import { iso } from '../../../src/platform/clock.ts';
import { listAlerts } from '../../../src/relay/alerts/manage.ts';
import { raiseAlertInOwnTransaction } from '../../../src/relay/alerts/raise.ts';
import { alertSaying } from '../../support/alerts.js';
import { startDiscord, startNtfy, startSlack, startSmtp } from '../../support/channels.js';
import { startRelay } from '../../support/relay.js';
import { randomWord } from '../../support/secrets.js';
import { newWebhookSecret, startTarget } from '../../support/target.js';

test('one alert reaches a channel of every kind', async () => {
  const [hook, discord, slack, ntfy, smtp] = await Promise.all(
    [startTarget, startDiscord, startSlack, startNtfy, startSmtp].map((start) => start()),
  );
  const secret = newWebhookSecret();
  const alerts = [
    { kind: 'webhook', url: hook.url, secret },
    { kind: 'discord', url: discord.url },
    { kind: 'slack', url: slack.url },
    { kind: 'ntfy', url: ntfy.url },
    { kind: 'smtp', url: smtp.url, to: 'me@example.com' },
  ];
  const relay = await startRelay({ settings: { alerts }, agents: {} });
  const stored = 'กุญแจใหม่ของ grok\nIf this was not you, run: waxbell agent disable grok';
  const text = `${stored} --home '${relay.home.root}'`;
  await raiseAlertInOwnTransaction(
    relay.owner,
    alertSaying(stored, { type: 'access.changed', data: { agent: 'grok' } }),
  );
  await relay.settle();

  const [{ body, headers }] = hook.requests;
  expect(new Webhook(secret).verify(body, headers)).toEqual({
    type: 'access.changed',
    title: 'Access changed',
    text,
    agent: 'grok',
    id: headers['webhook-id'],
    raised_at: iso(relay.clock.now()),
  });
  const title = 'waxbell: Access changed';
  expect(discord.messages).toMatchObject([{ text: expect.stringContaining(`${title}\n${text}`) }]);
  expect(slack.messages).toMatchObject([{ text: `${title}\n${text}` }]);
  expect(ntfy.messages).toEqual([{ title, text }]);
  expect(smtp.messages).toMatchObject([{ subject: title, text }]);
});

test("no agent's key and no channel's credential is in an alert, a log, the list or the store", async () => {
  const [path, token, password, said] = Array.from({ length: 4 }, () => randomWord(24));
  const secret = newWebhookSecret();
  const [well, refusing] = [await startTarget(), await startTarget({ status: 403, body: said })];
  const smtp = await startSmtp({ user: 'me', password: 'another' });
  const url = `${refusing.url}/${path}`;
  const alerts = [
    { kind: 'webhook', url: well.url },
    { kind: 'webhook', url, token, secret },
    ...['discord', 'slack', 'ntfy'].map((kind) => ({ kind, url })),
    { kind: 'smtp', url: `smtp://me:${password}@${smtp.host}`, to: 'me@example.com' },
  ];
  const relay = await startRelay({ settings: { alerts }, agents: { muse: {} } });
  await relay.settle();

  const listed = await listAlerts(relay.owner, 5);
  expect(listed[0].deliveries.map(({ channel, error }) => [channel, error])).toEqual([
    ['discord#1', 'HTTP 403'],
    ['ntfy#1', 'HTTP 403'],
    ['slack#1', 'HTTP 403'],
    ['smtp#1', 'SMTP 535'],
    ['webhook#1', undefined],
    ['webhook#2', 'HTTP 403'],
  ]);
  expect(well.bodies()).toMatchObject([{ type: 'access.changed', agent: 'muse' }]);
  relay.home.configure({});
  const all = JSON.stringify([listed, well.requests, await relay.everythingKept()]);
  for (const word of [path, token, password, said, secret, relay.keys.muse.key])
    expect(all).not.toContain(word);
});
