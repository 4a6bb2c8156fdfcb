import axe from 'axe-core';
import { expect, test } from 'vitest';
import { SECOND } from '../../../../src/platform/clock.ts';
import { setBellsPaused } from '../../../../src/relay/doorbell/manage.ts';
import { relayWithBells } from '../../../support/bells.js';
import { startNtfy } from '../../../support/channels.js';
import { button, press, useQuickConsolePages } from '../../../support/console-forms.js';
import { startTarget } from '../../../support/target.js';

const open = useQuickConsolePages();
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true };

test('on a phone, the owner sets the language, adds a channel and a bell, and the bell rings', async () => {
  const [ntfy, target] = [await startNtfy(), await startTarget()];
  const { relay, send } = await relayWithBells({});
  const page = await open(relay, PHONE);
  async function chooseKind(link, kind) {
    await page.getByRole('link', { name: link }).click();
    await page.getByRole('radio', { name: kind }).check();
  }

  await page.goto('/settings');
  await page.getByRole('combobox').selectOption('th');
  await press(page, 'Save Language of alerts');
  await page.getByRole('link', { name: 'Alert channels' }).click();
  await chooseKind('Add a channel', /^ntfy/);
  await button(page, 'Continue').click();
  await page.getByLabel('URL').fill(ntfy.url);
  await press(page, 'Add a channel');
  await relay.advance(SECOND);
  expect(ntfy.messages.map(({ text }) => text).join()).toContain('เพิ่มช่องทางการแจ้งเตือน ntfy#1 แล้ว');

  await page.goto('/access/bells');
  await chooseKind('Add a bell', /^Webhook/);
  await page.getByLabel('For whose mail').selectOption('grok');
  await button(page, 'Continue').click();
  await page.getByLabel('URL').fill(target.url);
  await press(page, 'Add a bell');
  expect(await press(page, 'Test grok/1')).toContain('accepted the ring');
  await send();
  expect(target.requests).toHaveLength(2);
});

const PAGES = [
  '/settings',
  '/access/bells',
  '/access/bells/new',
  '/access/bells/new?agent=grok&kind=claude-routine',
  '/access/bells/edit?bell=grok/1',
  '/access/alerts',
  '/access/alerts/new',
  '/access/alerts/edit?channel=smtp%231',
];

test.each([
  ['en', 1280],
  ['th', 390],
])('in %s at %i px, the pages fit and axe finds nothing serious', async (locale, width) => {
  const { url } = await startTarget(401);
  const bell = { kind: 'webhook', url, token: 'example', text: 'Wake up' };
  const alerts = { kind: 'smtp', url: 'smtp://127.0.0.1:1', to: 'me@example.com' };
  const { relay, send } = await relayWithBells(
    { grok: bell, muse: bell, chatgpt: bell },
    { settings: { alerts } },
  );
  await setBellsPaused(relay.owner, 'muse', true);
  await send();
  const page = await open(relay, { locale, viewport: { width, height: 844 } });
  for (const path of PAGES) {
    expect((await page.goto(path)).status()).toBe(200);
    await page.evaluate(() => Promise.all(document.getAnimations().map(({ finished }) => finished)));
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => globalThis.axe.run());
    const serious = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
    expect([path, serious.map(({ id }) => id)]).toEqual([path, []]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
});
