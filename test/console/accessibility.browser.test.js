import { expect, test } from 'vitest';
import { accessibilityProblems } from '../support/accessibility.js';
import { crawlConsole } from '../support/console-crawl.js';
import { useQuickConsolePages } from '../support/console-forms.js';
import { App } from '../support/oauth.js';
import { startRelay } from '../support/relay.js';
import { startBusyRelay } from '../teamwork/support/busy-relay.js';

const open = useQuickConsolePages();

/** Between them they have both languages, both layouts and both colour schemes. */
const SCREENS = [
  { locale: 'th', viewport: { width: 390, height: 844 }, hasTouch: true, colorScheme: 'light' },
  { locale: 'en', viewport: { width: 1280, height: 800 }, colorScheme: 'dark' },
];
const CRAWL = { timeout: 600_000 };

test.each(SCREENS)(
  'axe finds nothing serious on any page that a link leads to ($locale)',
  CRAWL,
  async (screen) => {
    const page = await open((await startBusyRelay()).relay, screen);
    const [kinds, problems] = [[], []];
    for await (const { kind, status } of crawlConsole(page)) {
      const found = await accessibilityProblems(page);
      if (status !== 200) found.push(`HTTP ${status}`);
      if (screen.locale === 'th' && !/\p{Script=Thai}/u.test(await page.locator('main').innerText()))
        found.push('not in Thai');
      kinds.push(kind);
      problems.push(...found.map((problem) => `${kind}: ${problem}`));
    }
    expect(problems).toEqual([]);
    expect(kinds).toEqual(
      expect.arrayContaining(['/mail/threads/ID', '/board/ID', '/access/replace/ID', '/access/connect/grok']),
    );
  },
);

test.each(SCREENS)(
  'nor on an empty relay, in the answer to a form, or signed out ($locale)',
  CRAWL,
  async (screen) => {
    const relay = await startRelay({ agents: {} });
    const page = await open(relay, screen);
    const problems = [];
    const check = async (name) =>
      problems.push(...(await accessibilityProblems(page)).map((each) => `${name}: ${each}`));
    const submit = (selector) => Promise.all([page.waitForEvent('load'), page.locator(selector).click()]);

    await check('first run');
    await page.goto('/access/connect/chatgpt');
    await submit('#secret-code button');
    await check('pairing code');
    await page.goto('/access/agents/chatgpt');
    await submit('form[action$="/keys"] button');
    await check('new key');
    await page.goto('/access/sign-ins');
    await submit('form[action$="/link"] button');
    await check('QR code');
    await page.goto('/nothing');
    await check('no such page');
    await submit('form[action$="/sign-out"] button');
    await check('signed out');

    const consent = await page.context().browser().newPage(screen);
    await consent.goto((await App.register(relay)).authorizeUrl());
    await consent.locator('#pairing_code').fill('UUUU-UUUU-UUUU');
    await Promise.all([consent.waitForEvent('load'), consent.locator('[value=allow]').click()]);
    expect(await consent.locator('#pairing_code').inputValue()).toBe('UUUU-UUUU-UUUU');
    expect([...problems, ...(await accessibilityProblems(consent))]).toEqual([]);
  },
);

test('the check finds a field without a label, and a page that is too wide', async () => {
  const page = await open(await startRelay(), SCREENS[0]);
  await page.locator('main').evaluate((main) => {
    main.appendChild(document.createElement('input')).style.width = '600px';
  });
  expect(await accessibilityProblems(page)).toEqual([
    expect.stringMatching(/^label: /),
    'wider than the screen',
  ]);
});
