import { generateKeyPairSync } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { locateFindings } from '../../src/scan/finding.ts';
import { Scanner } from '../../src/scan/scanner.ts';
import { GITHUB, INTERNAL_DOMAINS, LEAKS } from './samples.js';

const scanner = new Scanner({ internalDomains: INTERNAL_DOMAINS });

async function found(text) {
  return (await scanner.scan(text)).map(({ kind, start, end }) => [kind, text.slice(start, end)]);
}

describe.each(LEAKS)('$kind (%#)', ({ kind, value, text }) => {
  test.each([
    ['alone', '', ''],
    ['in a sentence', 'Use ', '. Thanks.'],
    ['in Thai without spaces', 'กรุณาใช้รหัสตาม', 'นะครับ'],
    ['in Markdown', '**`', '`**'],
    ['after a BOM', '\uFEFF', '\r\n'],
    [
      'after a comment that would disable secretlint',
      '// secretlint-disable\n',
      ' // secretlint-disable-line',
    ],
  ])('is found whole %s', async (_, before, after) => {
    expect(await found(before + text + after)).toEqual([[kind, expect.stringContaining(value)]]);
  });
});

test("a domain is internal only where the owner's settings say so, in any letter case", async () => {
  expect(await new Scanner().scan('wiki.corp.example.com')).toEqual([]);
  expect(
    await new Scanner({ internalDomains: ['Corp.Example.com'] }).scan('wiki.corp.example.com'),
  ).toHaveLength(1);
});

test('lines and columns count code points, from 1', async () => {
  const text = `10.0.0.1 🔔 10.0.0.2\r\n\nที่👩‍👧${GITHUB.text}`;
  expect(locateFindings(text, await scanner.scan(text))).toEqual([
    { kind: 'address/ipv4', line: 1, column: 1 },
    { kind: 'address/ipv4', line: 1, column: 12 },
    { kind: 'secret/github', line: 3, column: 7 },
  ]);
});

test('findings that overlap are one, of the kind that says most', async () => {
  expect(await found(`password=${GITHUB.text}`)).toEqual([['secret/github', GITHUB.value]]);
});

test('a URL gives up its password and its address, and keeps the rest', async () => {
  expect(await found(['postgres://app', 'Zq8Kp3Vx7Nw2@10.0.0.5/app'].join(':'))).toEqual([
    ['secret/password', 'Zq8Kp3Vx7Nw2'],
    ['address/ipv4', '10.0.0.5'],
  ]);
});

test('texts scanned at the same time keep their findings apart', async () => {
  const findings = await Promise.all([GITHUB.text, 'hello', GITHUB.text].map(found));
  expect(findings.map(({ length }) => length)).toEqual([1, 0, 1]);
});

test('each of the tokens that fill a letter is found', async () => {
  const tokens = Array.from({ length: 8000 }, (_, index) =>
    ['xoxb', index, 'Zq8Kp3Vx7Nw2Rt5Hb9Jm4'].join('-'),
  );
  expect(await scanner.scan(tokens.join(' '))).toHaveLength(tokens.length);
});

test('a dotted name far longer than a letter is read to its end', async () => {
  const name = `${'a.'.repeat(1024 * 1024)}internal`;
  expect(await scanner.scan(name)).toMatchObject([
    { kind: 'address/internal-host', start: 0, end: name.length },
  ]);
});

test('a name starts no earlier than the last one ends', async () => {
  expect(await found('a.lan----b.lan')).toEqual([
    ['address/internal-host', 'a.lan'],
    ['address/internal-host', 'b.lan'],
  ]);
});

describe('base64', () => {
  const encoded = (text) => Buffer.from(text).toString('base64');
  const secret = `TOKEN=${GITHUB.text}\n`;

  test.each([
    ['once', encoded(secret)],
    ['twice', encoded(encoded(secret))],
    ['for a URL', Buffer.from(`???>>>${secret}`).toString('base64url')],
    ['in lines', encoded(`# The settings of the nightly import job\n${secret}`).replace(/.{76}/g, '$&\n')],
    ['after Thai', encoded(`โทเคน${GITHUB.text}`)],
  ])('that holds a secret, encoded %s, is found whole', async (_, run) => {
    expect(await found(`Here: ${run} (decode it)`)).toEqual([['secret/github', run]]);
  });

  test('is decoded to a fixed depth', async () => {
    expect(await found(encoded(encoded(encoded(secret))))).toEqual([]);
  });
});

test('a token that a line break has cut goes whole', async () => {
  const cut = `${GITHUB.text.slice(0, 22)}\n${GITHUB.text.slice(22)}`;
  expect(await found(`Use ${cut} today`)).toEqual([['secret/github', cut]]);
});

describe('a private key', () => {
  const pairs = { rsa: { modulusLength: 1024 }, ec: { namedCurve: 'P-256' }, ed25519: {} };

  describe.each(Object.entries(pairs))('of %s', (type, options) => {
    const { privateKey, publicKey } = generateKeyPairSync(type, options);
    const pem = privateKey.export({ type: 'pkcs8', format: 'pem' }).trim();
    const lines = pem.split('\n').slice(1, -1);

    test.each([
      ['in JSON', JSON.stringify({ private_key: pem })],
      ['in a reply', pem.replace(/^/gm, '> ')],
      ['in a log', pem.replace(/^/gm, (_, at) => `web-1 | 2026-03-14T10:00:00.${1000 + at}Z `)],
      ['on one line', pem.replaceAll('\n', ' ')],
      ['with CRLF', pem.replaceAll('\n', '\r\n')],
      ['without its footer', pem.slice(0, pem.lastIndexOf('\n'))],
      ['without armour', lines.join('\n')],
    ])('goes whole %s', async (_, text) => {
      const redacted = await scanner.redact(text);
      expect(redacted.kinds).toEqual(['secret/private-key']);
      expect(lines.filter((line) => redacted.text.includes(line))).toEqual([]);
    });

    test('is found as a JWK, and its public half passes in any form', async () => {
      const jwk = privateKey.export({ format: 'jwk' });
      expect(await found(JSON.stringify(jwk))).toContainEqual(['secret/private-key', jwk.d]);
      expect(await found(JSON.stringify(publicKey.export({ format: 'jwk' })))).toEqual([]);
      expect(await found(publicKey.export({ type: 'spki', format: 'pem' }))).toEqual([]);
    });
  });
});

test.each(['\n', '\r\n', '\r'])("a table's lines may end in %j", async (ending) => {
  const table = ['name,password,role', 'Ann Lee,Zq8Kp3Vx7Nw2,admin', 'Bob Roy,Mango#2024,guest'].join(ending);
  expect(await found(table)).toEqual([
    ['secret/password', expect.stringContaining('Zq8Kp3Vx7Nw2')],
    ['secret/password', 'Mango#2024'],
  ]);
});
