import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatPart, PART_LENGTH, splitLetter } from '../../../../src/teamwork/rooms/posting/parts.ts';
import { textIn } from '../../support/discord.js';

const split = (body, more) => splitLetter({ to: 'room:team', subject: '', body, ...more });
const texts = (body, more) => split(body, more).map(({ text }) => text);
const characters = (text) => Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);

test.each([
  ['a Thai syllable', 'น้ำ'],
  ['stacked Thai marks', 'ปั๊'],
  ['a family', '👨‍👩‍👧‍👦'],
  ['a flag', '🇹🇭'],
  ['a keycap', '1️⃣'],
  ['a skin tone', '👍🏽'],
  ['CRLF', '\r\n'],
])('%s is never cut, wherever the limit falls in it', (_, character) => {
  for (let shift = 0; shift < character.length; shift++) {
    const body = 'x'.repeat(shift) + character.repeat(Math.ceil(2100 / character.length));
    const parts = texts(body);
    expect(parts).toHaveLength(2);
    expect(parts.flatMap(characters)).toEqual(characters(body));
  }
});

test('a cut falls after a line, or else a space, or else a Thai word', () => {
  expect(texts('one line of words\n'.repeat(150))[0]).toMatch(/words\n$/);
  expect(texts('unbreakable '.repeat(200))[0]).toMatch(/unbreakable $/);
  for (let shift = 0; shift < 8; shift++)
    expect(texts(`${'1'.repeat(shift)}${'โรงเรียน'.repeat(300)}`)[1]).toMatch(/^(โรง|เรียน)/);
});

test('a character with more marks than a post holds is cut between them', () => {
  const body = `a${'\u{E0100}'.repeat(3000)}`;
  expect(texts(body).join('')).toBe(body);
  expect(texts(body).every((text) => text.isWellFormed() && text.length <= PART_LENGTH)).toBe(true);
});

test('the subject and the other recipients stand above the body', () => {
  expect(texts('Body', { subject: 'Hello', cc: ['grok'] })).toEqual([
    'Subject: Hello\nTo: room:team\nCc: grok\n\nBody',
  ]);
});

test('the largest letter fits in posts under the longest name', () => {
  const parts = split('x'.repeat(256 * 1024));
  expect(parts.at(-1).label).toBe('part 140 of 140');
  expect(Math.max(...parts.map((part) => formatPart(part, 'n'.repeat(64)).length))).toBeLessThanOrEqual(2000);
});

test('any text arrives whole, inside its code block', () => {
  const piece = fc.constantFrom(
    '`',
    '```',
    '\n',
    ' ',
    'น้ำ',
    '👩‍💻',
    '\uD83D',
    '@everyone',
    '**',
    'word',
    '\\',
  );
  const run = fc.tuple(piece, fc.integer({ min: 1, max: 700 })).map(([text, times]) => text.repeat(times));
  fc.assert(
    fc.property(fc.array(run, { minLength: 1, maxLength: 8 }), (runs) => {
      const body = runs.join('');
      const shown = split(body).map((part) => textIn({ content: formatPart(part) }));
      expect(shown.every((text) => text.isWellFormed() && text.length <= PART_LENGTH)).toBe(true);
      expect(shown.join('').replaceAll('\u200B', '')).toBe(body.toWellFormed());
    }),
    { seed: 16, numRuns: 100 },
  );
});
