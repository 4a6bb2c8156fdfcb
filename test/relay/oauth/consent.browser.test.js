import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../../support/browser.js';
import { App, holderOf, pairingCode } from '../../support/oauth.js';
import { startRelay } from '../../support/relay.js';
import { latch } from '../../support/store.js';
import { startTarget } from '../../support/target.js';

let browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

/** An app's own site on loopback: a page that opens sign-in in a pop-up, and a callback that reports to its opener. */
async function appWithSite(relay, metadata) {
  const pages = {
    '/': () => `<button onclick="open('${app.authorizeUrl()}', 'sign-in', 'popup')">Connect</button>
      <script>onmessage = ({ data }) => document.body.append(Object.assign(document.createElement('output'), { value: data }))</script>`,
    '/hook': () => `<script>opener.postMessage(location.search, '*'); close()</script>`,
  };
  const site = await startTarget(({ url }) => ({
    status: 200,
    headers: { 'content-type': 'text/html' },
    body: pages[url.split('?')[0]]?.(),
  }));
  const app = await App.register(relay, metadata, { redirect_uri: site.url });
  return { app, site };
}

test('consent in a pop-up returns to a loopback callback, which still has its opener', async () => {
  const relay = await startRelay();
  const { app, site } = await appWithSite(relay);
  const page = await browser.newPage();
  await page.goto(new URL('/', site.url).href);
  const [popup] = await Promise.all([page.waitForEvent('popup'), page.getByText('Connect').click()]);

  await popup.getByLabel('Pairing code').fill('UUUU-UUUU-UUUU');
  await popup.getByRole('button', { name: 'Allow' }).click();
  expect(await popup.getByRole('alert').textContent()).toContain('is wrong');
  await popup
    .getByLabel('Pairing code')
    .fill((await pairingCode(relay, 'chatgpt', '127.0.0.1')).toLowerCase());
  await popup.getByRole('button', { name: 'Allow' }).click({ noWaitAfter: true });

  const answer = new URLSearchParams(await page.locator('output').textContent());
  expect(await holderOf(relay, (await app.redeem(answer.get('code'))).access_token)).toBe('chatgpt');
});

test('on a phone without JavaScript the form fits, markup stays text, and Enter allows', async () => {
  const relay = await startRelay();
  const client_name = `<b id="injected">${'ก'.repeat(70)}</b>`;
  const { app, site } = await appWithSite(relay, { client_name });
  const page = await browser.newPage({
    javaScriptEnabled: false,
    viewport: { width: 320, height: 640 },
    isMobile: true,
  });
  await page.goto(app.authorizeUrl());

  expect(await page.locator('bdi').textContent()).toBe(client_name);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  // Only the page's own style makes it this tall, so the CSP has let that through.
  expect((await page.getByRole('button', { name: 'Allow' }).boundingBox()).height).toBeGreaterThanOrEqual(44);

  await page.getByLabel('Pairing code').fill(await pairingCode(relay, 'chatgpt', 'localhost'));
  await page.keyboard.press('Enter');
  expect((await site.request(1)).url).toMatch(/^\/hook\?code=wxb_/);
});

test('a second tap on Allow, while the answer to the first is on its way, still gets the app its code', async () => {
  const relay = await startRelay();
  const { app, site } = await appWithSite(relay);
  const page = await browser.newPage();
  await page.goto(app.authorizeUrl());
  await page.getByLabel('Pairing code').fill(await pairingCode(relay, 'chatgpt', '127.0.0.1'));

  // A slow network: the relay takes the first post, and its answer never arrives.
  const taken = latch();
  await page.route('**/authorize*', (route) => route.fetch({ maxRedirects: 0 }).then(taken.open), {
    times: 1,
  });
  const { x, y } = await page.getByRole('button', { name: 'Allow' }).boundingBox();
  const tap = () => page.mouse.click(x + 10, y + 10);
  await tap();
  expect((await taken.opened).status()).toBe(303);
  await tap();

  const code = new URL((await site.request(1)).url, site.url).searchParams.get('code');
  expect(await holderOf(relay, (await app.redeem(code)).access_token)).toBe('chatgpt');
});
