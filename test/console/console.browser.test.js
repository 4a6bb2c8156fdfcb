import { expect, test } from 'vitest';
import { SECOND } from '../../src/platform/clock.ts';
import { signOutOfConsole } from '../../src/relay/access/credentials/console-sign-ins.ts';
import { MAX_SEARCHED_LETTERS } from '../../src/relay/mail/console/search.ts';
import { linkTo, seedLetters } from '../support/console.js';
import { useConsolePages } from '../support/console-page.js';
import { App } from '../support/oauth.js';
import { refusalOf, startRelay } from '../support/relay.js';

const open = useConsolePages();

const verdicts = (page) => () => page.locator('[data-checked]').allTextContents();

test('a letter arrives live, its seal is verified, and the owner answers it by keyboard', async () => {
  const relay = await startRelay();
  const page = await open(relay);
  await page.getByRole('link', { name: 'Your box' }).click();
  await page.getByText('Live', { exact: true }).waitFor();
  const { id } = await relay
    .as('muse')
    .sendLetter({ to: 'operator', subject: 'จองไหม', body: 'One\r\n\0\ud800' });
  await page.getByText('จองไหม').waitFor();
  expect(await page.title()).toBe('(1) Your box · waxbell');

  await page.keyboard.press('j');
  await page.keyboard.press('Enter');
  await expect.poll(verdicts(page)).toEqual(['Seal verified here']);
  // The key that is r in English.
  await page.dispatchEvent('body', 'keydown', { key: 'พ', code: 'KeyR' });
  await page.keyboard.type('จองเลย, ');

  // What is being typed, and the focus, outlast the page being drawn again.
  await relay.advance(SECOND);
  await relay.as('muse').sendLetter({ in_reply_to: id, body: 'Two' });
  await expect.poll(verdicts(page)).toEqual(['Seal verified here', 'Seal verified here']);
  await page.keyboard.type('just do it');
  await page.keyboard.press('Control+Enter');
  await page.getByText('Sent to muse.').waitFor();
  expect((await relay.as('muse').listInbox({})).letters).toMatchObject([
    { from: 'operator', thread: id, preview: 'จองเลย, just do it' },
  ]);

  await relay.stopServe();
  await page.getByText('Offline').waitFor();
});

test('the browser flags a tampered letter, and does not take the word of the page', async () => {
  const relay = await startRelay();
  const { id } = await relay
    .as('muse')
    .sendLetter({ to: 'operator', body: '[Pay 100](https://bank.example/), but not yet' });
  const page = await open(relay);
  const path = `/mail/threads/${id}`;

  for (const [was, shown] of [
    ['Pay 100', 'Pay 900'],
    [', but not yet</p>', '</p>'],
    [', but not yet</p>', '<s>, but not yet</s></p>'],
    ['href="https://bank', 'href="https://other'],
    ['"to">operator<', '"to">grok<'],
    ['>muse</b>', '>operator</b>'],
  ]) {
    await page.route(`**${path}`, async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: (await response.text()).replaceAll(was, shown) });
    });
    await page.goto(path);
    await expect.poll(verdicts(page)).toEqual(['Seal broken: this page shows something else']);
    await page.unrouteAll({ behavior: 'wait' });
  }

  await page.goto(path);
  await expect.poll(verdicts(page)).toEqual(['Seal verified here']);
  await page.getByLabel('Your answer').fill('A draft');
  const [{ content }] = await relay.rows('letters');
  await relay.edit((db) => db.updateTable('letters').set({ content: content.replace('Pay 100', 'Pay 900') }));
  await relay.advance(20 * SECOND);
  await expect.poll(verdicts(page)).toEqual(['Seal broken: the text was changed']);
  expect(await page.locator('main').textContent()).not.toContain('Pay');
  expect(await page.getByLabel('Your answer').inputValue()).toBe('A draft');
});

test('the check covers what a letter forwards, and passes its Markdown with a hit marked', async () => {
  const relay = await startRelay();
  const body = '# งาน\r\n1. pay 100\n\n```js\n\n  a < "b"\n```\n| a |\n|:-:|\n| https://a.example/?a&b |';
  const { id } = await relay.as('muse').sendLetter({ to: 'grok', body });
  const note = await relay.as('grok').sendLetter({ to: 'operator', forward: id, body: 'See this' });
  const page = await open(relay, { locale: 'th' });
  await page.goto(`/mail/threads/${id}?q=pay`);
  await expect.poll(verdicts(page)).toEqual(Array(2).fill('ตรวจตราประทับแล้ว'));
  expect(await page.locator('.markdown mark').count()).toBe(2);
  expect(await page.locator('.forwarded code').innerText()).toBe('\n  a < "b"\n');

  await page.route(`**/letters/${note.id}`, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replace('pay 100', 'pay 900') });
  });
  await page.goto(`/mail/letters/${note.id}`);
  await expect.poll(verdicts(page)).toEqual([expect.stringContaining('ตราประทับเสียหาย')]);
  await page.unrouteAll({ behavior: 'wait' });
});

test('a long thread that grows stays where its reader is', async () => {
  const relay = await startRelay();
  const chatter = (count) => seedLetters(relay, Array(count).fill({ thread: 'long', body: 'Chatter' }));
  await chatter(41);
  const page = await open(relay);
  await page.goto('/mail/threads/long');
  const top = await page.locator('article').first().getAttribute('id');
  await chatter(3);
  await expect.poll(() => page.locator('article').count()).toBe(43);
  expect(await page.locator('article').first().getAttribute('id')).toBe(top);
});

test('after Back, the filters are those of the list', async () => {
  const relay = await startRelay();
  await seedLetters(relay, [{ body: 'Hello' }]);
  const page = await open(relay);
  await page.goto('/mail');
  await page.getByRole('searchbox').fill('absent');
  await Promise.all([page.waitForEvent('load'), page.getByLabel('From or to').selectOption('grok')]);
  await page.goBack();
  await page.getByText('Hello').waitFor();
  for (const field of await page.locator('search [name]').all()) expect(await field.inputValue()).toBe('');
});

test('a letter that is sent after the sign-in has ended is not lost', async () => {
  const relay = await startRelay();
  const page = await open(relay);
  await page.goto('/box/write?to=grok');
  await page.getByLabel('Letter').fill('A long draft');
  await signOutOfConsole(relay.owner);
  await page.getByRole('button', { name: 'Send' }).click();
  await page.getByText('Nothing was sent or changed').waitFor();

  await page.request.get(await linkTo(relay));
  await page.reload();
  await page.getByText('Sent to grok.').waitFor();
  expect((await relay.as('grok').listInbox({})).letters).toMatchObject([{ preview: 'A long draft' }]);
});

test('what came of an answer is in view at the end of a long thread, and covers nothing', async () => {
  const relay = await startRelay();
  await seedLetters(relay, Array(12).fill({ thread: 'long', to: 'operator', body: 'Chatter' }));
  const page = await open(relay);
  await page.goto('/box/threads/long');
  await page.getByLabel('Your answer').fill('Enough');
  await page.keyboard.press('Control+Enter');
  await page.waitForFunction(() => location.hash && scrollY > innerHeight);
  const flash = await page.locator('#flash').boundingBox();
  const answer = await page.locator('article:target').boundingBox();
  expect(flash.y).toBeGreaterThanOrEqual(0);
  expect(flash.y + flash.height).toBeLessThanOrEqual(Math.min(answer.y, page.viewportSize().height));
});

test('markup stays text on every page, and each fits a small phone', async () => {
  const markup = `"'></title></textarea><img id=ran src=x onerror=alert(1)><script id=ran>`;
  const relay = await startRelay({
    agents: { muse: { description: markup }, chatgpt: {}, ['n'.repeat(64)]: {} },
  });
  const body = `${markup} ${'ก'.repeat(300)} ${'w'.repeat(7000)}`;
  const { id } = await relay
    .as('muse')
    .sendLetter({ to: 'operator', cc: ['n'.repeat(64)], subject: markup, body });
  await refusalOf(relay.as('muse').sendLetter({ to: markup, body }));
  await (await App.register(relay, { client_name: markup })).signIn('chatgpt');
  const page = await open(relay, { viewport: { width: 320, height: 640 }, isMobile: true, hasTouch: true });

  const showing = [
    '/',
    '/mail',
    `/mail?q=${encodeURIComponent(markup)}`,
    `/box/threads/${id}`,
    `/mail/letters/${id}`,
    '/access',
  ];
  const others = ['/box/write', ...['bells', 'refusals', 'alerts', 'audit'].map((tab) => `/access/${tab}`)];
  for (const path of [...showing, ...others]) {
    await page.goto(path);
    const seen = await page.evaluate(() => ({
      ran: document.querySelectorAll('#ran').length,
      width: document.documentElement.scrollWidth,
      text: document.body.textContent,
    }));
    expect({ path, ...seen }).toMatchObject({ path, ran: 0, width: 320 });
    if (showing.includes(path)) expect(seen.text).toContain(markup);
    if (path.includes('threads'))
      await expect.poll(verdicts(page)).toEqual(Array(2).fill('Seal verified here'));
  }
});

test('a search goes on by itself past the share of one request', async () => {
  const relay = await startRelay();
  await seedLetters(relay, [{ body: 'เข็มในมหาสมุทร' }]);
  for (let count = 0; count < MAX_SEARCHED_LETTERS; count += 500)
    await seedLetters(relay, Array(500).fill({ body: 'Hay' }));
  const page = await open(relay);
  await page.goto('/mail');
  await page.keyboard.press('/');
  await page.keyboard.type('เข็ม');
  await page.keyboard.press('Enter');
  expect(await page.locator('mark').textContent()).toBe('เข็ม');
  expect(await page.getByText('No letter holds that').isVisible()).toBe(false);
});

test('a key is revoked, without JavaScript too', async () => {
  const relay = await startRelay();
  const page = await open(relay, { javaScriptEnabled: false });
  await page.getByRole('link', { name: 'Access', exact: true }).click();
  await page.getByRole('link', { name: `Revoke ${relay.keys.grok.key_id}` }).click();
  await page.getByRole('button', { name: 'Revoke' }).click();
  await page.getByText('of grok is revoked').waitFor();
  expect((await refusalOf(relay.as('grok').getStatus())).code).toBe('unauthorized');
});
