import { expect, test } from 'vitest';
import { formatTable, replaceControlCharacters, Terminal } from '../../src/cli/terminal.ts';

test('control characters in untrusted text are replaced', () => {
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
  const terminal = (env, home) => new Terminal({ env, cwd: () => '/srv/mail' }, { home });
  expect(terminal({ npm_command: 'start' }, '.').commandLine('agent list')).toBe('npx waxbell agent list');
  expect(terminal({}, "/srv/owner's mail").commandLine('start')).toBe(
    "waxbell start --home '/srv/owner'\\''s mail'",
  );
});
