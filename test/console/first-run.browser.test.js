// From an empty folder to working mail, on a phone, with no command after the start.

import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../support/browser.js';
import { setAnimationRate } from '../support/console-page.js';
import { TestHome } from '../support/home.js';
import { callTool, mcpClient } from '../support/mcp.js';
import { App } from '../support/oauth.js';
import { newWebhookSecret, startTarget } from '../support/target.js';

const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };
const GROK_CALLBACK = 'https://grok.com/connectors-oauth-exchange-code/';

test('two assistants are connected, one is rung, a key is replaced, and the audit is clean', {
  timeout: 300_000,
}, async () => {
  const [ntfy, automation] = [await startTarget(), await startTarget()];
  const { said: relay } = await (await TestHome.create()).launch('start');
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ ...PHONE, permissions: ['clipboard-read'] });
  await setAnimationRate(page, 100);

  const follow = (name) => page.getByRole('link', { name }).first().tap();
  const press = (name) => Promise.all([page.waitForEvent('load'), page.getByRole('button', { name }).tap()]);
  const see = (text) => page.getByText(text).first().waitFor();
  async function copy(within) {
    await page.locator(within).getByRole('button', { name: /^Cop/ }).first().tap();
    return page.evaluate(() => navigator.clipboard.readText());
  }

  await page.goto(relay.console_link);
  await see('0 of 4 done');
  await follow('Add a channel');
  await page.getByRole('radio', { name: /^ntfy/ }).check();
  await press('Continue');
  await page.getByLabel('URL', { exact: true }).fill(ntfy.url);
  await press('Add a channel');
  await see('1 of 4 done');

  // Grok signs in by OAuth. Its stand-in posts the consent form itself, so that no browser goes on to grok.com.
  await follow('Connect an assistant');
  await follow('grok.com');
  const url = await copy('.steps');
  await press('Get a pairing code');
  const code = await copy('#secret-code');
  const app = await App.register(relay, {}, { redirect_uri: GROK_CALLBACK });
  const { access_token } = await app.redeem((await app.consent(code)).answer.code);
  await see('The app has not called yet');
  const grok = await mcpClient(2026, url, access_token);
  await see('The app at grok.com called as grok');
  expect(await copy('#secret-code')).toBe(code);

  await follow('Add the bell');
  await page.getByLabel('URL', { exact: true }).fill(automation.url);
  await page.getByLabel('Signing secret').fill(newWebhookSecret());
  await press('Add a bell');
  await page.locator('#bell').getByText('Not tested yet').waitFor();
  await press('Test grok/1');
  await see('grok/1 accepted the ring');
  await page.locator('#bell').getByText('Ready').waitFor();

  await follow('Connect another');
  await follow('Muse');
  await press('Make a key');
  const firstKey = await copy('#secret-key');
  const muse = await mcpClient(2025, url, firstKey);
  await see('muse called with the key');

  await callTool(muse, 'send_letter', { to: 'grok', body: 'มีข่าวอะไรบ้าง' });
  expect((await automation.request(2)).body).toContain('You have new mail');
  expect((await callTool(grok, 'list_inbox')).letters).toMatchObject([{ from: 'muse' }]);
  await follow('Overview');
  await see('3 of 4 done');

  await follow('Access');
  await page
    .getByRole('row', { name: /muse/ })
    .getByRole('link', { name: /^Replace/ })
    .tap();
  await press('Replace');
  const museAgain = await mcpClient(2025, url, await copy('main'));
  expect(await callTool(museAgain, 'get_status')).toMatchObject({ agent: 'muse' });
  await expect(callTool(muse, 'get_status')).rejects.toMatchObject({ code: 401 });

  await follow('Overview');
  await follow(/^Audit/);
  await press('Audit now');
  await follow('Overview');
  await page.getByRole('link', { name: /^Audit Clean/ }).waitFor();
  expect(ntfy.requests).not.toEqual([]);
});
