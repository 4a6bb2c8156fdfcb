import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { extractPlainText } from '../../../../../src/relay/mail/files/extract/text/plain-text.ts';
import { findBinaryBlocks } from '../../../../../src/scan/binary-patch.ts';
import { fakeGithubToken, randomWord } from '../../../../support/secrets.js';
import { concat, fakePassword, scanHere, scanner, zipOf } from './samples.js';

const THAI = 'รายงานประจำเดือน\r\nยอดขายเพิ่มขึ้น 12%\r\n';

test.each([
  ['utf-8', true],
  ['utf-16le', true],
  ['utf-16be', true],
  ['utf-16le', false],
  ['utf-16be', false],
  ['utf-32le', true],
  ['tis-620', false],
])('text in %s (BOM: %s) reads the same, and its Thai label is understood', async (encoding, addBOM) => {
  const encode = (text) => iconv.encode(text, encoding, { addBOM });
  expect(await scanHere(encode(THAI))).toMatchObject({
    type: 'text/plain',
    text: THAI,
    findings: [],
    unreadable: [],
  });
  for (const before of ['', 'The printer is on the second floor, and the key is with the guard.\r\n'])
    expect((await scanHere(encode(`${before}รหัสผ่าน: ${fakePassword()}`))).findings).toMatchObject([
      { kind: 'secret/password', column: 11 },
    ]);
});

test.each([
  ['windows-1252', 'Le café de la gare est fermé à cause des travaux, et la réunion a été déplacée.'],
  ['windows-1251', 'Отчёт за прошлый месяц готов, и его можно отправить в бухгалтерию для проверки.'],
  ['shift_jis', '先月の報告書ができましたので、経理部に送ってください。よろしくお願いします。'],
])('text in %s is not taken for Thai', async (encoding, text) => {
  expect((await scanHere(iconv.encode(text, encoding))).text).toBe(text);
});

test.each([
  'BM is a ticker',
  'MZ is a code',
  'GIF files are old',
  '<?xml version="1.0"?><a/>',
  '\x1b[1mlog\0\0line',
])('the text %j is text, whatever it starts with', async (text) => {
  expect(await scanHere(text)).toMatchObject({
    type: 'text/plain',
    text: text.replaceAll('\0', ''),
    unreadable: [],
  });
});

test('a log with one cut character is still UTF-8', async () => {
  const { text } = await scanHere(concat(THAI.repeat(3), [0xe0, 0xb8], '\nend'));
  expect(text).toContain(THAI);
});

test.each([
  ['a data URL', (base64) => `<a href="data:application/gzip;base64,${base64}">x</a>`],
  ['a mail', (base64) => `--part\r\n\r\n${base64.replace(/.{76}/g, '$&\r\n')}\r\n\r\n--part--`],
  ['a notebook', (base64) => JSON.stringify({ output: base64.replace(/.{76}/g, '$&\n') })],
  ['a URL', (base64) => `url(data:application/gzip;base64,${encodeURIComponent(base64)})`],
  ['JSON with escapes', (base64) => `"${base64.replaceAll('/', '\\/').replaceAll('+', '\\u002B')}"`],
  ['strings that code joins', (base64) => `DATA = (\n${base64.replace(/.{1,72}/g, '    b"$&"\n')})`],
  ['a patch', (base64) => `@@ -0,0 +1,5 @@\n${base64.replace(/.{1,76}/g, '+$&\n')}+\n+end\n`],
  ['lines that a prefix shifts', (base64) => `src="data:;base64,${base64}"`.replace(/.{76}/g, '$&\n')],
])('a file in base64 is read in %s', async (_, wrap) => {
  const scanWith = (text) => scanHere(wrap(gzipSync(`${randomWord(200)} ${text}`).toString('base64')));
  expect(await scanWith('')).toMatchObject({ findings: [], unreadable: [] });
  expect((await scanWith(fakeGithubToken())).findings).toMatchObject([
    { kind: 'secret/github', place: 'embedded file 1' },
  ]);
});

test.each([
  ['application/rtf', '{\\rtf1\\ansi \\u3619?}'],
  ['application/x-7z-compressed', concat([0x37, 0x7a, 0xbc, 0xaf, 0x27, 0x1c, 0, 4])],
  ['application/octet-stream', concat([0x80, 0, 1, 2, 0xfe, 0x99])],
])('%s is unreadable', async (type, bytes) => {
  expect(await scanHere(bytes)).toMatchObject({
    type,
    unreadable: [{ type, reason: { en: expect.stringContaining('does not read this type') } }],
  });
});

test('a log with control characters and a cut character is text, and one with packed data in it is not', async () => {
  const log = concat('\x1b[m\x0fbuild \x01 เสร็จ\n'.repeat(2000), [0xe0, 0xb8], '\n');
  expect(await scanHere(log)).toMatchObject({ text: expect.stringContaining('เสร็จ'), unreadable: [] });
  expect((await scanHere(concat(log, gzipSync(randomWord(300))))).unreadable).toHaveLength(1);
});

test('a log may quote the start of a file, but a long file that is cut short, or an encrypted one, is unreadable', async () => {
  const base64 = gzipSync(randomWord(20_000)).toString('base64');
  const unreadableIn = async (quoted) => (await scanHere(`POST {"file":"${quoted}..."}`)).unreadable;
  expect(await unreadableIn(base64.slice(0, 500))).toEqual([]);
  expect(await unreadableIn(base64.slice(0, 10_000))).toMatchObject([{ place: 'embedded file 1' }]);
  expect(
    await unreadableIn(zipOf({ a: { data: 'a'.repeat(50), flags: 1 } }).toString('base64')),
  ).toMatchObject([{ reason: { en: expect.stringContaining('encrypted') } }]);
});

/** What Git prints for a change from one binary file to another. */
function binaryPatch(before, after) {
  const cwd = mkdtempSync(join(tmpdir(), 'waxbell-patch-'));
  writeFileSync(join(cwd, 'a'), before);
  writeFileSync(join(cwd, 'b'), after);
  const { stdout } = spawnSync('git', ['diff', '--no-index', '--binary', 'a', 'b'], { cwd });
  rmSync(cwd, { recursive: true });
  return stdout;
}

test("the binary files in Git's patches are read, and a change to one is unreadable", async () => {
  const packed = gzipSync(randomWord(3000));
  const leaking = gzipSync(fakeGithubToken());
  expect(await scanHere(binaryPatch('', packed))).toMatchObject({ findings: [], unreadable: [] });
  expect((await scanHere(binaryPatch(leaking, ''))).findings).toMatchObject([{ place: 'binary patch 2' }]);
  expect((await scanHere(binaryPatch(packed, concat(packed, leaking)))).unreadable).toMatchObject([
    { reason: { en: expect.stringContaining('--no-binary') } },
  ]);
});

test('base85 that looks like a password is none', async () => {
  const line = 'zFG{Mb(~ghu8p4B9<&-cS<pW`JS=sfGe@W{^V>1hI^sj(U6Pp{RTI?RCRmx9Y^2mXg\n';
  expect(await scanner.scan(line)).toHaveLength(1);
  expect(await scanner.scan(`GIT binary patch\nliteral 52\n${line}\n`)).toEqual([]);
});

test('a line of wrapped base64 that starts like a token is none', async () => {
  const line = `1//${randomWord(73)}\r\n`;
  expect(await scanner.scan(`\r\n${line}`)).toHaveLength(1);
  expect(await scanner.scan(`\r\n${randomWord(76)}\r\n${line}`)).toEqual([]);
});

test('a binary patch of many megabytes is found whole', () => {
  const patch = `GIT binary patch\nliteral 1\n${`z${'0'.repeat(65)}\n`.repeat(350_000)}`;
  expect(findBinaryBlocks(patch)).toMatchObject([{ end: patch.length }]);
});

test('a line that was appended to a UTF-16 log in UTF-8 is read', async () => {
  const log = Buffer.from('\uFEFFstarted\r\n', 'utf16le');
  expect((await scanHere(concat(log, `รหัสผ่าน: ${fakePassword()}\r\n`))).findings).toMatchObject([
    { kind: 'secret/password' },
  ]);
});

const mailOf = (encoding, body) =>
  `--b\r\nContent-Transfer-Encoding: ${encoding}\r\nContent-Type: text/plain;\r\n name=a\r\n\r\n${body}\r\n--b--\r\n`;
const attached = (bytes) => mailOf('base64', bytes.toString('base64').replace(/.{76}/g, '$&\r\n'));
const quoted = (bytes) =>
  mailOf('quoted-printable', bytes.toString('hex').replace(/../g, '=$&').replace(/.{75}/g, '$&=\r\n'));

test.each([
  ['quoted-printable', 'utf-8', quoted, 'mail part 1'],
  ['quoted-printable', 'tis-620', quoted, 'mail part 1'],
  ['base64', 'utf-16', attached, 'embedded file 1'],
  ['base64', 'tis-620', attached, 'embedded file 1'],
])("a saved mail's %s part in %s is read", async (_, encoding, wrap, place) => {
  const mailWith = (text) => wrap(iconv.encode(THAI.repeat(3) + text, encoding));
  expect(extractPlainText(Buffer.from(mailWith('')))).toBeUndefined();
  expect(await scanHere(mailWith(''))).toMatchObject({ findings: [], unreadable: [] });
  expect((await scanHere(mailWith(`รหัสผ่าน: ${fakePassword()}`))).findings).toMatchObject([{ place }]);
});

test('a file in base64 that the gate cannot read makes the text unreadable', async () => {
  const noise = gzipSync(randomWord(20_000)).subarray(10);
  const oldOffice = concat([0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1, 0x1a, 0xe1], noise).toString('base64');
  expect((await scanHere(`{"file":"${oldOffice}"}`)).unreadable).toMatchObject([
    { type: 'application/x-cfb' },
  ]);
  expect((await scanHere(attached(concat([0x80, 0], noise)))).unreadable).toMatchObject([
    { place: 'embedded file 1' },
  ]);
});
