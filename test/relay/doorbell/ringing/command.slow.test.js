// The sandbox of a `command` bell, with the doorbell as a process.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { TestHome, temporaryFolder } from '../../../support/home.js';
import { isAlive, sh, WHO_AM_I, written } from '../../../support/shell.js';

async function homeWithBell(bell) {
  const home = await TestHome.create();
  home.configure({ doorbells: { grok: { kind: 'command', ...bell } } });
  home.write('.env', 'OTHER_BELLS_TOKEN=hidden\n');
  await home.run(['init']);
  await home.run(['agent', 'add', 'grok']);
  return home;
}

const LOOK = sh(
  '{ find keys data config -type f; cat .env; grep -ah WAXBELL_HOME /proc/$PPID/environ; cat ~/sign-in; } > seen; true',
);

test("it sees nothing of keys/, data/, config/ or .env, and keeps the user's own files", async () => {
  const [home, user] = [await homeWithBell({ command: LOOK }), TestHome.inNewFolder()];
  user.write('sign-in', 'signed in');
  expect((await home.spawn(['bell', 'test', 'grok'], { env: { HOME: user.root } }).ended).code).toBe(0);
  expect(home.read('seen')).toBe('signed in');
});

test('with `sandbox: none` it sees them all', async () => {
  const home = await homeWithBell({ command: LOOK, sandbox: 'none' });
  await home.spawn(['bell', 'test', 'grok']).ended;
  for (const words of ['keys/relay-id', 'config/waxbell.yaml', 'OTHER_BELLS_TOKEN', 'WAXBELL_HOME'])
    expect(home.read('seen')).toContain(words);
});

test('without bubblewrap it does not run, and the ring, the doorbell and doctor say what to do', async () => {
  const home = await homeWithBell({ command: ['/bin/sh', '-c', ': > ran'] });
  const env = { PATH: temporaryFolder() };
  const advice = /not on the PATH.*apt install bubblewrap.*sandbox: none/s;

  const { code, stdout, stderr } = await home.spawn(['bell', 'test', 'grok'], { env }).ended;
  expect([code, stdout + stderr]).toEqual([1, expect.stringMatching(advice)]);
  expect(existsSync(join(home.root, 'ran'))).toBe(false);
  const doorbell = await home.launch('doorbell', { env });
  await expect.poll(() => doorbell.stderr).toMatch(advice);

  const problemsWith = async (env) =>
    JSON.parse((await home.spawn(['doctor', '--json'], { env }).ended).stdout).problems.map(
      ({ code }) => code,
    );
  expect(await problemsWith(env)).toContain('sandbox_unavailable');
  expect(await problemsWith({})).not.toContain('sandbox_unavailable');
});

test('it ends with the process that rang it, even one that is killed', async () => {
  const home = await homeWithBell({ command: sh(`${WHO_AM_I} > pids; exec sleep 600`) });
  const ringing = home.spawn(['bell', 'test', 'grok']);
  const [command] = await written(home.root, 'pids');
  expect(isAlive(command)).toBe(true);
  ringing.child.kill('SIGKILL');
  await expect.poll(() => isAlive(command)).toBe(false);
});

test('it can write to /dev/stderr', async () => {
  const home = await homeWithBell({ command: sh('echo starting > /dev/stderr') });
  expect((await home.run(['bell', 'test', 'grok'])).code).toBe(0);
});
