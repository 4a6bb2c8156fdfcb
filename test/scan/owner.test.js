import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LinearPattern } from '../../src/scan/owner/pattern.ts';
import { Scanner } from '../../src/scan/scanner.ts';
import { GITHUB, LEAKS } from './samples.js';

const redacted = async (options, text) => (await new Scanner(options).redact(text)).text;
const matches = (source, text) =>
  new LinearPattern(source).find(text).map(({ start, end }) => text.slice(start, end));

test.each([
  ['ACME-\\d{4,}', 'ACME-12 ACME-123456.', ['ACME-123456']],
  ['(?i)acme\\-[a-f]+', 'ACME-Fab', ['ACME-Fab']],
  ['/\\bcat\\b/i', 'concat, Cat', ['Cat']],
  ['^id: .+$', 'no id: 1\nid: 2\n', ['id: 2']],
  ['^id: \\d+$', 'id: 1\r\nid: 2\r\n', ['id: 1', 'id: 2']],
  ['\\p{Script=Thai}+', 'a ลับ b', ['ลับ']],
  ['ลับ[๐-๙]+|🔔{2}', 'เอกสารลับ๑๒ 🔔🔔', ['ลับ๑๒', '🔔🔔']],
])('the pattern %s on %j', (source, text, expected) => {
  expect(matches(source, text)).toEqual(expected);
});

test('a pattern covers exactly the characters that some match of the same RegExp does', () => {
  const { source } = fc.letrec((tie) => ({
    source: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('a', 'b', '[ab]', '.'),
      fc.tuple(tie('source'), tie('source')).map((parts) => parts.join('')),
      fc.tuple(tie('source'), tie('source')).map((parts) => `(${parts.join('|')})`),
      fc
        .tuple(tie('source'), fc.constantFrom('*', '+', '?', '{2}', '{1,3}'))
        .map(([part, sign]) => `(${part})${sign}`),
    ),
  }));
  const covered = (spans) => new Set(spans.flatMap(({ start, end }) => [...Array(end).keys()].slice(start)));
  fc.assert(
    fc.property(source, fc.string({ unit: fc.constantFrom(...'abc'), maxLength: 7 }), (written, text) => {
      const whole = new RegExp(`^(?:${written})$`);
      fc.pre(!whole.test(''));
      const places = [...Array(text.length).keys()];
      const spans = places.flatMap((start) => places.map((last) => ({ start, end: last + 1 })));
      const expected = spans.filter(({ start, end }) => whole.test(text.slice(start, end)));
      expect(covered(new LinearPattern(written).find(text))).toEqual(covered(expected));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a pattern that would stall a RegExp ends', () => {
  expect(matches('(a+)+b', 'a'.repeat(50_000))).toEqual([]);
  expect(matches('C-\\d+(.*PIN)?', 'C-1 '.repeat(60_000))).toHaveLength(60_000);
});

test.each([
  ['(a', 'is not a regular expression'],
  ['a*', 'matches empty text'],
  ['a(?=b)', 'cannot look ahead'],
  ['(a)\\1', 'cannot refer back'],
  ['a+?', 'cannot have a lazy repeat'],
  ['((a{99}){99}){99}', 'is too large'],
  ['(){999999999}a', 'is too large'],
])('the pattern %s %s', (source, reason) => {
  expect(() => new LinearPattern(source)).toThrow(reason);
});

test('patterns and exact values are found through disguises, and their markers are stable', async () => {
  const options = {
    patterns: [{ name: 'case', pattern: new LinearPattern('case|C-\\d+') }],
    values: ['open sesame'],
  };
  const clean = await redacted(options, 'C-๑๒, open%20sesame, b3BlbiBzZXNhbWU=');
  expect(clean).toBe(
    '[redacted: secret/case], [redacted: secret/exact-value], [redacted: secret/exact-value]',
  );
  expect(await redacted(options, clean)).toBe(clean);
});

test.each([
  ['10.4.0.0/16', '::ffff:10.4.9.9, ip-10-4-0-9 and 010.004.000.001', '10.5.0.1'],
  ['192.168.1.1', '192.168.1.1', '192.168.1.10'],
  ['fd00:1::/32', 'FD00:1::5', 'fd00:2::5'],
  ['Printer.local', 'printer.LOCAL', 'my.printer.local'],
  ['*.dev.internal', 'a.b.dev.internal', 'predev.internal'],
  [GITHUB.value, `TOKEN=${GITHUB.value}`, `${GITHUB.value}Z`],
])('an exception lets its own through, and no more (%#)', async (exception, allowed, barred) => {
  expect(await redacted({ exceptions: [exception] }, allowed)).toBe(allowed);
  expect(await redacted({ exceptions: [exception] }, barred)).toMatch(/^\[redacted: [\w/-]+\]$/);
});

test('an ignored kind passes, and hides no other', async () => {
  expect(
    await redacted({ ignoredKinds: ['address/ipv4', 'secret/password'] }, `10.0.0.5 password=${GITHUB.text}`),
  ).toBe('10.0.0.5 password=[redacted: secret/github]');
});

test("no exception lets one of waxbell's own credentials through", async () => {
  const { value } = LEAKS.find(({ kind }) => kind === 'secret/waxbell');
  expect(await redacted({ exceptions: [value] }, value)).toBe('[redacted: secret/waxbell]');
});
