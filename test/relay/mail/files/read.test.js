import { describe, expect, test } from 'vitest';
import { MINUTE } from '../../../../src/platform/clock.ts';
import { setAgentDisabled } from '../../../../src/relay/access/agents.ts';
import { downloadText, outcomeOf, REPORT, sendFiles } from '../../../support/files.js';
import { LISTED, refusalOf, startRelay } from '../../../support/relay.js';

test("a file's text is paged by code points, like a body", async () => {
  const relay = await startRelay();
  const { id, attachments } = await sendFiles(relay);
  const read = (args) => relay.as('grok').readLetter({ id, attachment: 'report.txt', ...args });
  const characters = [...REPORT];
  expect(await read()).toEqual({
    attachment: attachments[0],
    text: REPORT,
    length: characters.length,
    download_url: expect.stringContaining(`${relay.url}/v1/downloads/`),
    notice: expect.stringContaining("your owner's command"),
  });
  expect(await read({ offset: 10, max_chars: 8 })).toMatchObject({
    text: characters.slice(10, 18).join(''),
    next_offset: 18,
  });
  expect((await read({ offset: -7 })).text).toBe('tenth.\n');
  expect((await refusalOf(read({ offset: 1000 }))).code).toBe('invalid_argument');
  expect((await refusalOf(read({ attachment: 'other.txt' }))).code).toBe('not_found');
});

test('only the recipient and the sender get a file, and only the recipient has then fetched the letter', async () => {
  const relay = await startRelay();
  const [downloaded, read] = [await sendFiles(relay), await sendFiles(relay)];
  const fetched = async () =>
    (await relay.as('muse').listInbox({ folder: 'sent' })).letters.map((letter) => 'fetched_at' in letter);
  const stranger = relay.as('chatgpt');
  expect((await refusalOf(stranger.downloadFile({ id: read.id, name: 'report.txt' }))).code).toBe(
    'not_found',
  );
  expect((await refusalOf(stranger.readLetter({ id: read.id, attachment: 'report.txt' }))).code).toBe(
    'not_found',
  );
  expect(await outcomeOf(fetch(`${relay.url}/v1/letters/${read.id}/attachments/report.txt`))).toEqual([
    401,
    'unauthorized',
  ]);
  expect(await downloadText(relay, 'muse', downloaded.id)).toBe(REPORT);
  expect(await fetched()).toEqual([false, false]);

  await downloadText(relay, 'grok', downloaded.id);
  await relay.as('grok').readLetter({ id: read.id, attachment: 'report.txt' });
  expect(await fetched()).toEqual([true, true]);
});

test('a download is saved by a browser and never run, and its name stays text', async () => {
  const relay = await startRelay();
  const name = `หน้า "1"; x='y' 100% a+b?#.html`;
  const { id } = await sendFiles(relay, [{ name, text: '<script>alert(1)</script>' }]);
  const { download_url } = await relay.as('grok').readLetter({ id, attachment: name });
  const { headers } = await fetch(download_url);
  expect(Object.fromEntries(headers)).toMatchObject({
    'content-type': 'text/plain',
    'content-length': '25',
    'content-security-policy': "sandbox; default-src 'none'",
    'x-content-type-options': 'nosniff',
    'cache-control': 'no-store',
  });
  const [, encoded] = /^attachment; filename="[\w .]+"; filename\*=UTF-8''([\w%.]+)$/.exec(
    headers.get('content-disposition'),
  );
  expect(decodeURIComponent(encoded)).toBe(name);
  expect(await downloadText(relay, 'grok', id, name)).toBe('<script>alert(1)</script>');
});

describe('a download link', () => {
  const DEAD = [401, 'unauthorized'];
  const linkTo = async (relay, id) =>
    (await relay.as('grok').readLetter({ id, attachment: 'report.txt' })).download_url;

  test('gives one file for 15 minutes, on any replica, while its agent is enabled', async () => {
    const relay = await startRelay();
    const { id } = await sendFiles(
      relay,
      ['report.txt', 'other.txt'].map((name) => ({ name, text: name })),
    );
    const link = await linkTo(relay, id);
    const onReplica = link.replace(relay.url, (await relay.startServe()).url);
    await relay.advance(14 * MINUTE);
    for (const url of [link, onReplica]) expect(await (await fetch(url)).text()).toBe('report.txt');
    expect(await outcomeOf(fetch(link.replace(`${id}.0.`, `${id}.1.`)))).toEqual(DEAD);
    const asUpload = `${link.replace('/downloads/', '/files/')}?name=a`;
    expect(await outcomeOf(fetch(asUpload, { method: 'POST', body: 'x' }))).toEqual(DEAD);
    await relay.advance(MINUTE);
    expect(await outcomeOf(fetch(link))).toEqual(DEAD);

    const fresh = await linkTo(relay, id);
    await setAgentDisabled(relay.owner, 'grok', true, LISTED);
    expect(await outcomeOf(fetch(fresh))).toEqual(DEAD);
    expect(relay.logs.join()).not.toContain(link.split('.').at(-1));
  });

  test('starts with the public URL, as an upload link does', async () => {
    const relay = await startRelay({ settings: { public_url: 'https://mail.example.com' } });
    const { upload_url } = await relay.as('grok').getStatus({ upload_link: true });
    for (const url of [await linkTo(relay, (await sendFiles(relay)).id), upload_url])
      expect(url).toMatch(/^https:\/\/mail\.example\.com\/v1\//);
  });
});

test('OpenAPI has the routes that carry bytes, and both results of read_letter', async () => {
  const { url } = await startRelay();
  const { paths } = await (await fetch(`${url}/openapi.json`)).json();
  expect(paths['/v1/files'].post.parameters).toMatchObject([
    { name: 'name', required: true },
    { name: 'redact' },
  ]);
  expect(paths['/v1/letters/{id}/attachments/{name}'].get.operationId).toBe('download_file');
  const { anyOf } = paths['/v1/letters/{id}'].get.responses[200].content['application/json'].schema;
  expect(anyOf.map(({ required }) => required.includes('download_url'))).toEqual([false, true]);
});
