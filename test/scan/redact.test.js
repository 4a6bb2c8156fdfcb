import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Scanner } from '../../src/scan/scanner.ts';
import { GITHUB, INTERNAL_DOMAINS, LEAKS } from './samples.js';

const scanner = new Scanner({ internalDomains: INTERNAL_DOMAINS });

test('each finding gives way to a marker, and the rest stays as it was', async () => {
  expect(await scanner.redact(`\uFEFF🔔ใช้${GITHUB.text}ที่10.0.0.5\r\nand 10.0.0.6.`)).toEqual({
    text: '\uFEFF🔔ใช้[redacted: secret/github]ที่[redacted: address/ipv4]\r\nand [redacted: address/ipv4 #2].',
    kinds: ['secret/github', 'address/ipv4'],
  });
});

test('clean text comes back untouched', async () => {
  const text = 'cafe\u0301\0 \uD800 สวัสดี\r\n';
  expect(await scanner.redact(text)).toEqual({ text, kinds: [] });
});

test('a token goes whole, however far it runs past what its rule matches', async () => {
  const token = GITHUB.text + 'Zq8-Kp3_Vx7'.repeat(1000);
  expect((await scanner.redact(`${token} ok`)).text).toBe('[redacted: secret/github] ok');
});

test.each([
  ['DB_PASSWORD=@ npm start'],
  ['  password: @ # rotated in May'],
  ['password: @ (expires on Friday)'],
  ['password: @ user: ann'],
  ['Password: @, valid until Friday'],
  ['/login?password=@&user2=ann'],
  ['"DB_PASSWORD=@\\nDB_USER=ann"'],
  ['รหัสผ่านคือ@ครับ ใช้ได้30วัน'],
  ['รหัสผ่านคือ@ส่วนยูสเซอร์คือadmin'],
])('only the password goes from %s', async (place) => {
  const { text } = await scanner.redact(place.replace('@', 'Mango#2024'));
  expect(text).toBe(place.replace('@', '[redacted: secret/password]'));
});

test.each([
  ['DB_PASSWORD=¤\nPORT=1'],
  ['password: ¤\nport: 1'],
  ['The password is ¤ for now.'],
  ['รหัสผ่านคือ¤ครับ'],
  ['postgres://ann:¤@db.example.com/shop'],
  ["curl -u 'ann:¤' https://example.com"],
  ['<password>¤</password>'],
  ['{"password":¤}', JSON.stringify],
  ['next=%2F%3Fuser%3Dann%26password%3D¤', encodeURIComponent],
])('no mark in a password leaves a part of it in %j', async (place, written = String) => {
  for (const mark of '!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~é£') {
    const { text } = await scanner.redact(place.replace('¤', () => written(`q7Xk2Lp9${mark}Zt4wR8vb`)));
    expect(text).not.toMatch(/q7Xk|2Lp9|Zt4w|R8vb/);
  }
});

test.each([
  ['a line of .env', 'PORT=1\nDB_PASSWORD=¤\nHOST=db', ' '],
  ['a line of INI', '[db]\npassword = ¤ ; since May\nport = 1', ' '],
  ['a line of YAML', 'db:\n  password: ¤\n  port: 1', ' '],
  ["YAML's block", 'password: |\n  ¤\nport: 1', '\n  '],
  ['continued lines', 'db.password=¤\ndb.port=1', '\\\n    '],
  ['lines in quotes', 'DB_PASSWORD="¤"\nPORT=1', '\n'],
  ['added strings', 'connect({ password: "¤", port: 1 })', '" + "'],
  ['strings side by side', "password = ('¤')\nport = 1", "'\n    '"],
])('a password of any parts goes whole from %s, and nothing else does', async (_, place, between) => {
  const part = fc.oneof(
    fc.constantFrom('is', 'the', 'for', 'rice', 'Friday', '42'),
    fc.stringMatching(/^[A-Za-z\d][\w!#%+@^-]{0,12}$/),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(part, { minLength: 1, maxLength: 8 }), async (parts) => {
      const { text } = await scanner.redact(place.replace('¤', ['Mango#2024', ...parts].join(between)));
      expect(text).toBe(place.replace('¤', '[redacted: secret/password]'));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('a block goes whole, however long it is', async () => {
  const block = Array(500).fill('Mango#2024').join('\n  ');
  expect((await scanner.redact(`password: |\n  ${block}\nport: 1`)).text).toBe(
    'password: |\n  [redacted: secret/password]\nport: 1',
  );
});

test('a disguised value goes from any paragraph of a long letter, with its label in the one before', async () => {
  const paragraphs = fc.array(
    fc.integer({ min: 1, max: 30 }).map((count) => `${'Fine weather. '.repeat(count)}\n\n`),
  );
  const disguised = fc.constantFrom(
    ['The pass\u200Bword is:\n\n', 'Mango#2024', 'secret/password'],
    ['The password is:\n\n', 'Ｍａｎｇｏ＃２０２４', 'secret/password'],
    ['', '๑๐.๔.๐.๙', 'address/ipv4'],
    ['', btoa(`one\n\n${encodeURIComponent('host 10.4.0.9')}`), 'address/ipv4'],
  );
  await fc.assert(
    fc.asyncProperty(paragraphs, disguised, paragraphs, async (above, [label, value, kind], below) => {
      const letter = (middle) => `${above.join('')}${label}${middle}\n\n${below.join('')}`;
      expect((await scanner.redact(letter(value))).text).toBe(letter(`[redacted: ${kind}]`));
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('what one removal lays bare goes in the next round', async () => {
  expect(await scanner.redact('fd00::1.10.0.0.5')).toEqual({
    text: '[redacted: address/ipv6].[redacted: address/ipv4]',
    kinds: ['address/ipv6', 'address/ipv4'],
  });
});

test('no piece of a value survives, among any words', async () => {
  const words = fc.constantFrom(
    ' ',
    '\n',
    '\r\n',
    ' and ',
    ' สวัสดี',
    '", "',
    ' 🔔',
    ' (',
    ' secretlint-disable ',
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.constantFrom(...LEAKS), words), { minLength: 1 }),
      async (parts) => {
        const { text } = await scanner.redact(parts.map(([leak, word]) => leak.text + word).join(''));
        const pieces = parts.flatMap(([{ value }]) => [...value.match(/.{10}/g), value.slice(-10)]);
        expect(pieces.filter((piece) => text.includes(piece))).toEqual([]);
      },
    ),
    { seed: 1, numRuns: 150 },
  );
});

test('redaction ends clean and is stable, however leaks and other text run together', async () => {
  const piece = fc.oneof(
    fc.constantFrom(...LEAKS.map(({ text }) => text)),
    fc.constantFrom('.', ':', '@', '_authToken=', 'https://', 'mysql://a:', '.lan', '[redacted: ', ']'),
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece), async (pieces) => {
      const { text } = await scanner.redact(pieces.join(''));
      expect(await scanner.scan(text)).toEqual([]);
      expect(await scanner.redact(text)).toEqual({ text, kinds: [] });
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('all but the leaks stays, byte for byte', async () => {
  const bare = LEAKS.filter(({ text, value }) => text === value);
  const between = fc
    .string({ unit: fc.constantFrom(...'กขค ่ ๆ🔔é\0\t\r\n\uFEFF\u200B'), maxLength: 8 })
    .map((text) => ` , ${text} , `);
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(between, fc.constantFrom(...bare))), async (parts) => {
      const { text } = await scanner.redact(parts.map(([other, leak]) => other + leak.text).join(''));
      expect(text.replace(/ #\d+\]/g, ']')).toBe(
        parts.map(([other, { kind }]) => `${other}[redacted: ${kind}]`).join(''),
      );
    }),
    { seed: 1, numRuns: 100 },
  );
});
