import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { screenFile } from '../../../../../src/relay/mail/files/screen/screen-file.ts';
import { refusalOf, startRelay } from '../../../../support/relay.js';
import { fakeGithubToken } from '../../../../support/secrets.js';
import { concat, fakePassword, sheetOf, xlsxOf, zipOf } from '../extract/samples.js';

async function screener(settings) {
  const relay = await startRelay({ settings });
  const screen = (name, data, options) =>
    screenFile(relay.owner, { name, bytes: Buffer.from(data) }, { agent: 'muse', ...options });
  return { relay, screen };
}

const token = fakeGithubToken();
const SOUND = concat('fLaC', [0, 0, 0, 0x22, 0x80]);

test('text passes as it came, or is refused, or is redacted if its sender asks', async () => {
  const { relay, screen } = await screener();
  const bytes = Buffer.from('\uFEFFสวัสดี\r\n');
  expect(await screen('a.png', bytes, { redact: true })).toEqual({
    name: 'a.png',
    type: 'text/plain',
    bytes,
    text: Buffer.from('สวัสดี\r\n'),
    scanned: true,
  });
  expect(await screen('empty', '')).toMatchObject({ text: Buffer.of(), scanned: true });

  expect(await refusalOf(screen('10.0.0.5.log', `a\n${token}`, { index: 2 }))).toEqual({
    code: 'leak_detected',
    message: expect.stringContaining('redact: true'),
    findings: [
      { kind: 'address/ipv4', field: 'attachments', index: 2, line: 1, column: 1, place: 'name' },
      { kind: 'secret/github', field: 'attachments', index: 2, line: 2, column: 1 },
    ],
  });
  expect(await screen('10.0.0.5.log', `\uFEFFa\r\n${token}`, { redact: true })).toMatchObject({
    name: 'redacted.log',
    bytes: Buffer.from('\uFEFFa\r\n[redacted: secret/github]'),
    redactions: [{ kind: 'address/ipv4' }, { kind: 'secret/github', field: 'attachments', index: 0 }],
  });
  expect(await relay.rows('leak_refusals')).toMatchObject([{ agent: 'muse' }]);
  expect(await relay.everythingKept()).not.toContain(token);
});

test("text in another encoding is redacted to UTF-8, and a document with the owner's own value is refused", async () => {
  const { screen } = await screener({ gate: { on_leak: 'redact' }, secret_values: 'blue heron' });
  const [text, workbook] = await Promise.all([
    screen('a.txt', iconv.encode(`รหัสผ่าน: ${fakePassword()}`, 'tis-620')),
    refusalOf(screen('a.xlsx', xlsxOf({ Birds: sheetOf([['a'], ['blue heron']]) }), { agent: 'grok' })),
  ]);
  expect(text.bytes.toString()).toBe('\uFEFFรหัสผ่าน: [redacted: secret/password]');
  expect(workbook).toMatchObject({
    message: expect.not.stringContaining('redact'),
    findings: [{ kind: 'secret/exact-value', place: 'sheet Birds', line: 2 }],
  });
});

test('gate.allow_unscanned lets a type pass unscanned, also inside another file, and never with a finding', async () => {
  const { screen } = await screener({ gate: { allow_unscanned: 'audio/*' } });
  const [allowed, leaking, unknown] = await Promise.all([
    screen('a.zip', zipOf({ 'a.flac': SOUND, 'a.txt': 'Hello' })),
    refusalOf(screen('a.flac', concat(SOUND, token), { agent: 'grok' })),
    screen('a.zip', zipOf({ 'a.flac': SOUND, 'b.bin': concat([0x80, 0, 1]) }), {
      agent: 'chatgpt',
      index: 1,
    }).catch((error) => error),
  ]);
  expect(allowed).toMatchObject({
    type: 'application/zip',
    scanned: false,
    text: Buffer.from('## a.txt\n\nHello'),
  });
  expect(leaking.code).toBe('leak_detected');
  expect(unknown).toMatchObject({
    code: 'unscannable',
    message: expect.stringMatching(
      /^The gate cannot read "b.bin" \(application\/octet-stream\).* Send text, a PDF/,
    ),
    details: { index: 1, type: 'application/octet-stream', place: 'b.bin' },
    forOwner: { th: expect.stringContaining('อ่านไฟล์ชนิดนี้ไม่ได้') },
  });
});
