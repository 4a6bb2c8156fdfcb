import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import sharp from 'sharp';
import { pack } from 'tar-stream';
import { expect, test } from 'vitest';
import { TestHome } from '../../../../support/home.js';
import { fakeGithubToken } from '../../../../support/secrets.js';
import { concat, scanHere, zipOf } from './samples.js';

const token = fakeGithubToken();

function tarOf(header, data = '') {
  const tar = pack();
  tar.entry({ name: 'a.txt', ...header }, data);
  tar.finalize();
  return buffer(tar);
}

function named(gzip, name) {
  const bytes = concat(gzip.subarray(0, 10), name, '\0', gzip.subarray(10));
  bytes[3] |= 8;
  return bytes;
}

const utf16 = (text) => Buffer.from(text, 'utf16le').swap16();

test('an archive reads as its files, each under its path', async () => {
  const inner = gzipSync(await tarOf({ name: 'บันทึก.txt' }, 'สวัสดี\n'));
  expect(await scanHere(zipOf({ 'docs/': '', 'docs/a.md': '# A\n', 'old.tgz': inner }))).toMatchObject({
    type: 'application/zip',
    text: '## docs/a.md\n\n# A\n\n## old.tgz > บันทึก.txt\n\nสวัสดี',
    findings: [],
    unreadable: [],
  });
});

test.each([
  ['an entry', 'src/a.txt', (text) => zipOf({ 'src/a.txt': text })],
  ['a stored entry', 'a', (text) => zipOf({ a: { data: text, method: 0 } })],
  ["a folder's entry", 'a/', (text) => zipOf({ 'a/': text })],
  [
    'the first of two entries of one name',
    'a',
    (text) =>
      zipOf([
        ['a', text],
        ['a', 'new'],
      ]),
  ],
  ["an entry's name", 'names and comments', (text) => zipOf({ [text]: 'a' })],
  ["an entry's comment", 'names and comments', (comment) => zipOf({ a: { data: 'a', comment } })],
  ["an entry's extra field", 'names and comments', (extra) => zipOf({ a: { data: 'a', extra } })],
  ["the zip's comment", 'names and comments', (text) => zipOf({ a: 'a' }, text)],
  ['a gap between entries', 'data between entries', (before) => zipOf({ a: 'a', b: { data: 'b', before } })],
  [
    "a Mac's .DS_Store",
    '.DS_Store',
    (text) => zipOf({ '.DS_Store': concat('\0\0\0\x01Bud1', [0xff, 9], utf16(text)) }),
  ],
  [
    "a Mac's attributes",
    '__MACOSX/._a',
    (text) => zipOf({ '__MACOSX/._a': concat([0, 5, 0x16, 7, 0, 2, 0xb0], text) }),
  ],
  [
    'compiled Python',
    'a.pyc',
    (text) => zipOf({ 'a.pyc': concat([0xcb, 0x0d, 13, 10, 0, 0, 0, 0, 0xe3], text) }),
  ],
  ['a file in a tar', 'a.txt', (text) => tarOf({}, text)],
  ["a tar's link", 'names and headers', (linkname) => tarOf({ type: 'symlink', linkname })],
  ["a tar's attributes", 'names and headers', (comment) => tarOf({ pax: { comment } })],
  ["a gzip's name", 'header', (text) => named(gzipSync('a'), text)],
  ["a gzip's second member", undefined, (text) => concat(gzipSync('a\n'), gzipSync(text))],
  ['what follows a gzip', 'data after the end', (text) => concat(gzipSync('a'), text)],
  [
    'a zip that follows a gzip',
    'data after the end > a',
    (text) => concat(gzipSync('a'), zipOf({ a: text })),
  ],
])('a secret in %s is found, and other text there passes', async (_, place, make) => {
  expect(await scanHere(await make('The minutes of the meeting in March'))).toMatchObject({
    findings: [],
    unreadable: [],
  });
  const { findings } = await scanHere(await make(token));
  expect(findings.map((finding) => [finding.kind, finding.place])).toEqual([['secret/github', place]]);
});

test('a place ends before a name that holds a secret', async () => {
  const scan = await scanHere(
    zipOf({ 'b.zip': zipOf({ [`${token}.txt`]: '10.0.0.5', [token]: concat([0x80, 0, 1]) }) }),
  );
  expect(scan.findings).toContainEqual(expect.objectContaining({ kind: 'address/ipv4', place: 'b.zip' }));
  expect(JSON.stringify([scan.findings, scan.unreadable])).not.toContain(token);
});

test.each([
  ['an encrypted entry', /encrypted/, () => zipOf({ a: { data: 'a', flags: 1 } })],
  ['an entry in bzip2', /compressed by a method/, () => zipOf({ a: { data: 'a', method: 12 } })],
  ['an entry of an unknown type', /does not read/, () => zipOf({ a: concat([0x80, 0, 1]) })],
  [
    'an entry that is not listed',
    /no part of its content/,
    () => zipOf({ a: 'a', b: { data: token, unlisted: true } }),
  ],
  [
    'data inside an entry, after its end',
    /no part of its content/,
    () => zipOf({ a: { data: 'a', slack: token } }),
  ],
  ['data before a zip', /does not read/, () => concat([0x80, 1], zipOf({ a: token }))],
  ['data after a zip', /damaged/, () => concat(zipOf({ a: 'a' }), token)],
  ['data after a tar', /damaged/, async () => concat(await tarOf({}, 'a'), token)],
  ['noise after a gzip', /no part of its content/, () => concat(gzipSync('a'), [0x80, 1], randomBytes(2000))],
  ['a zip that is cut short', /damaged/, () => zipOf({ a: 'a' }).subarray(0, -9)],
  ['a tar that is cut short', /damaged/, async () => (await tarOf({}, 'a'.repeat(900))).subarray(0, 1000)],
  ['a gzip that is cut short', /damaged/, () => gzipSync(randomBytes(99).toString('hex')).subarray(0, 60)],
])('%s is unreadable', async (_, reason, make) => {
  expect((await scanHere(await make())).unreadable[0].reason.en).toMatch(reason);
});

test('the files after an unreadable one are still read', async () => {
  const { findings } = await scanHere(zipOf({ a: concat([0x80, 0, 1]), b: token }));
  expect(findings).toMatchObject([{ place: 'b' }]);
});

test.each([
  [
    { unpackedMib: 1 },
    /unpacks to more than 1 MiB/,
    (n) => zipOf({ a: ' '.repeat(n << 19), b: ' '.repeat(1 << 19) }),
  ],
  [{ unpackedMib: 1 }, /unpacks to more than 1 MiB/, (n) => gzipSync(' '.repeat(n << 20))],
  [{ entries: 1 }, /more than 1 files/, (n) => zipOf(Array(n).fill(['a', 'a']))],
  [{ depth: 1 }, /more than 1 deep/, (n) => gzipSync(n > 1 ? gzipSync('a') : 'a')],
  [{ characters: 100 }, /more than 100 characters/, (n) => gzipSync('a'.repeat(100 * n))],
])('the limit %j lets through what is at it, and nothing past it', async (limits, reason, make) => {
  expect((await scanHere(make(1), limits)).unreadable).toEqual([]);
  expect((await scanHere(make(2), limits)).unreadable[0].reason.en).toMatch(reason);
});

/** A new repository, whose one file changes by a line in each commit. */
async function repository() {
  const home = await TestHome.create();
  const env = { PATH: process.env.PATH, HOME: home.root };
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...args], {
      cwd: home.root,
      env,
      stdio: 'pipe',
    });
  const commit = (text) => {
    home.write('notes.txt', `${text}\n${'The same long line, so that Git keeps a delta.\n'.repeat(40)}`);
    git('add', 'notes.txt');
    git('commit', '-m', 'Change the notes');
  };
  const scanFolder = () => {
    const files = readdirSync(home.root, { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    const paths = files.map(({ parentPath, name }) => join(parentPath, name));
    return scanHere(zipOf(paths.map((path) => [relative(home.root, path), readFileSync(path)])));
  };
  git('init');
  return { home, env, git, commit, scanFolder };
}

test("a secret that is only in a repository's history is found, loose or packed", async () => {
  const { git, commit, scanFolder } = await repository();
  commit('First');
  expect(await scanFolder()).toMatchObject({ findings: [], unreadable: [] });
  commit(token);
  commit('A line that is longer than the token was, which makes this version the base');
  expect(await scanFolder()).toMatchObject({ findings: [{ kind: 'secret/github' }], unreadable: [] });
  git('gc');
  expect(await scanFolder()).toMatchObject({
    findings: [{ place: expect.stringMatching(/\.pack$/) }],
    unreadable: [],
  });
});

test('a delta that names its base by id is read, whether the base is before it or after', async () => {
  const { home, env, commit } = await repository();
  const pipe = (input, ...args) => execFileSync('git', args, { cwd: home.root, env, input, stdio: 'pipe' });
  commit('A line that is longer than the token is, which makes this version the base');
  commit(token);
  const whole = pipe('HEAD\n', 'pack-objects', '--revs', '--stdout');
  const thin = pipe('HEAD\n^HEAD~\n', 'pack-objects', '--revs', '--thin', '--stdout');
  expect((await scanHere(thin)).unreadable[0].reason.en).toMatch(/damaged/);

  // As a fetch does, this appends the bases that the pack lacks.
  const fixed = join(home.root, 'fixed.pack');
  pipe(thin, 'index-pack', '--stdin', '--fix-thin', fixed);
  for (const bytes of [whole, readFileSync(fixed)])
    expect(await scanHere(bytes)).toMatchObject({ findings: [{ kind: 'secret/github' }], unreadable: [] });
});

test.each(['BMW/a.txt', 'GIFs/a.txt', 'MZ.txt'])(
  'a tar that starts with the name %s is a tar',
  async (name) => {
    expect(await scanHere(await tarOf({ name }, 'Hello'))).toMatchObject({
      type: 'application/x-tar',
      text: `## ${name}\n\nHello`,
      unreadable: [],
    });
  },
);

test("a phone's short record after a PNG passes, and a long run of unknown data does not", async () => {
  const png = await sharp({ create: { width: 8, height: 8, channels: 3, background: 'white' } })
    .png()
    .toBuffer();
  const record = concat(
    [0, 0, 0xa1, 0x0d, 0x11, 0, 0, 0],
    'Captured_App_Info',
    'SEFH',
    [0x9c, 0, 0, 0],
    'SEFT',
  );
  expect((await scanHere(concat(png, record))).unreadable).toEqual([]);
  expect((await scanHere(concat(png, record, randomBytes(2000)))).unreadable).toHaveLength(1);
});
