import { expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../../src/platform/clock.ts';
import { listAlerts } from '../../../src/relay/alerts/manage.ts';
import { raiseAlert } from '../../../src/relay/alerts/raise.ts';
import { editChannel, removeChannel } from '../../../src/relay/settings/channels.ts';
import { alertSaying } from '../../support/alerts.js';
import { startDiscord, startNtfy, startSlack, startSmtp } from '../../support/channels.js';
import { startRelay } from '../../support/relay.js';
import { startTarget } from '../../support/target.js';

const change = (number) =>
  alertSaying(
    `agent-${number} has a new key, and this line is about as long as a real one.\nIf this was not you, run: waxbell key revoke ${number}`,
    { type: 'access.changed' },
  );
const changes = (count) => Array.from({ length: count }, (_, index) => change(index));

async function relayWith(services, settings) {
  const alerts = Object.entries(services).map(([kind, { url }]) => ({
    kind,
    url,
    ...(kind === 'smtp' && { to: 'me@example.com' }),
  }));
  const relay = await startRelay({ settings: { alerts, ...settings }, agents: {} });
  await relay.settle();
  async function raise(...all) {
    await relay.owner.store.write(async (tx) => {
      for (const alert of all) await raiseAlert(tx, relay.clock.now(), alert);
    });
    await relay.settle();
  }
  return { relay, raise };
}

test("a push is in the owner's language and links to its page, and the list has both languages", async () => {
  const [ntfy, discord, slack, smtp, webhook] = await Promise.all(
    [startNtfy, startDiscord, startSlack, startSmtp, startTarget].map((start) => start()),
  );
  const settings = { language: 'th', console_url: 'https://console.example' };
  const { relay, raise } = await relayWith({ ntfy, discord, slack, smtp, webhook }, settings);
  const title = { en: 'A bell is paused', th: 'กระดิ่งหยุดทำงาน' };
  const text = { en: 'Run: waxbell bell list', th: 'ใช้คำสั่ง: waxbell bell list' };
  await raise({ type: 'bell.paused', title, text, page: '/access/bells' });

  const link = 'https://console.example/access/bells';
  const shown = `${text.th} --home '${relay.home.root}'`;
  expect(ntfy.messages).toEqual([{ title: `waxbell: ${title.th}`, text: shown, click: link }]);
  expect(discord.messages[0].text).toBe(`\`\`\`\nwaxbell: ${title.th}\n${shown}\n\`\`\`\n<${link}>`);
  expect(slack.messages[0].text).toBe(`waxbell: ${title.th}\n${shown}\n${link}`);
  expect(smtp.messages[0].text).toBe(`${shown}\n\n${link}`);
  expect(webhook.bodies()).toMatchObject([{ type: 'bell.paused', title: title.th, text: shown, link }]);
  for (const language of ['en', 'th'])
    expect(await listAlerts(relay.owner, 1, language)).toMatchObject([
      { title: title[language], text: text[language] },
    ]);
});

test('a page in an edited row cannot lead away from the console', async () => {
  const ntfy = await startNtfy();
  const { raise } = await relayWith({ ntfy }, { console_url: 'https://console.example' });
  await raise(alertSaying('one', { page: '.elsewhere.example/' }));
  expect(ntfy.messages[0].click).toBe('https://console.example/access/alerts');
});

test('a burst is one push after its first, an urgent alert overtakes it, and a webhook gets each alert', async () => {
  const [ntfy, webhook] = [await startNtfy(), await startTarget()];
  const { relay, raise } = await relayWith({ ntfy, webhook });
  for (const alert of changes(16)) {
    await raise(alert);
    await relay.advance(5 * SECOND);
  }
  await raise(alertSaying('urgent', { type: 'letter.tampered' }));
  expect(ntfy.messages.map(({ title }) => title)).toEqual([
    'waxbell: Access changed',
    'waxbell: Letter tampered',
  ]);

  await relay.advance(MINUTE);
  const [{ title, text }, ...more] = ntfy.messages.slice(2);
  expect([title, text.match(/agent-\d+/g).length, more]).toEqual(['waxbell: 15 changes were made', 15, []]);
  expect(webhook.requests).toHaveLength(17);
  expect((await listAlerts(relay.owner, 20)).filter(({ pending }) => pending)).toEqual([]);
});

test('changes that never stop are held for three minutes at most', async () => {
  const ntfy = await startNtfy();
  const { relay, raise } = await relayWith({ ntfy });
  for (const alert of changes(7)) {
    await raise(alert);
    await relay.advance(30 * SECOND);
  }
  expect(ntfy.messages.map(({ title }) => title)).toEqual([
    'waxbell: Access changed',
    'waxbell: 6 changes were made',
  ]);
});

test.each([
  ['removed', (owner) => removeChannel(owner, 'ntfy')],
  ['redirected', async (owner) => editChannel(owner, 'ntfy', { url: (await startNtfy()).url })],
])('a channel gets the changes that were held back before it is %s', async (_, changeChannel) => {
  const ntfy = await startNtfy();
  const { relay, raise } = await relayWith({ ntfy });
  for (const alert of changes(3)) await raise(alert);
  await changeChannel(relay.owner);
  expect(ntfy.messages.map(({ title }) => title)).toEqual([
    'waxbell: Access changed',
    'waxbell: 2 changes were made',
    'waxbell: Alerts may no longer come here',
  ]);
});

test('a flood hides no change: what does not fit in one push goes in the next', async () => {
  const discord = await startDiscord();
  const { raise } = await relayWith({ discord });
  await raise(...changes(60));
  const shown = discord.messages.map(({ text }) => text).join('\n');
  expect(shown.match(/agent-\d+/g)).toEqual(changes(60).map((_, index) => `agent-${index}`));
  expect(discord.messages).toHaveLength(3);
});

test('with no relay running, a command holds back nothing', async () => {
  const ntfy = await startNtfy();
  const { relay } = await relayWith({ ntfy });
  await relay.stopServe();
  for (const name of ['muse', 'grok']) await relay.home.json(['agent', 'add', name]);
  expect(ntfy.messages.map(({ text }) => text)).toEqual([
    expect.stringContaining('muse'),
    expect.stringContaining('grok'),
  ]);
});
