// `mail watch` as a real process.

import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../src/platform/clock.ts';
import { revokeKey } from '../../src/relay/access/credentials/keys.ts';
import { RING_HOLD_MS } from '../../src/relay/doorbell/watch/protocol.ts';
import { relayWithBells, SENTENCE } from '../support/bells.js';
import { MAIN } from '../support/home.js';
import { newLaptop, pairingCode, startNetwork, stdioClient } from '../support/laptop.js';
import { callTool } from '../support/mcp.js';
import { LISTED } from '../support/relay.js';
import { linesOf, sh, written } from '../support/shell.js';

const LINE = `${SENTENCE}\n`;

async function loggedIn() {
  const scene = await relayWithBells({}, { doorbell: false });
  const { relay } = scene;
  const [laptop, network] = [newLaptop(), await startNetwork(relay)];
  await laptop.login(network.url, await pairingCode(relay, 'grok'));
  const polling = () => expect.poll(() => relay.clock.sleepersFor(25 * SECOND)).toBe(1);
  return {
    ...scene,
    laptop,
    network,
    /** Resolves once a poll waits in the relay. */
    polling,
    /** Resolves once this many rings have been reported, and no other is due. */
    async rung(count) {
      await expect.poll(() => relay.rows('rings')).toHaveLength(count);
      await polling();
    },
  };
}

test('a letter sent over stdio gives one line, and a burst one more', async () => {
  const { relay, laptop, polling, rung } = await loggedIn();
  await laptop.login(relay.url, relay.keys.muse.key, '--profile', 'codex');
  const watch = laptop.spawn(['mail', 'watch']);
  const muse = await stdioClient(laptop, { flags: ['--app', 'codex'] });
  await polling();
  const send = () => callTool(muse, 'send_letter', { to: 'grok', body: 'Hello' });
  expect(await send()).toMatchObject({ wake: 'automatic' });
  await rung(1);
  await Promise.all(Array.from({ length: 10 }, send));
  await relay.advance(MINUTE);
  await rung(2);

  watch.child.kill();
  expect(await watch.ended).toEqual({
    code: 0,
    stdout: LINE.repeat(2),
    stderr: 'Watching the mail of grok.\n',
  });
  await expect.poll(() => relay.as('grok').getStatus()).toMatchObject({ unread: 11, wake: 'none' });
});

test('no ring is lost to a late start, a lost answer, an outage, a restart or an expired token', async () => {
  const { relay, laptop, network, post, markRead, rung } = await loggedIn();
  network.isUp = false;
  network.cut();
  let id = await post();
  const watch = laptop.spawn(['mail', 'watch']);
  await expect.poll(() => watch.stderr).toContain('keeps trying');
  network.isUp = true;
  await rung(1);

  await markRead(id);
  network.isDeaf = true;
  id = await post();
  await expect.poll(() => network.lost).toContain('"ring"');
  network.isDeaf = false;
  await relay.advance(RING_HOLD_MS);
  network.cut();
  await rung(2);

  await markRead(id);
  await relay.stopServe();
  await relay.advance(2 * HOUR);
  await relay.startServe();
  await post();
  await rung(3);
  expect(watch.stdout).toBe(LINE.repeat(3));

  await revokeKey(relay.owner, relay.keys.grok.key_id, LISTED);
  network.cut();
  expect(await watch.ended).toMatchObject({ code: 1, stderr: expect.stringContaining('revoked') });
});

test('after sleep it does not wait for its dead connection', async () => {
  const { relay, laptop, network, post, polling } = await loggedIn();
  laptop.write(
    'sleep.cjs',
    "const { now } = Date; process.on('SIGUSR2', () => { Date.now = () => now() + 3.6e6; });",
  );
  const watch = laptop.spawn(['mail', 'watch'], {
    env: { NODE_OPTIONS: `--require ${join(laptop.root, 'sleep.cjs')}` },
  });
  await polling();
  network.isDeaf = true;
  await post();
  await expect.poll(() => network.lost).toContain('"ring"');
  network.isDeaf = false;
  await relay.advance(RING_HOLD_MS);
  watch.child.kill('SIGUSR2');
  await expect.poll(() => watch.stdout).toBe(LINE);
  expect(watch.stderr).not.toContain('keeps trying');
});

test('--exec runs its command with the sentence, again if it fails', async () => {
  const { relay, laptop, post, rung } = await loggedIn();
  const script = sh('echo "$(cat) $0 $1" >> runs; test -e failed || { touch failed; exit 3; }');
  const watch = laptop.spawn(['mail', 'watch', '--exec', ...script, '--json', '$HOME']);
  await post();
  await expect.poll(() => relay.rows('bells')).toMatchObject([{ failures: 1 }]);
  await relay.advance(6 * SECOND);
  await rung(1);
  expect(linesOf(laptop.root, 'runs')).toEqual(Array(2).fill(`${SENTENCE} --json $HOME`));
  expect([watch.stdout, watch.stderr]).toEqual(['', expect.stringContaining('exit code 3')]);
  for (const words of [['--exec'], ['true'], ['--exec', 'no-such-program']])
    expect((await laptop.run(['mail', 'watch', ...words])).code).toBe(2);
});

test('it ends with its parent', async () => {
  const { laptop, polling, wake } = await loggedIn();
  const parent = laptop.spawn([process.execPath, MAIN], { program: sh('"$0" "$1" mail watch & wait') });
  await polling();
  parent.child.kill('SIGKILL');
  // The watch holds the same pipes, so they close only when it has ended.
  await parent.ended;
  await expect.poll(wake).toBe('none');
});

test("the monitor that setup writes runs, with its app's profile and no waxbell on the PATH", async () => {
  const { relay, laptop, post } = await loggedIn();
  await laptop.login(relay.url, relay.keys.muse.key);
  await laptop.login(relay.url, relay.keys.grok.key, '--profile', 'claude-code');
  await laptop.json(['setup', 'claude-code']);
  const [{ command }] = JSON.parse(laptop.read('.claude/skills/waxbell/monitors/monitors.json'));
  laptop.spawn([], { program: ['/bin/sh', '-c', `${command} > lines`], env: { PATH: '' } });
  await post();
  expect(await written(laptop.root, 'lines')).toEqual([SENTENCE]);
});

test('a woken agent sees its own profile, which it can renew, and no other', async () => {
  const { relay, laptop, send } = await loggedIn();
  const script = `cat $HOME/.config/waxbell/profiles/*/profile.json > seen; "$0" "$1" mail status --json > status`;
  Object.assign(relay.deps.env, laptop.env);
  await relay.restart({
    doorbells: { grok: { kind: 'command', command: [...sh(script), process.execPath, MAIN] } },
  });
  await laptop.login(relay.url, relay.keys.muse.key, '--profile', 'muse');
  await laptop.login(relay.url, await pairingCode(relay, 'grok'), '--profile', 'own');
  const own = () => laptop.read('.config/waxbell/profiles/own/profile.json');
  const before = own();
  await relay.advance(2 * HOUR);
  await relay.startDoorbell();
  await send();
  // The default profile is also named grok's, but at another URL.
  expect([relay.home.read('seen'), JSON.parse(relay.home.read('status')).agent]).toEqual([before, 'grok']);
  expect(own()).not.toBe(before);
});
