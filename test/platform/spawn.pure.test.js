import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { KILL_GRACE_MS, runProcess } from '../../src/platform/spawn.ts';
import { temporaryFolder } from '../support/home.js';

const node = (script, ...args) => [process.execPath, '-e', script, ...args];

function start(command, more) {
  return runProcess({
    command,
    cwd: temporaryFolder(),
    env: {},
    input: '',
    signal: new AbortController().signal,
    ...more,
  });
}

/** A script that stays connected to the test for as long as it lives. */
async function lifeline() {
  const server = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => server.close());
  await once(server, 'listening');
  return {
    script: `require('net').connect(${server.address().port}, '127.0.0.1');`,
    connected: once(server, 'connection').then(([socket]) => ({ died: once(socket.resume(), 'close') })),
  };
}

const IGNORE_SIGTERM = "process.on('SIGTERM', () => {});";

test('a program gets its arguments untouched by a shell, its input, its folder and only the given variables', async () => {
  const cwd = temporaryFolder();
  const args = ['$HOME', 'a b; echo c', '*', ''];
  const script = `fs.writeFileSync('seen', JSON.stringify(
    [process.argv.slice(1), fs.readFileSync(0, 'utf8'), process.env.ONLY, 'PATH' in process.env]))`;
  expect(await start(node(script, ...args), { cwd, env: { ONLY: 'this' }, input: 'สวัสดี' })).toBe(0);
  expect(JSON.parse(readFileSync(join(cwd, 'seen'), 'utf8'))).toEqual([args, 'สวัสดี', 'this', false]);
});

test('a program may ignore a long input and write a long output, and its exit code comes back', async () => {
  const script = "console.log('x'.repeat(1e6)); process.exitCode = 3";
  expect(await start(node(script), { input: 'x'.repeat(1e6) })).toBe(3);
});

test('a program that cannot be started rejects', async () => {
  await expect(start([join(temporaryFolder(), 'missing')])).rejects.toMatchObject({ code: 'ENOENT' });
});

test('a signal that has already aborted ends the program', async () => {
  expect(await start(node('setInterval(() => {}, 1000)'), { signal: AbortSignal.abort() })).toBe('SIGTERM');
});

test('aborting ends the program, and the children that it leaves behind', async () => {
  const { script, connected } = await lifeline();
  const stop = new AbortController();
  const parent = "child_process.spawn(process.execPath, ['-e', process.argv[1]])";
  const running = start(node(parent, IGNORE_SIGTERM + script), { signal: stop.signal });
  const { died } = await connected;
  stop.abort();
  expect(await running).toBe('SIGTERM');
  await died;
});

test('a program that ignores SIGTERM is killed', async () => {
  const { script, connected } = await lifeline();
  const stop = new AbortController();
  const running = start(node(IGNORE_SIGTERM + script), { signal: stop.signal });
  await connected;
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  stop.abort();
  vi.advanceTimersByTime(KILL_GRACE_MS);
  expect(await running).toBe('SIGKILL');
});
