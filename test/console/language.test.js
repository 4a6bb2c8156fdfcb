import { expect, test } from 'vitest';
import { describeError } from '../../src/console/errors.tsx';
import { formatDuration, TimeZone } from '../../src/console/time.tsx';
import { MINUTE } from '../../src/platform/clock.ts';
import { Refusal, unavailableRefusal } from '../../src/platform/errors.ts';
import { signedIn } from '../support/console.js';
import { startRelay } from '../support/relay.js';

test("a page is in the browser's first language of those that the console has", async () => {
  const visitor = await signedIn(await startRelay());
  const expected = {
    'th-TH,th;q=0.9,en;q=0.8': 'th',
    'en-US,en;q=0.9,th;q=0.8': 'en',
    'de,TH-th;q=0.5,en;q=0.4': 'th',
    'en;q=0.2,th': 'th',
    'th;q=0': 'en',
    de: 'en',
  };
  for (const [header, language] of Object.entries(expected)) {
    const page = await visitor.get('/nowhere', { 'accept-language': header });
    expect(page.html, header).toContain(`<html lang="${language}">`);
    expect(page.text, header).toContain(language === 'th' ? 'ไม่พบหน้านี้' : 'Nothing here');
  }
});

test('Thai dates have the Buddhist year, in the zone of the browser', () => {
  const at = Date.parse('2026-12-31T18:30Z');
  expect(new TimeZone('Asia/Bangkok', 'th').dateTimeFormat.format(at)).toBe('1 ม.ค. 2570 01:30');
  expect(new TimeZone('Asia/Bangkok', 'en').dateTimeFormat.format(at)).toBe('1 Jan 2027, 01:30');
  expect(formatDuration(5 * MINUTE, 'th')).toBe('5 นาที');
});

test('the owner is not given the advice that is meant for agents', () => {
  expect(describeError(unavailableRefusal(), 'en')).toBe(
    'The relay could not finish this. Try again shortly.',
  );
  const own = new Refusal('not_found', 'Call list_inbox.').withOwnerMessage({ en: 'Gone.', th: 'ไม่มีแล้ว' });
  expect([own.message, describeError(own, 'th')]).toEqual(['Call list_inbox.', 'ไม่มีแล้ว']);
});
