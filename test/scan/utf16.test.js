import { describe, expect, test } from 'vitest';
import { Scanner } from '../../src/scan/scanner.ts';
import { GITHUB } from './samples.js';

const scanner = new Scanner();

const littleEndian = (text) => Buffer.from(text, 'utf16le');

describe.each([
  ['little-endian', (text) => String(littleEndian(text))],
  ['big-endian', (text) => String(littleEndian(text).swap16())],
  ['after a BOM', (text) => String(littleEndian(`\uFEFF${text}`))],
  ['amid a letter', (text) => `Here is the file:\n${littleEndian(text)}\nThanks`],
  ['escaped in JSON', (text) => JSON.stringify(String(littleEndian(text)))],
])('UTF-16, %s', (_, encoded) => {
  test.each([
    ['PORT=1\r\nDB_PASSWORD=¤\r\n', 'Mango#2024', 'secret/password'],
    ['Café “🔔” password: ¤', 'Mango#2024', 'secret/password'],
    ['รหัสผ่านคือ¤ครับ', 'Mango#2024', 'secret/password'],
    ['¤', GITHUB.text, 'secret/github'],
    ['host=¤', '10%2E4.0.9', 'address/ipv4'],
  ])('gives up the value in %j', async (place, value, kind) => {
    const { text, kinds } = await scanner.redact(encoded(place.replace('¤', value)));
    expect(kinds).toEqual([kind]);
    const readable = text.replaceAll('\0', '').replaceAll('\\u0000', '');
    expect(value.match(/.{3}/g).filter((piece) => readable.includes(piece))).toEqual([]);
  });

  test('passes if it holds nothing', async () => {
    expect(await scanner.scan(encoded('The password is in the vault.\r\nรหัสผ่านอยู่ในตู้'))).toEqual([]);
  });
});

test("PowerShell's encoded command is read", async () => {
  const command = littleEndian('$password = "Mango#2024"').toString('base64');
  expect((await scanner.redact(`pwsh -EncodedCommand ${command}`)).text).toBe(
    'pwsh -EncodedCommand [redacted: secret/password]',
  );
});

test('a NUL between two strings does not join them', async () => {
  expect(await scanner.scan('10.4.0\0.9')).toEqual([]);
});
