import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { initHome } from '../../src/app/init.ts';
import { MAIN, TestHome } from '../support/home.js';

const isReady = (url) =>
  fetch(`${url}/readyz`).then(
    ({ ok }) => ok,
    () => false,
  );

test('start makes the home, says where it is and what to do next, and ends quietly on SIGTERM', async () => {
  const home = await TestHome.create();
  const start = home.spawn(['start']);
  await expect
    .poll(() => start.stdout)
    .toMatch(/Console: +http:\S+\/enter\/.*Next, open the console's link/s);
  const [url] = /http:\/\/127\.0\.0\.1:\d+/.exec(start.stdout);
  expect(start.stdout).toContain(`${url}/mcp`);
  expect(await isReady(url)).toBe(true);
  expect(readdirSync(home.root).sort()).toEqual(['config', 'data', 'keys']);

  start.child.kill('SIGTERM');
  const { code, stderr } = await start.ended;
  expect(code).toBe(0);
  expect(stderr).toMatch(/^warning: No alert can reach you\.[^\n]*\n$/);
  expect(await isReady(url)).toBe(false);
});

test('a link that was missed is printed anew, until the relay has an agent', async () => {
  const home = await TestHome.create();
  const linkOfStart = async () => {
    const start = await home.launch('start');
    start.child.kill();
    await start.ended;
    return start.said.console_link;
  };
  await linkOfStart();
  expect(await linkOfStart()).toContain('/enter/');
  await home.json(['agent', 'add', 'grok']);
  expect(await linkOfStart()).toBeUndefined();
});

test('start restarts either of its two processes, and leaves neither behind when it is killed', async () => {
  const home = await TestHome.create();
  const start = await home.launch('start');
  const latest = () => JSON.parse(start.stdout.trimEnd().split('\n').at(-1));
  const first = start.said.pids;
  expect(new Set([start.child.pid, first.serve, first.doorbell]).size).toBe(3);

  process.kill(first.doorbell, 'SIGKILL');
  await expect.poll(() => start.stderr).toContain('doorbell ended (SIGKILL), and is being started again');
  expect(await isReady(start.said.url)).toBe(true);

  process.kill(first.serve, 'SIGKILL');
  await expect
    .poll(() => isReady(latest().url).then((ready) => ready && latest().pids.serve !== first.serve))
    .toBe(true);

  // Both hold its standard error open, so it closes only once they have ended too.
  start.child.kill('SIGKILL');
  await start.ended;
  expect(await isReady(latest().url)).toBe(false);
});

test('a process whose start has gone before it has finished loading ends by itself', async () => {
  const home = await TestHome.create();
  await initHome(home.deps);
  const serve = fork(MAIN, ['serve'], { env: home.env, stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });
  onTestFinished(() => serve.kill());
  serve.disconnect();
  await expect.poll(() => serve.exitCode).toBe(0);
});

test('a port in use ends start with one line', async () => {
  const other = createServer().listen(0, '127.0.0.1');
  await once(other, 'listening');
  onTestFinished(() => other.close());
  const { port } = other.address();

  const home = await TestHome.create();
  const { code, stdout, stderr } = await home.run(['start'], { env: { WAXBELL_PORT: String(port) } });
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).toMatch(new RegExp(`^error: .*${port}: the port is in use.*WAXBELL_PORT\\.\\n$`));
  const { error } = await home.json(['start'], { code: 1, env: { WAXBELL_PORT: String(port) } });
  expect(`error: ${error.message}\n`).toBe(stderr);
});
