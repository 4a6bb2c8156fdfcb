import { describe, expect, test, vi } from 'vitest';
import { HOUR } from '../../../../src/platform/clock.ts';
import { sendThroughGate } from '../../../../src/relay/mail/send/gate.ts';
import {
  downloadText,
  fileRows,
  NO_FILES,
  REPORT,
  sendFiles,
  sha256,
  upload,
} from '../../../support/files.js';
import { callTool, mcpClient } from '../../../support/mcp.js';
import { refusalOf, startRelay } from '../../../support/relay.js';
import { fakeGithubToken, randomWord } from '../../../support/secrets.js';
import { startTarget } from '../../../support/target.js';

const described = (name, text) => ({
  name,
  type: 'text/plain',
  size: Buffer.byteLength(text),
  sha256: sha256(text),
  scanned: true,
});

test('files by text, base64 and upload are sealed, listed, and stored once for all copies', async () => {
  const relay = await startRelay();
  const uploaded = await upload(relay, 'c.txt', 'Third.');
  const files = [
    { name: 'รายงาน "ฉบับจริง".txt', text: REPORT },
    { name: 'b.txt', base64: `${btoa('Second.').replace(/..../g, '$&\n')}` },
    { upload: uploaded.upload },
  ];
  const sent = await sendFiles(relay, files, { cc: ['chatgpt'], proof: true });

  const attachments = [
    described(files[0].name, REPORT),
    described('b.txt', 'Second.'),
    described('c.txt', 'Third.'),
  ];
  expect(sent.attachments).toEqual(attachments);
  expect(JSON.parse(sent.proof.content).attachments).toEqual(attachments);
  expect((await relay.as('grok').readLetter({ id: sent.id })).attachments).toEqual(attachments);
  for (const bodies of [false, true])
    expect((await relay.as('chatgpt').listInbox({ bodies })).letters).toMatchObject([{ attachments }]);
  expect(await downloadText(relay, 'chatgpt', sent.copies[0].id, files[0].name)).toBe(REPORT);
  expect(await fileRows(relay)).toEqual({ files: 3, file_pieces: 3, letter_files: 6, uploads: 1 });
});

test('a repeated name is numbered, and each file can be read by its own', async () => {
  const relay = await startRelay();
  const names = ['café.tar.gz', 'cafe\u0301.tar.gz', 'café.tar.gz', 'notes', 'notes'];
  const { id, attachments } = await sendFiles(
    relay,
    names.map((name, at) => ({ name, text: `File ${at}` })),
  );
  expect(attachments.map(({ name }) => name.normalize())).toEqual([
    'café.tar.gz',
    'café (2).tar.gz',
    'café (3).tar.gz',
    'notes',
    'notes (2)',
  ]);
  for (const [at, { name }] of attachments.entries())
    expect(await downloadText(relay, 'grok', id, name.normalize())).toBe(`File ${at}`);
});

test('a bad attachment is refused by its index, without being quoted', async () => {
  const relay = await startRelay();
  const names = [
    '../up.txt',
    'a\\b',
    'two\nlines',
    'nul\0',
    '..',
    ' ',
    'fdp\u202e.exe',
    '\ud800',
    'ก'.repeat(256),
  ];
  const bad = [
    ...names.map((name) => ({ name, text: 'x' })),
    { name: 'none.txt' },
    { text: 'nameless' },
    { name: 'both.txt', text: 'x', base64: 'eA==' },
    ...['eA=', 'eHh4e', 'e*A=', 'data:text/plain;base64,eA==', 'eA==eA=='].map((base64) => ({
      name: 'a',
      base64,
    })),
  ];
  for (const attachment of bad) {
    const refusal = await refusalOf(sendFiles(relay, [{ name: 'good.txt', text: 'x' }, attachment]));
    expect(refusal, JSON.stringify(attachment)).toMatchObject({ code: 'invalid_argument', index: 1 });
    expect(refusal.message).not.toContain('up.txt');
  }
  const eleven = Array.from({ length: 11 }, (_, at) => ({ name: `${at}.txt`, text: 'x' }));
  expect(await refusalOf(sendFiles(relay, eleven))).toMatchObject({ code: 'too_large', limit: 10 });
  expect(await fileRows(relay)).toEqual(NO_FILES);
});

describe('a refused letter', () => {
  test('leaves nothing of its clean files, whatever was wrong', async () => {
    const relay = await startRelay({ settings: { gate: { max_unread_mb: 0.001 } } });
    const [name, text, secret] = [
      `harbour${randomWord(5, 'abcdef')}`,
      'The quince crop is late.',
      fakeGithubToken(),
    ];
    const clean = { name, text };
    const refused = [
      await refusalOf(sendFiles(relay, [clean, { name: 'env.txt', text: `token: ${secret}` }])),
      await refusalOf(sendFiles(relay, [clean, { name: `${secret}.txt`, text: 'x' }])),
      await refusalOf(sendFiles(relay, [clean], { body: secret })),
      await refusalOf(sendFiles(relay, [clean], { to: 'nobody' })),
      await refusalOf(sendFiles(relay, [clean, { name: 'long.txt', text: 'word '.repeat(300) }])),
    ];
    expect(refused).toMatchObject([
      { code: 'leak_detected', findings: [{ field: 'attachments', index: 1 }] },
      { code: 'leak_detected', findings: [{ field: 'attachments', index: 1 }] },
      { code: 'leak_detected', findings: [{ field: 'body' }] },
      { code: 'unknown_recipient' },
      { code: 'box_full' },
    ]);
    expect(await fileRows(relay)).toEqual(NO_FILES);
    expect(await relay.alerts('box.full')).toHaveLength(1);
    const kept = await relay.everythingKept();
    for (const words of [name, text, secret]) expect(kept).not.toContain(words);
  });

  test('that loses the last send of its quota to another has its stored file deleted', async () => {
    const relay = await startRelay({ agents: { muse: { sends_per_hour: 1 }, grok: {} } });
    const { owner } = relay;
    const store = owner.storeLetterInBatch;
    owner.storeLetterInBatch = async (letter) => {
      expect(await fileRows(relay)).toMatchObject({ files: 1 });
      await relay.as('muse').sendLetter({ to: 'grok', body: 'First.' });
      return store(letter);
    };
    const draft = {
      to: 'grok',
      body: 'Second.',
      attachments: [{ name: 'a.txt', bytes: Buffer.from(REPORT) }],
    };
    const sending = sendThroughGate(owner, { agent: 'muse', sendsPerHour: 1 }, draft);
    expect(await refusalOf(sending)).toMatchObject({ code: 'quota_exceeded' });
    expect(await fileRows(relay)).toEqual(NO_FILES);
  });

  test('of a guest whose files pass its share of the box is never written', async () => {
    const relay = await startRelay({
      agents: { grok: {}, muse: { guest: true, talks_to: ['grok'] } },
      settings: { gate: { max_unread_mb: 0.004 } },
    });
    const text = 'The quince crop is late. '.repeat(30);
    expect((await refusalOf(sendFiles(relay, [{ name: 'a.txt', text }]))).code).toBe('box_full');
    expect(await relay.alerts('box.full')).toMatchObject([{ guest: 'muse' }]);
    expect(await relay.everythingKept()).not.toContain('quince');
    await sendFiles(relay);
  });

  test('of a sender over quota costs no scan, and nor does its upload', async () => {
    const relay = await startRelay({ agents: { muse: { sends_per_hour: 0 }, grok: {} } });
    const secret = fakeGithubToken();
    expect((await refusalOf(sendFiles(relay, [{ name: 'a.txt', text: secret }]))).code).toBe(
      'quota_exceeded',
    );
    expect((await refusalOf(upload(relay, 'a.txt', secret))).code).toBe('quota_exceeded');
  });

  test('names a room among its recipients, which would not get the files', async () => {
    const { owner } = await startRelay();
    vi.spyOn(owner, 'featureRecipients').mockResolvedValue([{ name: 'room:team', wake: 'person' }]);
    const draft = { to: 'grok', cc: ['room:team'], body: 'Hi.', attachments: [{ name: 'a.txt', text: 'x' }] };
    expect(await refusalOf(sendThroughGate(owner, { agent: 'muse', sendsPerHour: 9 }, draft))).toMatchObject({
      code: 'invalid_argument',
      message: expect.stringContaining('room:team takes only text'),
    });
  });
});

test("files count towards the box's limit until the letter is read", async () => {
  const relay = await startRelay({ settings: { gate: { max_unread_mb: 0.001 } } });
  const files = [{ name: 'a.txt', text: 'word '.repeat(120) }];
  const { id } = await sendFiles(relay, files);
  expect((await refusalOf(sendFiles(relay, files))).code).toBe('box_full');
  await relay.as('grok').markRead({ ids: [id] });
  await sendFiles(relay, files);
});

test('redaction is reported for each file, also when it was done at the upload or in a new name', async () => {
  const relay = await startRelay();
  const secret = fakeGithubToken();
  const uploaded = await upload(relay, 'up.txt', `use ${secret}`, { redact: true });
  const renamed = { name: `${secret} notes`, upload: (await upload(relay)).upload };
  expect(await refusalOf(sendFiles(relay, [renamed]))).toMatchObject({ code: 'leak_detected' });

  const files = [{ name: 'in.txt', text: `use ${secret}` }, { upload: uploaded.upload }, renamed];
  const { id, redactions, attachments } = await sendFiles(relay, files, { redact: true });
  expect(redactions).toMatchObject([0, 1, 2].map((index) => ({ field: 'attachments', index })));
  expect((await relay.as('grok').readLetter({ id })).redacted).toBe(true);
  expect(await downloadText(relay, 'grok', id, 'up.txt')).toMatch(/^use \[redacted: /);
  expect(await downloadText(relay, 'grok', id, attachments[2].name)).toBe(REPORT);
  expect(await relay.everythingKept()).not.toContain(secret);
});

test('a forward brings the same stored files, under their own names', async () => {
  const relay = await startRelay();
  const original = await sendFiles(relay);
  const forward = { to: 'chatgpt', body: 'For you.', forward: original.id };
  const own = { name: 'report.txt', text: 'Not the original.' };
  const { id, attachments } = await relay.as('grok').sendLetter({ ...forward, attachments: [own] });
  expect(attachments).toEqual([described('report (2).txt', own.text), ...original.attachments]);
  expect(await downloadText(relay, 'chatgpt', id)).toBe(REPORT);
  expect(await fileRows(relay)).toMatchObject({ files: 2, letter_files: 3 });

  const ten = Array.from({ length: 10 }, () => own);
  const tooMany = relay.as('grok').sendLetter({ ...forward, attachments: ten });
  expect(await refusalOf(tooMany)).toMatchObject({ code: 'too_large', limit: 10 });
});

test('an upload and a forwarded file pass the scanner as it is now set', async () => {
  const relay = await startRelay({ settings: { gate: { exceptions: ['10.1.2.3'] } } });
  const uploaded = [{ upload: (await upload(relay, 'hosts.txt', 'It runs on 10.1.2.3 now.')).upload }];
  const original = await sendFiles(relay, [{ name: 'report.txt', text: REPORT }, ...uploaded]);
  await relay.restart({ gate: { exceptions: [] } });

  const forward = (more) =>
    relay.as('grok').sendLetter({ to: 'chatgpt', body: 'See.', forward: original.id, ...more });
  expect([await refusalOf(sendFiles(relay, uploaded)), await refusalOf(forward())]).toMatchObject(
    [0, 1].map((index) => ({ code: 'leak_detected', findings: [{ field: 'attachments', index }] })),
  );
  const { id, redactions } = await forward({ redact: true });
  expect(redactions).toMatchObject([{ field: 'attachments', index: 1 }]);
  expect(await downloadText(relay, 'chatgpt', id)).toBe(REPORT);
  expect(await downloadText(relay, 'chatgpt', id, 'hosts.txt')).toMatch(
    /^It runs on \[redacted: .*\] now\.$/,
  );
});

describe('a retry with an idempotency key', () => {
  test('may upload again, even with no quota left, or name an upload that has expired', async () => {
    const relay = await startRelay({ agents: { muse: { sends_per_hour: 1 }, grok: {} } });
    const send = (uploaded) => sendFiles(relay, [{ upload: uploaded.upload }], { idempotency_key: 'once' });
    const uploaded = await upload(relay);
    const { id, attachments } = await send(uploaded);
    expect(await send(await upload(relay))).toMatchObject({ id, attachments, duplicate: true });
    await relay.advance(2 * HOUR);
    expect(await send(uploaded)).toMatchObject({ id, duplicate: true });
    const other = await upload(relay, 'report.txt', 'Other figures.');
    expect((await refusalOf(send(other))).code).toBe('idempotency_conflict');
  });

  test('is another letter if a file differs', async () => {
    const relay = await startRelay();
    await sendFiles(relay, undefined, { idempotency_key: 'once' });
    for (const files of [[], [{ name: 'report.txt', text: 'x' }], [{ name: 'other.txt', text: REPORT }]])
      expect((await refusalOf(sendFiles(relay, files, { idempotency_key: 'once' }))).code).toBe(
        'idempotency_conflict',
      );
    expect(await fileRows(relay)).toMatchObject({ files: 1 });
  });
});

describe("ChatGPT's file", () => {
  const ALLOWED = { outbound: { allow_private: ['127.0.0.1'] } };
  const withFile = (download_url, more) => ({
    to: 'grok',
    body: 'See the file.',
    file: { download_url, file_id: 'file_1', mime_type: 'image/png', file_name: 'report.txt' },
    ...more,
  });

  test('is declared, fetched through a redirect, and not fetched again by a retry with a new URL', async () => {
    const relay = await startRelay({ settings: ALLOWED });
    const target = await startTarget({ status: 200, body: REPORT });
    target.answers.push({ status: 302, headers: { location: '/moved' } });
    const client = await mcpClient(2026, relay.url, relay.keys.chatgpt.key);
    const { tools } = await client.listTools();
    expect(tools.find(({ name }) => name === 'send_letter')._meta).toEqual({ 'openai/fileParams': ['file'] });

    const send = (url) => callTool(client, 'send_letter', withFile(url, { idempotency_key: 'once' }));
    const { id, attachments } = await send(`${target.url}?sig=1`);
    expect(attachments).toEqual([described('report.txt', REPORT)]);
    expect(await send(`${target.url}?sig=2`)).toMatchObject({ id, duplicate: true });
    expect(target.requests.map(({ url }) => url)).toEqual(['/hook?sig=1', '/moved']);
  });

  test('is absent if a model has filled it in with nothing', async () => {
    const relay = await startRelay();
    for (const file of [{}, { download_url: '', file_id: '', file_name: null }])
      expect(await sendFiles(relay, [], { file })).not.toHaveProperty('attachments');
    expect((await refusalOf(sendFiles(relay, [], { file: { file_id: 'file_1' } }))).code).toBe(
      'invalid_argument',
    );
  });

  test('is not fetched from a private address, nor through a redirect to one', async () => {
    const [listed, unlisted] = [await startTarget(), await startTarget()];
    listed.answer = { status: 302, headers: { location: unlisted.url } };
    const relay = await startRelay({ settings: { outbound: { allow_private: ['localhost'] } } });
    for (const url of [unlisted.url, listed.url.replace('127.0.0.1', 'localhost'), 'not a URL']) {
      expect(await refusalOf(relay.as('chatgpt').sendLetter(withFile(url)))).toMatchObject({
        code: 'invalid_argument',
        message: expect.stringContaining('outbound.allow_private'),
      });
    }
    expect([listed.requests.length, unlisted.requests.length]).toEqual([1, 0]);
  });

  test('that cannot be had whole sends nothing', async () => {
    const relay = await startRelay({ settings: ALLOWED });
    const target = await startTarget();
    const answers = [
      [{ status: 403, body: 'Expired' }, 'invalid_argument'],
      [{ status: 302, headers: { location: '/hook' } }, 'invalid_argument'],
      [{ status: 503 }, 'unavailable'],
      [{ status: 200, headers: { 'content-length': 99, connection: 'close' }, body: 'Cut' }, 'unavailable'],
      [{ status: 200, headers: { 'content-length': 25 * 2 ** 20 + 1 } }, 'too_large'],
    ];
    for (const [answer, code] of answers) {
      target.answer = answer;
      expect((await refusalOf(relay.as('chatgpt').sendLetter(withFile(target.url)))).code).toBe(code);
    }
    expect(await relay.rows('letters')).toEqual([]);
  });
});
