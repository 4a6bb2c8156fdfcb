import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../../support/browser.js';
import { linkTo } from '../../../support/console.js';
import { contested, relayWithTeam } from '../../support/council.js';

test('on a phone a decision closes live, its letters are verified, and nothing runs off the side', async () => {
  const team = await relayWithTeam();
  const decision = await contested(team, { options: ['Postgres', 'SQLite', 'x'.repeat(200)] });
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 360, height: 740 } });
  await page.goto(await linkTo(team.relay));
  await page.getByRole('link', { name: 'Council' }).click();
  await page.getByText(decision.question).click();
  await page.getByText('As the votes stand').waitFor();

  await team.grok.resolve(decision);
  await page.getByRole('heading', { name: 'Dissent' }).waitFor();
  await expect
    .poll(() => page.locator('[data-checked]').allTextContents())
    .toEqual(Array(4).fill('Seal verified here'));
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
