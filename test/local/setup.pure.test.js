import { lstatSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { VERSION } from '../../src/platform/version.ts';
import { SENTENCE } from '../support/bells.js';
import { MAIN, ROOT } from '../support/home.js';
import { newLaptop } from '../support/laptop.js';

const json = (value, indent) => `${JSON.stringify(value, null, indent)}\n`;

const CODEX_CONFIG = `# การตั้งค่าของฉัน
model = "o9" # not [a table]
notes = """
[mcp_servers.waxbell]
it's only text
"""

[mcp_servers."my.server"]
args = [
  ["nested"], # ]
  'C:\\tools\\',
]
`;

const USERS_FILES = {
  '.claude/settings.json': json({ theme: 'dark' }),
  '.claude/skills/mine/SKILL.md': 'Mine',
  '.codex/config.toml': CODEX_CONFIG,
  '.codex/hooks.json': json(
    { hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'date' }] }] } },
    2,
  ),
  '.cursor/mcp.json': json({ mcpServers: { other: { url: 'https://example.com/ไทย' } } }, '\t'),
  '.cursor/hooks.json': json({ version: 1, hooks: { afterFileEdit: [{ command: 'fmt' }] } }, 4),
};

function laptopWith(files, save = (text) => text) {
  const laptop = newLaptop();
  for (const [path, text] of Object.entries(files)) laptop.write(path, save(text));
  return laptop;
}

describe.each(['claude-code', 'codex', 'gemini-cli', 'cursor'])('setup %s', (app) => {
  test.each([
    ['a new user', {}],
    ["a user's own settings", USERS_FILES],
    ['files saved on Windows', USERS_FILES, (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ])('shows its changes, can be run twice, and is undone, with %s', async (_, files, save) => {
    const laptop = laptopWith(files, save);
    const before = laptop.files();
    const plan = await laptop.run(['setup', app, '--dry-run']);
    expect(laptop.files()).toEqual(before);

    const { changes } = await laptop.json(['setup', app]);
    const changed = Object.entries(laptop.files()).filter(([path, text]) => before[path] !== text);
    expect(changes.map(({ path }) => path).sort()).toEqual(
      changed.map(([path]) => join(laptop.root, path)).sort(),
    );
    for (const { path } of changes) expect(plan.stdout).toContain(path);
    expect(changed.map(([, text]) => text).join()).toContain(MAIN);
    expect((await laptop.json(['setup', app])).changes).toEqual([]);

    await laptop.json(['setup', app, '--remove']);
    expect(laptop.files()).toEqual(before);
    expect(readdirSync(laptop.root, { recursive: true }).join()).not.toContain('waxbell');
    expect((await laptop.json(['setup', app, '--remove'])).changes).toEqual([]);
  });
});

test('Claude Code has one way of ringing at a time', async () => {
  const laptop = newLaptop();
  const ways = [];
  for (const wake of ['monitor', 'channel', 'hook', 'monitor']) {
    await laptop.json(['setup', 'claude-code', '--wake', wake]);
    ways.push(
      Object.values(laptop.files())
        .join()
        .match(/mail watch|--channel|hook claude-code/g),
    );
  }
  expect(ways).toEqual([['mail watch'], ['--channel'], ['hook claude-code'], ['mail watch']]);
});

test("Codex's table keeps what the user adds to it and after it, in a linked file that CODEX_HOME names", async () => {
  const laptop = laptopWith({ 'dotfiles/config.toml': 'model = "o9"', 'codex/keep': '' });
  const link = join(laptop.root, 'codex/config.toml');
  symlinkSync('../dotfiles/config.toml', link);
  const setup = (env, ...flags) =>
    laptop.json(['setup', 'codex', ...flags], { env: { CODEX_HOME: join(laptop.root, 'codex'), ...env } });
  await setup();
  const added =
    'tool_timeout_sec = 90\n\n[mcp_servers.waxbell.env]\nA = "b"\n\n# Mine\n[tui]\ntheme = "dark"\n';
  laptop.write('dotfiles/config.toml', laptop.read('codex/config.toml') + added);

  await setup({ XDG_CONFIG_HOME: '/my config' });
  expect(laptop.read('codex/config.toml')).toMatch(
    /\ncommand = "env"\nargs = \["XDG_CONFIG_HOME=\/my config", .*\n.*\nrequired = true\ntool_t/,
  );
  await setup({}, '--remove');
  expect([laptop.read('codex/config.toml'), lstatSync(link).isSymbolicLink()]).toEqual([
    'model = "o9"\n\n# Mine\n[tui]\ntheme = "dark"\n',
    true,
  ]);
});

test.each([
  [
    'codex',
    '.codex/config.toml',
    '[mcp_servers.waxbell]\nurl = "https://example.com/mcp"\n',
    'already has another',
  ],
  ['codex', '.codex/config.toml', '[mcp_servers]\n"waxbell" = { command = "x" }\n', 'already has another'],
  ['codex', '.codex/config.toml', 'mcp_servers = { a = { command = "x" } }\n', 'inline table'],
  ['codex', '.codex/config.toml', 'model = "o9\n', 'not valid TOML'],
  ['codex', '.codex/config.toml', '# Mine\rmodel = "o9"\r', 'not valid TOML'],
  ['codex', '.codex/config.toml', 'model =\u00A0"o9"\n', 'not valid TOML'],
  ['codex', '.codex/config.toml', Buffer.from('\uFEFFmodel = "o9"\n', 'utf16le'), 'UTF-8'],
  ['codex', '.codex/hooks.json', '{"hooks": {"SessionStart": {}}}', 'shape'],
  ['cursor', '.cursor/mcp.json', '{"mcpServers": {"waxbell": {"url": "x"}}}', 'already has another'],
  ['cursor', '.cursor/hooks.json', '{ // mine\n}', 'not plain JSON'],
])('setup %s changes nothing if it cannot edit %s (%#)', async (app, path, text, cause) => {
  const laptop = laptopWith({ [path]: text });
  const before = laptop.files();
  expect(await laptop.run(['setup', app])).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  await laptop.run(['setup', app, '--remove']);
  expect(laptop.files()).toEqual(before);
});

test("the repository's marketplace offers this version of the plugin, whose skill knows the sentence", () => {
  const read = (...path) => readFileSync(join(ROOT, ...path), 'utf8');
  const [{ name, source }] = JSON.parse(read('.claude-plugin/marketplace.json')).plugins;
  expect(JSON.parse(read(source, '.claude-plugin/plugin.json'))).toMatchObject({ name, version: VERSION });
  expect(read(source, 'skills/waxbell/SKILL.md')).toContain(SENTENCE);
  expect(JSON.parse(read('package.json')).files).toContain('plugin');
});
