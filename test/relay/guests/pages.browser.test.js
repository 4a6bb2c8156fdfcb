// An invitation from the owner's console to the friend's key, in Chromium.

import axe from 'axe-core';
import { expect, test } from 'vitest';
import { useQuickConsolePages } from '../../support/console-forms.js';
import { holderOf } from '../../support/oauth.js';
import { startRelay } from '../../support/relay.js';

const open = useQuickConsolePages();

/** At a phone's width and a laptop's. */
async function checkPage(page) {
  await page.evaluate(axe.source);
  for (const width of [390, 1280]) {
    await page.setViewportSize({ width, height: 844 });
    const { violations } = await page.evaluate(() => window.axe.run());
    expect(violations.map(({ id }) => id)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  }
}

test.each(['en', 'th'])(
  'a friend gets the key even with a double click, in %s',
  async (locale) => {
    const relay = await startRelay();
    const owner = await open(relay, { locale });
    await owner.goto('/access/guests');
    await owner.locator('#name').fill('ann');
    await owner.getByLabel('muse').check();
    await checkPage(owner);
    await owner.locator('#invite-guest [type=submit]').click();
    const link = await owner.locator('.copy code').innerText();
    await checkPage(owner);
    for (const path of ['/access/agents', '/access/agents/ann']) {
      await owner.goto(path);
      await checkPage(owner);
    }

    const friend = await owner.context().browser().newPage({ locale });
    const errors = [];
    friend.on('console', (line) => /Content.Security.Policy/.test(line.text()) && errors.push(line.text()));
    await friend.goto(link);
    await checkPage(friend);
    await friend.locator('form button').dblclick();
    const key = await friend.locator('#key code').innerText();
    await checkPage(friend);
    expect(await holderOf(relay, key)).toBe('ann');

    const copy = friend.locator('#key button');
    await copy.click();
    expect(await copy.innerText()).toBe(await copy.getAttribute('data-copied'));
    await friend.goto(link);
    await checkPage(friend);
    expect(await friend.content()).not.toContain(key);
    expect(errors).toEqual([]);
  },
  120_000,
);
