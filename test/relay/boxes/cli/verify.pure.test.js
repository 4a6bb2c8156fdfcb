import { readdirSync } from 'node:fs';
import { beforeEach, expect, test } from 'vitest';
import { TestChain } from '../../../support/exports.js';
import { TestHome } from '../../../support/home.js';

const chain = new TestChain({ length: 3 });
const asWindowsSavesIt = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;

let home;
beforeEach(async () => {
  home = await TestHome.create();
  home.write('grok.jsonl', asWindowsSavesIt(chain.export()));
  home.write('keys.json', asWindowsSavesIt(JSON.stringify(chain.jwks, null, 2)));
});

test('a sound export with pinned keys exits with 0 and no warning, and needs no home', async () => {
  expect(await home.run(['verify', 'grok.jsonl', '--keys', 'keys.json'])).toEqual({
    code: 0,
    stdout: 'Valid: 3 letters, sealed and in order.\n',
    stderr: '',
  });
  expect(readdirSync(home.root).sort()).toEqual(['grok.jsonl', 'keys.json']);
});

test('without --keys it warns, beside the JSON, that the file vouched for itself', async () => {
  const { code, stdout, stderr } = await home.run(['verify', '-', '--json'], { input: chain.export() });
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toEqual({ valid: true, pinned: false, letters: 3, problems: [] });
  expect(stderr).toMatch(/^warning: The keys came from the file itself.*--keys.*\n$/);
});

test('an edit exits with 1 and names the letter', async () => {
  home.write('grok.jsonl', chain.export().replace('\\"s2\\"', '\\"sx\\"'));
  expect(await home.run(['verify', 'grok.jsonl'])).toMatchObject({
    code: 1,
    stdout: 'NOT valid:\n  content_changed: the content of letter 2 was changed\n',
  });
});

test('--head exposes a missing tail', async () => {
  home.write('grok.jsonl', chain.export({ letters: chain.pick(1, 2), head: chain.heads[2] }));
  const args = ['verify', 'grok.jsonl', '--keys', 'keys.json', '--head', chain.head()];
  expect(await home.json(args, { code: 1 })).toEqual({
    valid: false,
    pinned: true,
    letters: 2,
    problems: [{ code: 'missing_tail', seq: 3 }],
  });
});

test('an empty file is not valid', async () => {
  expect(await home.json(['verify', home.write('empty', '')], { code: 1 })).toEqual({
    valid: false,
    pinned: false,
    letters: 0,
    problems: [{ code: 'bad_head' }],
  });
});

test.each([
  [['nowhere.jsonl'], /Cannot read nowhere.jsonl: ENOENT/],
  [['.'], /Cannot read \.: EISDIR/],
  [['grok.jsonl', '--keys', 'nowhere.json'], /nowhere.json is missing or is no key set/],
  [['grok.jsonl', '--keys', 'grok.jsonl'], /grok.jsonl is missing or is no key set/],
])('%j exits with 2 and one line', async (args, reason) => {
  const { code, stdout, stderr } = await home.run(['verify', ...args]);
  expect([code, stdout]).toEqual([2, '']);
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringMatching(reason)]);
});

test('an export that was saved as UTF-16 is named as that, and not as forged', async () => {
  const input = Buffer.from(asWindowsSavesIt(chain.export()), 'utf16le');
  expect(await home.run(['verify', '-'], { input })).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('The input is UTF-16 text, so it was not checked. Save it as UTF-8.'),
  });
});

test('an export with something before its first line is told what that line must be', async () => {
  expect(await home.run(['verify', '-'], { input: `# grok's box\n${chain.export()}` })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('An export is JSON Lines, with the keys and the head on its first line.'),
  });
});
