import { expect, onTestFinished, test, vi } from 'vitest';
import { formatTable, replaceControlCharacters, Terminal } from '../../src/cli/terminal.ts';

test("others' text cannot steer the terminal", () => {
  expect(replaceControlCharacters('a\u001b[2J\u202eb\rc\r\n\tน้ำ')).toBe('a\uFFFD[2J\uFFFDb\uFFFDc\n\tน้ำ');
});

test('a table keeps each row on one line, and pads all but its last column', () => {
  expect(
    formatTable(
      ['AGENT', 'ABOUT'],
      [
        ['chatgpt', 'สรุป\nข่าว'],
        ['grok', undefined],
      ],
    ),
  ).toBe('AGENT    ABOUT\nchatgpt  สรุป ข่าว\ngrok     -');
});

test('a suggested command names the home unless it is this folder, and goes through npx under npm', () => {
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv('npm_command', 'start');
  expect(new Terminal({ home: '.' }).commandLine('agent list')).toBe('npx waxbell agent list');
  vi.stubEnv('npm_command', undefined);
  expect(new Terminal({ home: "/srv/owner's mail" }).commandLine('start')).toBe(
    "waxbell start --home '/srv/owner'\\''s mail'",
  );
});
