// Files that need the scanner's child process, and files of the largest size.

import { createHash } from 'node:crypto';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { verify } from '../../../../src/index.ts';
import { fileRows, sendFiles, sha256 } from '../../../support/files.js';
import { intruderOn } from '../../../support/intruder.js';
import { callTool, ERAS, mcpClient } from '../../../support/mcp.js';
import { refusalOf, startRelay } from '../../../support/relay.js';
import { concat, fakePassword, numbers } from './extract/samples.js';

const noise = (outputLength) => createHash('shake256', { outputLength }).update('seed').digest();

test('a model gets an image as an image, in a type and size that apps accept', async () => {
  const relay = await startRelay();
  const bytes = await sharp({ create: { width: 2400, height: 300, channels: 3, background: 'teal' } })
    .tiff()
    .toBuffer();
  const { upload } = await relay.as('muse').uploadFile({ name: 'wide.tiff', bytes });
  const { id } = await sendFiles(relay, [{ upload }]);
  const args = { id, attachment: 'wide.tiff' };

  let picture;
  for (const era of ERAS) {
    const client = await mcpClient(era, relay.url, relay.keys.grok.key);
    const { content, structuredContent } = await client.callTool({ name: 'read_letter', arguments: args });
    expect([content.map(({ type }) => type), structuredContent]).toEqual([['text', 'image'], undefined]);
    picture = Buffer.from(content[1].data, 'base64');
    const { format, width } = await sharp(picture).metadata();
    expect([content[1].mimeType, width]).toEqual([`image/${format}`, 1568]);
    expect(['png', 'jpeg']).toContain(format);
    const { download_url } = JSON.parse(content[0].text);
    expect(sha256(Buffer.from(await (await fetch(download_url)).arrayBuffer()))).toBe(sha256(bytes));
  }

  await intruderOn(relay).change(
    'file_pieces',
    { sha256: sha256(picture) },
    { data: Buffer.from('planted') },
  );
  const client = await mcpClient(2026, relay.url, relay.keys.grok.key);
  expect(await callTool(client, 'read_letter', args)).toMatchObject({ error: { code: 'tampered' } });
});

test('25 MiB travel byte for byte and can be exported, and one byte more is refused', async () => {
  const relay = await startRelay({ settings: { gate: { allow_unscanned: ['application/octet-stream'] } } });
  const bytes = Buffer.concat([Buffer.alloc(64, 1), noise(25 * 2 ** 20 - 64)]);
  const { upload } = await relay.as('muse').uploadFile({ name: 'model.bin', bytes });
  const tooLarge = sendFiles(relay, [{ upload }, { name: 'a.txt', text: 'x' }]);
  expect(await refusalOf(tooLarge)).toMatchObject({ code: 'too_large', limit: bytes.length });

  const { id, attachments } = await sendFiles(relay, [{ upload }], { cc: ['chatgpt'] });
  expect(attachments).toMatchObject([{ size: bytes.length, sha256: sha256(bytes), scanned: false }]);
  expect(sha256(await relay.as('grok').downloadFile({ id, name: 'model.bin' }))).toBe(sha256(bytes));
  expect(await relay.as('grok').readLetter({ id, attachment: 'model.bin' })).not.toHaveProperty('text');
  expect(await fileRows(relay)).toMatchObject({ files: 1, letter_files: 2 });
  expect(await verify((await relay.home.run(['export', 'grok'])).stdout)).toMatchObject({ valid: true });
});

/** A quiet tone with hiss. Read as UTF-16, it is full of printable strings. */
function recording(samples) {
  const hiss = noise(samples);
  const sound = Int16Array.from(hiss, (byte, at) => 90 * Math.sin(at / 23) + (byte - 128) / 4);
  const format = concat(numbers(4, 16), numbers(2, 1, 1), numbers(4, 8000, 16_000), numbers(2, 2, 16));
  const [data, size] = [Buffer.from(sound.buffer), sound.byteLength];
  return concat('RIFF', numbers(4, 36 + size), 'WAVEfmt ', format, 'data', numbers(4, size), data);
}

test('an allowed recording is not refused for what its samples spell, but is for a password in it', async () => {
  const relay = await startRelay({ settings: { gate: { allow_unscanned: ['audio/*'] } } });
  const upload = (...notes) =>
    relay.as('muse').uploadFile({ name: 'call.wav', bytes: concat(recording(2 ** 20), ...notes) });
  expect(await upload('\0Pw=a&)2x\0B.LaN+od\0')).toMatchObject({ type: 'audio/wav', scanned: false });
  const settings = ['Server=db;Uid=sa;Pwd=', 'DB_PASS='].map((name) => name + fakePassword());
  for (const note of [
    ...settings,
    `password=${fakePassword()}`,
    `รหัสผ่าน: ${fakePassword()}`,
    'see db1.corp.internal',
  ])
    expect((await refusalOf(upload(`\0${note}\0`))).code).toBe('leak_detected');
});
