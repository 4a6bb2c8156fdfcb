import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fold, nextClusterStart, toOriginalRange } from '../../../src/platform/search/fold.ts';
import { SearchQuery } from '../../../src/platform/search/query.ts';

const matches = (typed, ...texts) => new SearchQuery(typed).matches(texts);
const excerpt = (typed, text) => new SearchQuery(typed).excerpt(text);

describe('a query', () => {
  test.each([
    ['report quarterly', 'The quarterly sales report', true],
    ['report yearly', 'The quarterly sales report', false],
    ['"sales report" quarter', 'The quarterly sales report', true],
    ['"report sales"', 'The quarterly sales report', false],
    ['“report sales”', 'The quarterly sales report', false],
    ['"sales report"', 'sales \r\n  report', true],
    ['"report sales', 'The quarterly sales report', true],
    ['"status":"ok"', '{"status":"ok"}', true],
    ['"', 'a 5" disk', true],
    ['"', 'a disk', false],
    ['ยา', 'ซื้อยาแล้ว', true],
    ['นา', 'นำ', false],
    ['ป่า', 'ป้า', false],
    ['a.c', 'abc', false],
    [' ', 'anything', true],
  ])('%j in %j: %s', (typed, text, expected) => expect(matches(typed, text)).toBe(expected));

  test('takes its words from any of the texts, and a phrase from one', () => {
    expect(matches('weekly totals', 'Weekly', 'totals')).toBe(true);
    expect(matches('"weekly totals"', 'Weekly', 'totals')).toBe(false);
  });

  test.each([
    ['น้ำ', 'น\u0e49\u0e4d\u0e32', 'น\u0e4d\u0e49\u0e32', 'น\u0e33\u0e49'],
    ['ที่', 'ท\u0e48\u0e35', 'ท\u0e35\u0e48\u0e48'],
    ['ผู้', 'ผ\u0e49\u0e39'],
    ['แมว', 'เเมว'],
    ['รายงาน', 'ราย\u200bงาน', '\ufeffราย\u2060งาน'],
    ['café', 'cafe\u0301', 'CAFÉ', 'ca\u00adfe\u200d\u0301'],
    ['straße', 'STRASSE', 'STRAẞE'],
    ['οδός', 'ΟΔΌΣ'],
    ['file', 'ﬁle', 'ｆｉｌｅ'],
    ["don't", 'don’t'],
    ['한', '\u1112\u1161\u11ab'],
  ])('finds %s however it is written', (...forms) => {
    for (const typed of forms) for (const text of forms) expect(matches(typed, `(${text})`)).toBe(true);
  });
});

describe('an excerpt', () => {
  test('gives the line, and the offset in code points of the text as it was written', () => {
    const before = '😀 ß\u200b  ﬁ cafe\u0301\r\n\r\n';
    expect(excerpt('น้ำ', `${before}ดื่มน\u0e4d\u0e49\u0e32เย็น\r\nnext`)).toEqual({
      offset: [...before].length,
      text: 'ดื่มน\u0e4d\u0e49\u0e32เย็น',
    });
  });

  test('is of the line that holds all the words', () => {
    const log = 'worker-7 ok\nworker-3 failed\n'.repeat(50);
    expect(excerpt('failed worker-7', `${log}09:14 worker-7 failed: disk\n${log}`)).toEqual({
      offset: log.length,
      text: '09:14 worker-7 failed: disk',
    });
  });

  test('is cut from a long line between whole characters', () => {
    const { offset, text } = excerpt('needle', `${'😀'.repeat(500)} needle${'😀'.repeat(500)}`);
    expect([offset, [...text].length, text.isWellFormed()]).toEqual([471, 200, true]);
    expect(text).toContain('😀 needle😀');
  });

  test('is absent if the text holds no word', () => expect(excerpt('needle', 'hay')).toBeUndefined());
});

test('every occurrence is found with its marks, and those that touch are joined', () => {
  const text = 'ก็ที่นี่ Report';
  const found = new SearchQuery('ท rep port').findAll(text);
  expect(found.map(({ start, end }) => text.slice(start, end))).toEqual(['ที่', 'Report']);
});

test('a range of folded text leads back to the characters that it came from', () => {
  const characters = [...'aeßİΣς ´\n\u00a0\u200b\u0301\u0323ﬁ😀𝐀นเแาำ\u0e4d\u0e49\u0e35\u1112\u1161\u11abｶﾞ'];
  const texts = fc.string({ unit: fc.constantFrom(...characters), minLength: 1, maxLength: 24 });
  const property = fc.property(texts, fc.nat(), (text, place) => {
    const folded = fold(text);
    const cut = nextClusterStart(text, place % text.length);
    expect(fold(text.slice(0, cut)) + fold(text.slice(cut))).toBe(folded);
    if (folded === '') return;
    const at = place % folded.length;
    const { start, end } = toOriginalRange(text, { start: at, end: at + 1 });
    expect(fold(text.slice(0, start)).length).toBeLessThanOrEqual(at);
    expect(fold(text.slice(0, end)).length).toBeGreaterThan(at);
    expect(nextClusterStart(text, start + 1)).toBe(end);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
