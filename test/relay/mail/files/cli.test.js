import { existsSync, readdirSync, readFileSync, symlinkSync, truncateSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { fileRows, mailAs, NO_FILES, REPORT, sendFiles } from '../../../support/files.js';
import { temporaryFolder } from '../../../support/home.js';
import { startRelay } from '../../../support/relay.js';
import { fakeGithubToken } from '../../../support/secrets.js';

test('files go from --attach to mail save byte for byte, and are shown on the way', async () => {
  const relay = await startRelay();
  const [muse, grok] = [mailAs(relay, 'muse'), mailAs(relay, 'grok')];
  const files = { 'out/ยอดขาย, "Q3".txt': `\ufeff${REPORT}`, 'out/[draft].md': '# Draft\n' };
  for (const [path, text] of Object.entries(files)) relay.home.write(path, text);
  const send = [
    'send',
    'grok',
    'Figures.',
    '--idempotency-key',
    'once',
    ...Object.keys(files).flatMap((path) => ['--attach', path]),
  ];
  const { id } = await muse.json(send);
  expect((await muse.run(send)).stdout).toMatch(new RegExp(`^Already sent ${id}.*\nAttached ยอดขาย`));

  expect((await grok.run(['read', id])).stdout).toContain('File:     [draft].md (text/plain, 8 bytes)');
  expect((await grok.run(['read', id, '--attachment', '[draft].md'])).stdout).toMatch(
    /Download: http.*\n# Draft\n/s,
  );
  const { saved } = await grok.json(['save', id, '--to', 'in/new']);
  expect(saved.map(({ path }) => [path, readFileSync(path, 'utf8')])).toEqual(
    Object.entries(files).map(([path, text]) => [join(relay.home.root, 'in/new', basename(path)), text]),
  );
});

test('a path that cannot be sent stops the letter, and the error says which', async () => {
  const relay = await startRelay();
  const send = (paths, code, ...more) =>
    mailAs(relay, 'muse').json(
      ['send', 'grok', 'Hi.', ...paths.flatMap((path) => ['--attach', path]), ...more],
      { code },
    );
  const good = relay.home.write('good.txt', REPORT);
  const large = relay.home.write('large.bin', '');
  truncateSync(large, 25 * 2 ** 20);
  expect((await send([good, 'missing.txt'], 2)).error.message).toMatch(/missing.txt: ENOENT/);
  expect((await send([good, 'config'], 2)).error.message).toMatch(/config: it is not a file/);
  expect((await send([good, large], 1)).error.code).toBe('too_large');
  expect(await fileRows(relay)).toEqual(NO_FILES);

  const leaking = [good, relay.home.write('env.txt', fakeGithubToken())];
  expect((await send(leaking, 1)).error).toMatchObject({ code: 'leak_detected', findings: [{ index: 1 }] });
  expect(await relay.rows('letters')).toEqual([]);
  expect((await send(leaking, 0, '--redact')).redactions).toMatchObject([{ index: 1 }]);
});

test('mail save writes only new files, and only inside its folder', async () => {
  const relay = await startRelay();
  const names = ['report.txt', 'link.txt', `${'ก'.repeat(200)}.txt`, `${fakeGithubToken()} notes`];
  const { id } = await sendFiles(
    relay,
    names.map((name) => ({ name, text: REPORT })),
    { redact: true },
  );
  const outside = temporaryFolder();
  const folder = dirname(relay.home.write('in/report.txt', 'Mine.'));
  symlinkSync(join(outside, 'target'), join(folder, 'link.txt'));
  const save = (args, options) => mailAs(relay, 'grok').json(['save', ...args], { cwd: folder, ...options });

  const { saved } = await save([id]);
  expect(saved.map(({ path }) => path.slice(folder.length + 1))).toEqual([
    'report (2).txt',
    'link (2).txt',
    `${'ก'.repeat(76)}.txt`,
    expect.stringMatching(/^[^/]+ notes$/),
  ]);
  expect([relay.home.read('in/report.txt'), readdirSync(outside)]).toEqual(['Mine.', []]);
  expect((await save([id, 'report.txt'])).saved).toMatchObject([{ path: join(folder, 'report (3).txt') }]);

  const plain = await sendFiles(relay, []);
  for (const args of [[id, 'other.txt'], [plain.id]])
    expect((await save([...args, '--to', 'unused'], { code: 1 })).error.code).toBe('not_found');
  expect(existsSync(join(folder, 'unused'))).toBe(false);
  expect((await save([id, '--to', 'report.txt'], { code: 2 })).error.message).toContain('Cannot write in');
});
