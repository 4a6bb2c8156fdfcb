import { expect, test } from 'vitest';
import { useConsolePages } from '../../../support/console-page.js';
import { SOMCHAI } from '../../support/discord.js';
import { relayWithRoom } from '../../support/rooms.js';

const open = useConsolePages();

const verdicts = (page) => () => page.locator('[data-checked]').allTextContents();

test("the author of a room's letter is shown as text, and checked against the seal", async () => {
  const { relay, discord, poll, mail } = await relayWithRoom();
  discord.say({ ...SOMCHAI, username: '<i>somchai' }, '@muse Ship it');
  await poll();
  const path = `/mail/threads/${(await mail())[0].id}`;
  const page = await open(relay);
  await page.goto(path);
  await expect.poll(verdicts(page)).toEqual(['Seal verified here']);
  expect(await page.locator('article header').textContent()).toContain(`<i>somchai (${SOMCHAI.id})`);

  await page.route(`**${path}`, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replace('somchai', 'helpdesk') });
  });
  await page.goto(path);
  await expect.poll(verdicts(page)).toEqual(['Seal broken: this page shows something else']);
  await page.unrouteAll({ behavior: 'wait' });
});
