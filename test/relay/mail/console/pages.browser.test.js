import { readFile } from 'node:fs/promises';
import axe from 'axe-core';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { MAX_FILES } from '../../../../src/relay/mail/files/limits.ts';
import { seedLetters } from '../../../support/console.js';
import { answerBox, press, useQuickConsolePages } from '../../../support/console-forms.js';
import { startRelay } from '../../../support/relay.js';

const open = useQuickConsolePages();

const PHONE = { viewport: { width: 390, height: 780 }, isMobile: true, hasTouch: true };

const REPORT = `## สรุปงานวันนี้

จองโรงแรมที่ **น่าน** แล้ว ดูรายละเอียดที่ [หน้าการจอง](https://hotel.example/booking/42)

1. Pay the deposit
2. Run \`npm test\`

\`\`\`python
def total(nights):
    return sum(night.price for night in nights if night.is_confirmed and not night.is_refunded)
\`\`\`

| วัน | Place | บาท |
|---|---|--:|
| ศุกร์ | Nan | 1,200 |
| เสาร์ | Pua | 950 |`;

const textFile = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

test('from a phone, the owner attaches files, sees them checked, and downloads one', async () => {
  const relay = await startRelay();
  const { id } = await relay.as('muse').sendLetter({ to: 'operator', body: 'Send the map' });
  const picture = sharp({ create: { width: 300, height: 200, channels: 3, background: 'teal' } });
  const page = await open(relay, PHONE);
  await page.goto(`/box/threads/${id}`);
  await answerBox(page).fill('Here');

  const field = page.getByLabel('Files');
  await field.setInputFiles(
    Array.from({ length: MAX_FILES + 1 }, (_, number) => textFile(`${number}.txt`, 'a')),
  );
  expect(await field.evaluate((input) => input.validationMessage)).toContain('Up to 10 files');
  await field.setInputFiles([
    { name: 'แผนที่.png', mimeType: 'image/png', buffer: await picture.png().toBuffer() },
    textFile('notes.txt', 'Turn left'),
  ]);
  expect(await press(page, 'Send').then(() => page.locator('#flash').innerText())).toContain('Sent to muse');

  const verdicts = () => page.locator('.files .badge').allTextContents();
  await expect.poll(verdicts).toEqual(Array(2).fill('Matches the seal'));
  const preview = page.getByAltText('Preview of แผนที่.png');
  await expect.poll(() => preview.evaluate((image) => image.naturalWidth)).toBe(300);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'notes.txt' }).click(),
  ]);
  expect([download.suggestedFilename(), await readFile(await download.path(), 'utf8')]).toEqual([
    'notes.txt',
    'Turn left',
  ]);

  // Changed on its way to the browser, and then in the database.
  await page.route('**/files/1', (route) => route.fulfill({ body: 'Turn right' }));
  await page.reload();
  await expect.poll(verdicts).toEqual(['Matches the seal', 'Does not match the seal']);
  await page.unrouteAll({ behavior: 'wait' });
  await relay.edit((db) => db.updateTable('file_pieces').set({ data: Buffer.from('Turn right') }));
  await page.reload();
  await expect.poll(verdicts).toEqual(Array(2).fill('Does not match the seal'));
});

test("on a phone, a hit's row shows what matched in a long subject and in the text", async () => {
  const relay = await startRelay();
  const text = `${'MEMO '.repeat(10)}invoice-2031-december`;
  await seedLetters(relay, [{ subject: text, body: `Dear grok,\n${text}` }]);
  const page = await open(relay, PHONE);
  await page.goto('/mail?q=invoice-2031-december');
  const fits = await page.locator('#hits mark').evaluateAll((marks) =>
    marks.map((mark) => {
      const [inner, outer] = [mark, mark.closest('.title, .preview')].map((each) =>
        each.getBoundingClientRect(),
      );
      return inner.right <= outer.right && inner.bottom <= outer.bottom;
    }),
  );
  expect(fits).toEqual([true, true]);
});

test('a search hit far down a letter opens in view', async () => {
  const relay = await startRelay();
  await seedLetters(relay, [{ body: `${'ฟาง\n'.repeat(2000)}เข็ม` }]);
  const page = await open(relay, PHONE);
  await page.goto('/mail?q=เข็ม');
  await page.locator('[data-row]').click();
  const isInView = async () => {
    const { y } = await page.locator('.markdown mark').boundingBox();
    return y > 0 && y < PHONE.viewport.height;
  };
  await expect.poll(isInView).toBe(true);
});

test.each([
  ['th', PHONE],
  ['en', { colorScheme: 'dark' }],
])('in %s, axe finds nothing serious on the mail pages, and they fit a phone', async (locale, device) => {
  const relay = await startRelay();
  const subject = 'แผนเที่ยวน่านสุดสัปดาห์นี้ '.repeat(7);
  const attachments = [{ name: 'งบประมาณ.csv', text: 'day,baht\nFriday,1200\n' }];
  const { id, copies } = await relay
    .as('muse')
    .sendLetter({ to: 'operator', cc: ['grok'], subject, body: REPORT, attachments });
  await relay.as('grok').sendLetter({ to: 'chatgpt', forward: copies[0].id, body: 'Please check the sums.' });
  await seedLetters(relay, [{ subject: 'Backups', body: 'All **done**.' }]);
  const page = await open(relay, { locale, ...device });

  const thread = `/box/threads/${id}`;
  const paths = ['/mail', '/mail?q=น่าน', '/box?unread=1', thread, '/box/write', `/mail/letters/${id}`];
  for (const path of [...paths, `/mail/letters/${id}/erase`]) {
    await page.goto(path);
    await page.waitForFunction(() => !document.querySelector('[data-seal]:not([data-checked])'));
    await page.evaluate(axe.source);
    const seen = await page.evaluate(async () => {
      const targets = document.querySelectorAll('button, .button, summary, .check, .letter footer a, nav a');
      const isSmall = (target) =>
        matchMedia('(pointer: coarse)').matches && target.checkVisibility() && target.offsetHeight < 44;
      const nav = document.querySelector('.side nav');
      const { violations } = await window.axe.run();
      return {
        serious: violations
          .filter(({ impact }) => ['serious', 'critical'].includes(impact))
          .map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        small: [...targets].filter(isSmall).map(({ textContent }) => textContent),
        overflows: document.documentElement.scrollWidth > document.body.clientWidth,
        hidesSections: nav.scrollWidth > nav.clientWidth,
        isTitleTall: document.querySelector('h1').offsetHeight > innerHeight / 5,
        brokenSeals: document.querySelectorAll('[data-seal].bad').length,
      };
    });
    expect.soft({ path, ...seen }).toEqual({
      path,
      serious: [],
      small: [],
      overflows: false,
      hidesSections: false,
      isTitleTall: false,
      brokenSeals: 0,
    });
  }
});
