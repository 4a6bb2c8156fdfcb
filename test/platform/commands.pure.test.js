import { expect, test } from 'vitest';
import { adaptCommands, detectInstall } from '../../src/platform/commands.ts';
import { homeAt } from '../../src/platform/config/home.ts';

const UNDER_NPM = { npm_command: 'start', npm_config_local_prefix: '/srv/clone' };

test.each([
  ['/srv/clone', UNDER_NPM, undefined, 'npx waxbell doctor'],
  ['/srv/home', UNDER_NPM, undefined, "npx waxbell doctor --home '/srv/home'"],
  ['/srv/home', {}, '/srv/home', 'waxbell doctor'],
  ['/srv/home', {}, undefined, "waxbell doctor --home '/srv/home'"],
  ["/srv/ann's $& home", {}, '/', "waxbell doctor --home '/srv/ann'\\''s $& home'"],
])('a command for the home %s can be pasted (%j, in %s)', (root, env, cwd, command) => {
  const install = detectInstall(homeAt(root), env, cwd);
  const adapted = adaptCommands(install, 'Run: waxbell doctor\nเรียกใช้: waxbell doctor');
  expect(adapted).toBe(`Run: ${command}\nเรียกใช้: ${command}`);
  expect(adaptCommands(install, adapted)).toBe(adapted);
});

test.each([
  ['Run: waxbell export grok > mail.jsonl', "Run: npx waxbell export grok --home '/h' > mail.jsonl"],
  ['Run: waxbell login URL', 'Run: npx waxbell login URL'],
  ['See: waxbell --help', 'See: npx waxbell --help'],
  ['A newer waxbell has used it.', 'A newer waxbell has used it.'],
])('--home goes only where it belongs: %s', (text, adapted) => {
  expect(adaptCommands({ program: 'npx waxbell', home: '/h' }, text)).toBe(adapted);
});
