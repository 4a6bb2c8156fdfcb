import { expect, test } from 'vitest';
import { signedIn } from '../support/console.js';
import { press, useQuickConsolePages } from '../support/console-forms.js';
import { startRelay } from '../support/relay.js';

const open = useQuickConsolePages();

test('a flash goes when the page changes under it, and the reason for a refusal stays', async () => {
  const relay = await startRelay();
  const { id } = await relay.as('muse').sendLetter({ to: 'operator', body: 'First' });
  const page = await open(relay);
  await page.clock.install();
  const arrive = async (body) => {
    await relay.as('muse').sendLetter({ to: 'operator', in_reply_to: id, body });
    await page.getByRole('article').getByText(body).waitFor();
    await page.clock.runFor(5000);
  };

  await page.goto(`/box/threads/${id}`);
  expect(await press(page, 'Mark read')).toContain('Marked');
  await arrive('Second');
  expect(await page.locator('#flash').innerHTML()).toBe('');

  await page.evaluate(() => {
    const form = document.querySelector('#main form.action');
    form.action = form.action.replace(/\/box\/.*/, '/access/bells/test');
  });
  const reason = await press(page, 'Mark read');
  await arrive('Third');
  expect(await page.locator('#flash [role=alert]').innerText()).toBe(reason);
});

test('an open page whose subject is removed says so, and is not Offline', async () => {
  const relay = await startRelay();
  const page = await open(relay);
  await page.goto('/access/agents/grok');
  await (await signedIn(relay)).post('/access/agents/grok/remove');
  await page.getByRole('heading', { name: 'Nothing here' }).waitFor();
  await expect.poll(() => page.locator('#connection').innerText()).toBe('Live');
});

test('on a phone, Offline stands beside the field that is being typed in', async () => {
  const page = await open(await startRelay(), { viewport: { width: 360, height: 640 }, locale: 'th' });
  await page.goto('/box/write');
  // The page of a refusal gets no live updates, and must still notice.
  await page.locator('textarea').fill('ไม่มีผู้รับ');
  await press(page, 'ส่ง');
  await page.locator('textarea').focus();
  const beside = () =>
    page.locator('.field:focus-within').evaluate((field) => getComputedStyle(field, '::after').content);
  await page.context().setOffline(true);
  await expect.poll(beside).toBe('"ออฟไลน์"');
  await page.context().setOffline(false);
  await expect.poll(beside).toBe('none');
});

test.each(['en', 'th'])(
  'on a small phone the sections fit one row, and Sign out asks first (%s)',
  async (locale) => {
    const page = await open(await startRelay(), {
      viewport: { width: 360, height: 640 },
      hasTouch: true,
      locale,
    });
    const rows = await page
      .locator('.side nav a')
      .evaluateAll((links) => links.map((link) => link.offsetTop));
    expect(rows).toEqual(Array(7).fill(rows[0]));
    expect(await page.locator('#sign-out button').isVisible()).toBe(false);
    await page.locator('.session summary').tap();
    expect(await page.locator('#sign-out button').isVisible()).toBe(true);
  },
);
