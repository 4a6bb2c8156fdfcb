import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { TestHome } from '../../../support/home.js';
import { fakeGithubToken } from '../../../support/secrets.js';
import { ref } from '../../../support/settings.js';
import { zipOf } from '../files/extract/samples.js';

test('scan needs no home, makes none, and shows the place and the rule but not the text', async () => {
  const home = await TestHome.create();
  expect(await home.run(['scan'], { input: 'Hello' })).toEqual({
    code: 0,
    stdout: 'Nothing found.\n',
    stderr: '',
  });
  expect(await home.run(['scan'], { input: `\uFEFF🔔 ${fakeGithubToken()}\r\nที่10.0.0.5` })).toEqual({
    code: 1,
    stdout:
      'LINE  COLUMN  KIND           RULE\n1     3       secret/github  format\n2     4       address/ipv4   ip-address\n',
    stderr: '',
  });
  expect(readdirSync(home.root)).toEqual([]);
});

test("scan follows the home's settings, and will not run without a listed value", async () => {
  const home = await TestHome.create();
  home.configure({ gate: { exceptions: '10.0.0.5' }, secret_values: ref('WORDS') });
  const file = home.write('letter.txt', '10.0.0.5 blue heron');
  expect(await home.json(['scan', file], { code: 1, env: { WORDS: 'blue heron' } })).toEqual({
    type: 'text/plain',
    scanned: true,
    findings: [{ kind: 'secret/exact-value', line: 1, column: 10, rule: 'exact-value' }],
  });
  expect(await home.run(['scan', file])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('needs WORDS'),
  });
});

test('scan reads a file as the gate does, and fails on one that it cannot read', async () => {
  const home = await TestHome.create();
  const [leaking, unreadable] = await Promise.all([
    home.run(['scan', home.write('a.zip', zipOf({ 'b.txt': Buffer.from('\uFEFF10.0.0.5', 'utf16le') }))]),
    home.run(['scan'], { input: zipOf({ 'b.txt': { data: 'a', flags: 1 } }) }),
  ]);
  expect(leaking).toMatchObject({
    code: 1,
    stdout: 'LINE  COLUMN  KIND          RULE        PLACE\n1     1       address/ipv4  ip-address  b.txt\n',
  });
  expect(unreadable).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('It is encrypted'),
  });
});

test.each([
  ['Cannot read absent.txt: ENOENT. Name a file, or pipe the text in.', ['absent.txt'], ''],
  ['is larger than 25 MiB', [], Buffer.alloc(26 * 1024 * 1024)],
])('scan says: %s', async (reason, args, input) => {
  const home = await TestHome.create();
  expect(await home.run(['scan', ...args], { input })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(reason),
  });
});
