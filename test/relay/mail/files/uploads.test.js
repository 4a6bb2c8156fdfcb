import { once } from 'node:events';
import { request } from 'node:http';
import { describe, expect, test } from 'vitest';
import { HOUR, iso, MINUTE } from '../../../../src/platform/clock.ts';
import { revokeKey } from '../../../../src/relay/access/credentials/keys.ts';
import { storeUpload } from '../../../../src/relay/mail/files/send/uploads.ts';
import { eraseLetter } from '../../../../src/relay/retention/erase/erase.ts';
import {
  downloadText,
  fileRows,
  NO_FILES,
  outcomeOf,
  REPORT,
  sendFiles,
  sha256,
  upload,
} from '../../../support/files.js';
import { intruderOn } from '../../../support/intruder.js';
import { App } from '../../../support/oauth.js';
import { LISTED, refusalOf, startRelay } from '../../../support/relay.js';
import { fakeGithubToken } from '../../../support/secrets.js';

const post = (url, body = REPORT, headers = {}) =>
  fetch(url, { method: 'POST', body, headers, duplex: 'half' });
const bearer = (relay) => ({ authorization: `Bearer ${relay.keys.muse.key}` });

test("an upload is its uploader's alone, for an hour, and is then deleted unless it was sent", async () => {
  const relay = await startRelay();
  const [sent, unsent] = [await upload(relay), await upload(relay, 'unsent.txt', 'Never sent.')];
  expect(sent).toEqual({
    upload: expect.any(String),
    name: 'report.txt',
    type: 'text/plain',
    size: Buffer.byteLength(REPORT),
    sha256: sha256(REPORT),
    scanned: true,
    expires_at: iso(relay.clock.now() + HOUR),
  });
  const borrowed = relay
    .as('grok')
    .sendLetter({ to: 'muse', body: 'Mine?', attachments: [{ upload: sent.upload }] });
  expect((await refusalOf(borrowed)).code).toBe('not_found');

  await relay.advance(HOUR - 1);
  const first = await sendFiles(relay, [{ upload: sent.upload }]);
  const second = await sendFiles(relay, [{ name: 'again.txt', upload: sent.upload }]);
  await relay.advance(1);
  for (const { upload: id } of [sent, unsent, { upload: 'nul\0' }])
    expect(await refusalOf(sendFiles(relay, [{ upload: id }]))).toMatchObject({
      code: 'not_found',
      index: 0,
    });
  await relay.advance(5 * MINUTE);
  expect(await fileRows(relay)).toEqual({ files: 1, file_pieces: 1, letter_files: 2, uploads: 0 });
  expect(await downloadText(relay, 'grok', first.id)).toBe(REPORT);
  expect(await downloadText(relay, 'grok', second.id, 'again.txt')).toBe(REPORT);
});

test('an empty file travels', async () => {
  const relay = await startRelay();
  const { id } = await sendFiles(relay, [{ upload: (await upload(relay, '.gitkeep', '')).upload }]);
  expect(await downloadText(relay, 'grok', id, '.gitkeep')).toBe('');
  expect(await relay.as('grok').readLetter({ id, attachment: '.gitkeep' })).toMatchObject({
    text: '',
    length: 0,
  });
});

test('a bad upload is refused and logged, and leaves nothing', async () => {
  const relay = await startRelay({ agents: { muse: {} } });
  const url = `${relay.url}/v1/files?name=a.txt`;
  const secret = fakeGithubToken();
  const form = new FormData();
  form.set('file', new Blob([REPORT]));
  const endless = new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(2 ** 20)) });
  expect([
    await outcomeOf(post(url)),
    await outcomeOf(post(url, REPORT, { ...bearer(relay), origin: 'https://evil.example' })),
    await outcomeOf(post(`${relay.url}/v1/files`, REPORT, bearer(relay))),
    await outcomeOf(post(`${url}%2Fb`, REPORT, bearer(relay))),
    await outcomeOf(post(`${relay.url}/v1/files?name=Q&A.txt`, REPORT, bearer(relay))),
    await outcomeOf(post(url, form, bearer(relay))),
    await outcomeOf(post(url, secret, bearer(relay))),
    await outcomeOf(post(url, endless, bearer(relay))),
  ]).toEqual([
    [401, 'unauthorized'],
    [403, 'forbidden'],
    [400, 'invalid_argument'],
    [400, 'invalid_argument'],
    [400, 'invalid_argument'],
    [400, 'invalid_argument'],
    [422, 'leak_detected'],
    [413, 'too_large'],
  ]);
  expect(await relay.activity()).toContainEqual(
    expect.objectContaining({ tool: 'upload_file', code: 'leak_detected' }),
  );
  expect(await fileRows(relay)).toEqual(NO_FILES);
  expect(await relay.everythingKept()).not.toContain(secret);
});

test('unsent uploads are bounded, and sending or waiting makes room', async () => {
  const relay = await startRelay();
  const first = await upload(relay);
  await intruderOn(relay).change('files', {}, { stored_bytes: 100 * 2 ** 20 });
  const full = { code: 'quota_exceeded', retry_after_seconds: 3600 };
  expect(await refusalOf(upload(relay, 'second.txt'))).toMatchObject(full);
  await relay.as('grok').uploadFile({ name: 'other.txt', bytes: Buffer.from('Not affected.') });

  await sendFiles(relay, [{ upload: first.upload }]);
  await upload(relay, 'second.txt');
  await intruderOn(relay).change('files', {}, { stored_bytes: 100 * 2 ** 20 });
  expect(await refusalOf(upload(relay, 'third.txt'))).toMatchObject(full);
  await relay.advance(HOUR);
  await upload(relay, 'third.txt');
});

test('a repeated upload is not scanned again, unless the first is about to expire or the answer could differ', async () => {
  const relay = await startRelay({ settings: { gate: { exceptions: ['10.1.2.3'] } } });
  const first = await upload(relay);
  await relay.advance(50 * MINUTE);
  expect(await upload(relay)).toEqual(first);
  expect(await fileRows(relay)).toMatchObject({ files: 1, uploads: 1 });
  await relay.advance(MINUTE);
  expect(await upload(relay)).toEqual({ ...first, expires_at: iso(relay.clock.now() + HOUR) });
  await relay.advance(20 * MINUTE);
  expect(await downloadText(relay, 'grok', (await sendFiles(relay, [{ upload: first.upload }])).id)).toBe(
    REPORT,
  );

  const secret = fakeGithubToken();
  await upload(relay, 'env.txt', secret, { redact: true });
  expect((await refusalOf(upload(relay, 'env.txt', secret))).code).toBe('leak_detected');
  await upload(relay, 'hosts.txt', 'On 10.1.2.3.');
  await relay.restart({ gate: { exceptions: [] } });
  expect((await refusalOf(upload(relay, 'hosts.txt', 'On 10.1.2.3.'))).code).toBe('leak_detected');
});

test('an upload that was scanned again, or repeated late, leaves no first copy after an erasure', async () => {
  const relay = await startRelay({ settings: { gate: { exceptions: ['10.1.2.3'] } } });
  await upload(relay, 'late.txt', 'The quince is late.');
  await relay.advance(55 * MINUTE);
  const late = await upload(relay, 'late.txt', 'The quince is late.');
  const hosts = await upload(relay, 'hosts.txt', 'The quince is on 10.1.2.3.');
  await relay.restart({ gate: { exceptions: [] } });

  const files = [late, hosts].map((each) => ({ upload: each.upload }));
  const letters = [await sendFiles(relay, files, { redact: true }), await sendFiles(relay, files)];
  for (const { id, redactions } of letters) {
    expect(redactions).toMatchObject([{ field: 'attachments', index: 1 }]);
    expect(await downloadText(relay, 'grok', id, 'hosts.txt')).toContain('[redacted: ');
    await eraseLetter(relay.owner, id);
  }
  expect(await fileRows(relay)).toEqual(NO_FILES);
  expect(await relay.everythingKept()).not.toContain('quince');
});

test('files have a flood limit, by count and by size', async () => {
  const { owner } = await startRelay();
  const uploadAs = (agent) =>
    storeUpload(owner, { agent, sendsPerHour: 1 }, { name: 'a', bytes: Buffer.from('ab') });
  await owner.rateLimits.countFiles('muse', 99);
  await uploadAs('muse');
  await owner.rateLimits.countFileBytes('grok', 250 * 2 ** 20 - 1);
  for (const agent of ['muse', 'grok']) expect((await refusalOf(uploadAs(agent))).code).toBe('rate_limited');
  await uploadAs('chatgpt');
});

test("an upload whose row was changed is nobody's", async () => {
  const relay = await startRelay();
  const uploaded = await upload(relay);
  const { description } = await intruderOn(relay).read('uploads');
  await intruderOn(relay).change('uploads', {}, { description: description.replace('report', 'planted') });
  expect((await refusalOf(sendFiles(relay, [{ upload: uploaded.upload }]))).code).toBe('not_found');
});

describe('an upload link', () => {
  const linkOf = async (client) =>
    `${(await client.getStatus({ upload_link: true })).upload_url}?name=report.txt`;
  const DEAD = [401, 'unauthorized'];

  test('takes one file that passes the gate, on any replica', async () => {
    const relay = await startRelay();
    expect(await relay.as('muse').getStatus()).not.toHaveProperty('upload_url');
    const link = await linkOf(relay.as('muse'));
    const [first, second] = [relay.url, (await relay.startServe()).url];
    expect(await outcomeOf(post(link, fakeGithubToken()))).toEqual([422, 'leak_detected']);

    const answers = await Promise.all([post(link, 'One.'), post(link.replace(first, second), 'Two.')]);
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 401]);
    expect(await outcomeOf(post(link))).toEqual(DEAD);
    expect(await fileRows(relay)).toMatchObject({ files: 1, uploads: 1 });
    const accepted = await answers.find(({ ok }) => ok).json();
    expect((await sendFiles(relay, [{ upload: accepted.upload }])).attachments[0].sha256).toBe(
      accepted.sha256,
    );
  });

  test('ends after 15 minutes, with its key, or if a character is changed', async () => {
    const relay = await startRelay();
    const expiring = await linkOf(relay.as('muse'));
    await relay.advance(15 * MINUTE);
    expect(await outcomeOf(post(expiring))).toEqual(DEAD);

    const link = await linkOf(relay.as('muse'));
    const { muse, grok } = relay.keys;
    expect(await outcomeOf(post(link.replace(muse.key_id, grok.key_id)))).toEqual(DEAD);
    expect(await outcomeOf(post(link.replace('?', '%00?')))).toEqual(DEAD);
    await revokeKey(relay.owner, muse.key_id, LISTED);
    expect(await outcomeOf(post(link))).toEqual(DEAD);
  });

  test("ends with the app's sign-in that asked for it", async () => {
    const relay = await startRelay();
    const app = relay.as((await (await App.register(relay)).signIn('muse')).access_token);
    const [before, after] = [await linkOf(app), await linkOf(app)];
    expect(await outcomeOf(post(before))).toEqual([200, undefined]);
    await revokeKey(relay.owner, (await intruderOn(relay).read('credentials', { type: 'grant' })).id, LISTED);
    expect(await outcomeOf(post(after))).toEqual(DEAD);
  });
});

test('an agent can have 64 MiB of uploads on their way, so slow ones cannot pile up in memory', async () => {
  const relay = await startRelay();
  const [url, authorization] = [`${relay.url}/v1/files?name=a.txt`, `Bearer ${relay.keys.muse.key}`];
  const headers = { authorization, 'content-length': 22 * 1024 * 1024 };
  const begun = [1, 2, 3].map(() => request(url, { method: 'POST', headers }));
  for (const each of begun) each.on('error', () => {}).write('a');
  const [refused] = await Promise.race(begun.map((each) => once(each, 'response')));
  expect([refused.statusCode, (await post(url, REPORT, { authorization })).ok]).toEqual([429, true]);
  for (const each of begun) each.destroy();
});
