import { describe, expect, test } from 'vitest';
import { DAY } from '../../../src/platform/clock.ts';
import { sendPost } from '../../../src/platform/outbound/post.ts';
import { discordTextPost, ntfyPost, slackPost } from '../../../src/platform/outbound/service-posts.ts';
import { startDiscord, startNtfy, startSlack } from '../../support/channels.js';

const LOUD = '@everyone <@123> <!channel> <https://example.com|a link> *bold* &lt; ``` # heading';

const SERVICES = {
  discord: [startDiscord, discordTextPost],
  slack: [startSlack, slackPost],
  ntfy: [startNtfy, (target, text) => ntfyPost(target, 'title', text)],
};

async function shownBy(name, text) {
  const [start, request] = SERVICES[name];
  const service = await start();
  expect(await sendPost(request(service, text), 0)).toEqual({ result: 'accepted' });
  return service.messages[0];
}

test('Discord pings nobody, confirms the message, and shows it in a block that it cannot leave', async () => {
  const text = `\`\`\`\n${LOUD.replaceAll('`', "'")}\n\`\`\``;
  expect(await shownBy('discord', LOUD)).toEqual({ text, pings: [], confirmed: true });
});

test('Slack pings nobody and formats nothing', async () => {
  expect(await shownBy('slack', LOUD)).toEqual({ text: LOUD, pings: [], formatted: false });
});

test.each([
  ['https://discord.com/api/webhooks/1/x', 'https://discord.com/api/v10/webhooks/1/x'],
  ['https://ptb.discordapp.com/api/v6/webhooks/1/x', 'https://ptb.discordapp.com/api/v10/webhooks/1/x'],
  ['https://proxy.example.com/api/webhooks/1/x', 'https://proxy.example.com/api/webhooks/1/x'],
])('the webhook %s is addressed as %s', (url, addressed) => {
  expect(discordTextPost({ url }, 'hello').url).toBe(`${addressed}?wait=true`);
});

test("Discord's thread_id is kept, and a deleted webhook is left alone for a day", async () => {
  const service = await startDiscord();
  service.answer = 404;
  const outcome = await sendPost(discordTextPost({ url: `${service.url}?thread_id=7` }, 'hello'), 0);
  expect(service.requests[0].url).toBe('/hook?thread_id=7&wait=true');
  expect(outcome).toMatchObject({ result: 'failed', retryAfterMs: DAY });
});

test('ntfy gets its token, and a text of up to 4,095 bytes whole', async () => {
  const service = await startNtfy();
  const text = 'ก'.repeat(1365);
  await sendPost(ntfyPost({ url: service.url, token: 'ding' }, 'title', text), 0);
  expect(service.requests[0].headers.authorization).toBe('Bearer ding');
  expect(service.messages).toEqual([{ title: 'title', text }]);
});

describe.each(Object.keys(SERVICES))('a text too long for %s', (name) => {
  test.each(['plain words', 'ภาษาไทย 🔔🔔', '<&><&>'])(
    'is cut after a whole line of "%s", and says so',
    async (words) => {
      const lines = Array.from({ length: 5000 }, (_, index) => `${index} ${words}`);
      const shown = (await shownBy(name, lines.join('\n'))).text.split('\n').filter((line) => line !== '```');
      expect(shown.pop()).toBe('(cut short)');
      expect(shown.length).toBeGreaterThan(50);
      expect(shown).toEqual(lines.slice(0, shown.length));
    },
  );
});
