import { expect, test } from 'vitest';
import { setBellsPaused } from '../../src/relay/doorbell/manage.ts';
import { relayWithBells } from '../support/bells.js';
import { button, covers, postsOf } from '../support/console-forms.js';
import { pointAt, stopAnimations, useConsolePages } from '../support/console-page.js';
import { startRelay } from '../support/relay.js';
import { startTarget } from '../support/target.js';

const open = useConsolePages();

test("a bell's Pause that turns into Resume takes neither the click nor the key that was meant for it", async () => {
  const target = await startTarget();
  const { relay } = await relayWithBells({ grok: { kind: 'ntfy', url: target.url } });
  const page = await open(relay);
  await page.goto('/access/bells');
  const [pause, resumeBell] = [button(page, /^Pause/), button(page, /^Resume/)];
  const point = await pointAt(pause);
  await pause.focus();
  const [posts, resume] = [postsOf(page), await stopAnimations(page)];
  await setBellsPaused(relay.owner, 'grok', true);
  await resumeBell.waitFor();
  expect(await covers(resumeBell, point)).toBe(true);
  await page.keyboard.press('Enter');
  await page.mouse.click(...point);

  await resume();
  await button(page, /^Test/).click();
  await page.getByText('accepted the ring').waitFor();
  expect(posts).toEqual(['/access/bells/test']);
});

test('a double click on Test rings once', async () => {
  let answer;
  const answered = new Promise((resolve) => {
    answer = resolve;
  });
  const target = await startTarget(() => answered);
  const { relay } = await relayWithBells({ grok: { kind: 'ntfy', url: target.url } });
  const page = await open(relay);
  await page.goto('/access/bells');
  const point = await pointAt(button(page, /^Test/));
  const posts = postsOf(page);
  await stopAnimations(page);
  await page.mouse.click(...point);
  await target.request(1);
  await page.mouse.click(...point);
  answer(200);
  await page.getByText('accepted the ring').waitFor();
  expect(posts).toHaveLength(1);
});

test("Revoke takes no click as another key's row slides in, nor as its confirmation opens", async () => {
  const relay = await startRelay();
  const page = await open(relay);
  await page.goto('/access');
  const links = page.getByRole('link', { name: /^Revoke/ });
  const [first, count] = [await links.first().getAttribute('href'), await links.count()];
  const point = await pointAt(links.first());
  let resume = await stopAnimations(page);
  await page.request.post(first, { headers: { origin: relay.serve.private_url }, maxRedirects: 0 });
  await expect.poll(() => links.count()).toBe(count - 1);
  expect(await covers(links.first(), point)).toBe(true);
  await page.mouse.click(...point);
  await resume();

  await pointAt(links.first());
  const posts = postsOf(page);
  resume = await stopAnimations(page);
  await Promise.all([page.waitForEvent('load'), page.mouse.click(...point)]);
  await button(page, 'Revoke').click({ force: true });
  await resume();
  await page.getByRole('link', { name: 'Keep it' }).click();
  await links.first().waitFor();
  expect(posts).toEqual([]);
});
