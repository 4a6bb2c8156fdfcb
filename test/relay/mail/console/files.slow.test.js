import { expect, test } from 'vitest';
import { MAX_FILE_BYTES } from '../../../../src/relay/mail/files/limits.ts';
import { signedIn, Visitor } from '../../../support/console.js';
import { startRelay } from '../../../support/relay.js';

/** Posts the form for a letter as a browser does. `files` maps names to contents. */
async function postLetter(owner, fields, files) {
  const body = new FormData();
  for (const [name, value] of Object.entries({ to: 'grok', body: 'ดูไฟล์', nonce: 'n', ...fields }))
    body.append(name, value);
  for (const [name, content] of Object.entries(files)) body.append('files', new File([content], name));
  const page = await owner.request('/box/write', { method: 'POST', body, headers: { origin: owner.origin } });
  return page.headers.has('location') ? owner.get(owner.origin + page.headers.get('location')) : page;
}

test('a file is attached, and is downloaded unchanged and never as a page', async () => {
  const relay = await startRelay();
  const owner = await signedIn(relay);
  const html = '<!doctype html>\r\n<a href="/sign-out">สวัสดี</a><script>alert(1)</script>';
  const page = await postLetter(owner, {}, { 'หน้า.html': html });
  const [{ attachments }] = (await relay.as('grok').listInbox({})).letters;
  expect(attachments).toMatchObject([{ name: 'หน้า.html', size: Buffer.byteLength(html) }]);

  const download = await owner.get(page.link('หน้า.html'));
  expect(Object.fromEntries(download.headers)).toMatchObject({
    'content-type': 'application/octet-stream',
    'content-length': String(Buffer.byteLength(html)),
    'content-disposition': expect.stringMatching(/^attachment;/),
    'content-security-policy': expect.stringContaining('sandbox'),
    'x-content-type-options': 'nosniff',
    'cache-control': 'no-store',
  });
  expect(download.html).toBe(html);
  expect((await relay.rows('letters'))[0].fetched_at).toBeNull();

  const { pathname } = download.url;
  expect((await new Visitor(relay).get(pathname)).status).toBe(401);
  for (const path of [`${pathname}/preview`, `${pathname}1`, `${pathname}x`])
    expect((await owner.get(path)).status).toBe(404);
});

test('a form posted twice sends once, and again if its file has changed', async () => {
  const relay = await startRelay();
  const owner = await signedIn(relay);
  for (const text of ['One', 'One', 'Two']) await postLetter(owner, {}, { 'a.txt': text });
  expect(await relay.rows('letters')).toHaveLength(2);
});

test('a refused file is named, and the letter cannot then go without its files unnoticed', async () => {
  const relay = await startRelay();
  const owner = await signedIn(relay);
  const page = await postLetter(owner, {}, { 'fine.txt': 'Fine', 'notes.txt': 'See http://10.20.30.40/' });
  expect(page.text).toMatch(
    /notes\.txt ?: The file holds a secret.*ดูไฟล์.*choose them again: fine\.txt, notes\.txt/,
  );
  expect(page.html).toMatch(/type="file"[^>]* required/);
  expect(await relay.everythingKept()).not.toContain('10.20.30.40');

  await postLetter(owner, { without_files: 'true' }, { 'fine.txt': 'Fine' });
  expect((await relay.as('grok').listInbox({})).letters.map(({ attachments }) => attachments)).toEqual([
    undefined,
  ]);
});

test('files over the limit are refused with the limit, and the text is kept', async () => {
  const owner = await signedIn(await startRelay());
  const page = await postLetter(owner, {}, { 'large.txt': 'a'.repeat(MAX_FILE_BYTES + 1) });
  expect([page.status, page.text]).toEqual([413, expect.stringMatching(/at most 25 MiB.*ดูไฟล์/)]);
});
