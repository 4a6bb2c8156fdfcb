import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../support/browser.js';
import { linkTo } from '../support/console.js';
import { startRelay } from '../support/relay.js';

let browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

async function openConsole(options) {
  const relay = await startRelay();
  const [page, link] = [await browser.newPage(options), await linkTo(relay)];
  onTestFinished(() => page.close());
  await page.goto(link);
  return { relay, page, link, home: page.url() };
}

/** Another server on the console's host. It records what it is sent, and sets a cookie of the console's name. */
async function startOtherServer() {
  const received = [];
  const server = createServer(({ headers }, response) => {
    received.push(headers.cookie, headers.referer);
    response.writeHead(200, { 'content-type': 'text/html', 'set-cookie': 'waxbell_sign_in=other; Path=/' });
    response.end('<link rel="icon" href="data:,">A dev server');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, received };
}

test.each([true, false])('another port gets no cookie (JavaScript: %s)', async (javaScriptEnabled) => {
  const { page, home } = await openConsole({ javaScriptEnabled });
  const other = await startOtherServer();
  await page.goto(other.url);
  expect(other.received).toEqual([undefined, undefined]);

  await page.goto(home);
  await page.locator('.session summary').press('Enter');
  await page.getByRole('button', { name: 'Sign out' }).press('Enter');
  await page.getByRole('heading', { name: 'Sign in' }).waitFor();
  expect(page.url()).toBe(home);
});

test('a plain address or a spent link leads to the console while the browser is signed in', async () => {
  const { relay, page, link, home } = await openConsole();
  const plain = `${relay.serve.private_url}/board?status=done#main`;
  await page.goto(plain, { waitUntil: 'commit' });
  await page.waitForURL(`${home}board?status=done#main`);
  await page.goto(link, { waitUntil: 'commit' });
  await page.waitForURL(home);

  await page.context().clearCookies();
  await Promise.all([page.waitForResponse('**/pulse'), page.goto(plain)]);
  expect([page.url(), await page.textContent('h1')]).toEqual([plain, 'Sign in']);
});

test('every link and form stays under the base path, and text that looks like one is left alone', async () => {
  const { relay, page, home } = await openConsole();
  const body = '<a href="/mail">mail</a> <form action="/sign-out">';
  const { id } = await relay.as('muse').sendLetter({ to: 'operator', body });
  for (const path of ['', 'mail', 'board', 'board/new', 'access', 'nowhere', `box/threads/${id}`]) {
    await page.goto(home + path);
    const urls = await page.$$eval('a, form', (all) => all.map((each) => each.href ?? each.action));
    expect(urls.filter((url) => !url.startsWith(home))).toEqual([]);
  }
  expect(await page.innerText('.markdown')).toBe(body);
  await page.getByText('Seal verified here').waitFor();
});
