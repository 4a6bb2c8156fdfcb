import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { features } from '../../src/app/features.ts';
import { TestHome } from '../support/home.js';
import { fakeGithubToken } from '../support/secrets.js';

test.each([
  ['agnet', 'Did you mean agent?'],
  ['agent add', "missing required argument 'name'"],
  ['agent add grok --toolsets mail,all', 'must be one of: mail, board'],
  ['agent set grok', 'Say what to change'],
  ['audit accept', 'Give the ids of findings, or --all'],
])('waxbell %s exits 2 with one line, and with --json an error object', async (words, advice) => {
  const home = await TestHome.create();
  const { code, stdout, stderr } = await home.run(['--json', ...words.split(' ')]);
  expect(code).toBe(2);
  expect(stderr).toMatch(/^error: [^\n]+\n$/);
  expect(JSON.parse(stdout)).toEqual({
    error: { code: 'invalid_argument', message: expect.stringContaining(advice) },
  });
});

test('help exits 0 when it is asked for, and 2 in place of a command', async () => {
  const home = await TestHome.create();
  expect(await home.run(['help', 'key'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('rotate'),
  });
  expect(await home.run([])).toMatchObject({ code: 2, stderr: expect.stringContaining('Usage: waxbell') });
  expect(readdirSync(home.root)).toEqual([]);
});

test('help lists every command once, under headings, beginning with start', async () => {
  const { stdout } = await TestHome.inNewFolder().run(['--help']);
  const listed = Array.from(stdout.matchAll(/^ {2}([a-z][\w-]*) /gm), ([, name]) => name);
  expect(stdout).toMatch(/^Run the relay:\n {2}start /m);
  expect(listed).toEqual([...new Set(listed)]);
  expect(listed).toEqual(
    expect.arrayContaining(features.flatMap(({ commands = {} }) => Object.keys(commands))),
  );
});

test('the built command reads its arguments and standard input, and sets its exit code', async () => {
  const input = `token: ${fakeGithubToken()}`;
  const { code, stdout } = await TestHome.inNewFolder().spawn(['scan', '--json'], { input }).ended;
  expect({ code, ...JSON.parse(stdout) }).toMatchObject({ code: 1, findings: [{ line: 1 }] });
});
