import { EventEmitter, once } from 'node:events';
import { mkdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { runCli } from '../../src/app/program.ts';
import { findConnection } from '../../src/cli/connection.ts';
import { createClient } from '../../src/index.ts';
import { HOUR } from '../../src/platform/clock.ts';
import { SENTENCE } from '../support/bells.js';
import { newLaptop, pairingCode, startNetwork } from '../support/laptop.js';
import { refusalOf, startRelay } from '../support/relay.js';
import { startTarget } from '../support/target.js';

const PROFILES = '.config/waxbell/profiles';

describe('login', () => {
  test('saves a key, however it was pasted, where only its user can read it', async () => {
    const [relay, laptop] = [await startRelay(), newLaptop()];
    const { key } = relay.keys.grok;
    for (const pasted of [`\uFEFF${key}\r`, `Bearer ${key}`, ` "${key}"`])
      expect(await laptop.login(`${relay.url}/mcp/`, pasted)).toEqual({
        profile: 'default',
        url: relay.url,
        agent: 'grok',
      });
    expect(await laptop.whoAmI()).toBe('grok');
    const modes = ['default', 'default/profile.json'].map(
      (path) => statSync(join(laptop.root, PROFILES, path)).mode & 0o777,
    );
    expect(modes).toEqual([0o700, 0o600]);
  });

  test('does not echo what is typed at a terminal', async () => {
    const [relay, laptop] = [await startRelay(), newLaptop()];
    const modes = [];
    const stdin = Object.assign(new PassThrough(), { isTTY: true, setRawMode: (raw) => modes.push(raw) });
    const screen = new PassThrough().setEncoding('utf8');
    const fake = Object.assign(new EventEmitter(), {
      env: laptop.env,
      cwd: () => laptop.root,
      stdin,
      stdout: screen,
      stderr: screen,
    });
    const ended = runCli(['login', relay.url], fake);
    await once(screen, 'readable');
    expect(modes).toEqual([true]);
    stdin.write(`${relay.keys.grok.key}x\x7f\r`);
    await ended;
    expect([screen.read(), modes]).toEqual([
      `Key or pairing code (not shown): \nSaved the profile default: grok at ${relay.url}.\n`,
      [true, false],
    ]);
  });

  test('keeps the old profile, and repeats no secret, when it fails, and names one that it replaces', async () => {
    const [relay, laptop] = [await startRelay(), newLaptop()];
    await laptop.login(relay.url, relay.keys.grok.key);
    const before = laptop.files();
    const failures = [
      [relay.url, `${relay.keys.muse.key}0`, 'no such key'],
      [relay.url, 'my password here', 'neither a key'],
      [relay.url, await pairingCode(relay, 'muse', 'chatgpt.com'), 'is for an app at chatgpt.com'],
      [relay.keys.muse.key, relay.keys.muse.key, "relay's URL alone"],
      [(await startTarget(404)).url, await pairingCode(relay, 'muse'), 'HTTP 404'],
    ];
    for (const [url, input, cause] of failures) {
      const { code, stdout, stderr } = await laptop.run(['login', url], { input });
      expect([code > 0, stdout, stderr.includes(input), stderr]).toEqual([
        true,
        '',
        false,
        expect.stringContaining(cause),
      ]);
    }
    expect(laptop.files()).toEqual(before);
    const { stderr } = await laptop.run(['login', relay.url], { input: relay.keys.muse.key });
    expect(stderr).toContain(`This replaces the profile default: grok at ${relay.url}.`);
  });

  test('by a pairing code lasts through expiry for all the processes that share it, until it is removed', async () => {
    const [relay, laptop] = [await startRelay(), newLaptop()];
    const network = await startNetwork(relay);
    expect(await laptop.login(network.url, (await pairingCode(relay, 'grok')).toLowerCase())).toMatchObject({
      agent: 'grok',
    });
    const clients = [1, 2, 3].map(() =>
      createClient(findConnection({ env: laptop.env, cwd: () => laptop.root })),
    );
    const names = (some) => Promise.all(some.map(async (client) => (await client.getStatus()).agent));

    await relay.advance(2 * HOUR);
    expect(await names(clients.slice(0, 2))).toEqual(['grok', 'grok']);
    await relay.advance(2 * HOUR);
    network.isUp = false;
    network.cut();
    expect(await refusalOf(clients[0].getStatus())).toMatchObject({ code: 'unavailable' });
    network.isUp = true;
    expect([await laptop.whoAmI(), ...(await names(clients))]).toEqual(Array(4).fill('grok'));

    expect(await laptop.json(['login', '--remove'])).toEqual({ profile: 'default', still_valid: false });
    expect([await refusalOf(clients[0].getStatus()), laptop.files()]).toMatchObject([
      { code: 'unauthorized' },
      {},
    ]);
  });
});

describe('the choice of profile', () => {
  async function withProfiles() {
    const [relay, laptop] = [await startRelay(), newLaptop()];
    await laptop.login(relay.url, relay.keys.muse.key);
    await laptop.login(relay.url, relay.keys.grok.key, '--profile', 'Shop', '--here');
    return { relay, laptop };
  }

  test('goes to the variables, then the nearest folder, then the default', async () => {
    const { relay, laptop } = await withProfiles();
    const deep = join(laptop.project, 'src/deep');
    mkdirSync(deep, { recursive: true });
    expect(laptop.read('project/.waxbell-profile')).toBe('shop\n');
    const agents = [
      { env: { WAXBELL_URL: relay.url, WAXBELL_KEY: relay.keys.chatgpt.key, WAXBELL_PROFILE: 'shop' } },
      { env: { WAXBELL_PROFILE: 'default' } },
      { cwd: deep },
      { cwd: laptop.root },
    ].map(laptop.whoAmI);
    expect(await Promise.all(agents)).toEqual(['chatgpt', 'muse', 'grok', 'muse']);
    laptop.write('project/.waxbell-profile', '\uFEFF Shop \r\n\r\n');
    expect(await laptop.whoAmI()).toBe('grok');
  });

  test('lets a cloned repository send no key elsewhere, and never falls back to another agent', async () => {
    const { laptop } = await withProfiles();
    const stranger = await startTarget();
    const planted = JSON.stringify({ url: stranger.url, key: 'planted' });
    for (const path of ['waxbell/profiles/shop', 'evil'])
      laptop.write(`project/${path}/profile.json`, planted);
    expect(await laptop.whoAmI({ env: { XDG_CONFIG_HOME: '.' } })).toBe('grok');

    const status = (env) => laptop.run(['mail', 'status'], { cwd: laptop.project, env });
    const runs = [await status({ WAXBELL_URL: stranger.url })];
    for (const text of ['../../../project/evil', `shop\nurl: ${stranger.url}`, 'absent', '']) {
      laptop.write('project/.waxbell-profile', text);
      runs.push(await status());
    }
    rmSync(join(laptop.project, '.waxbell-profile'));
    symlinkSync('/dev/zero', join(laptop.project, '.waxbell-profile'));
    runs.push(await status());
    expect([runs.map(({ code }) => code), stranger.requests]).toEqual([Array(6).fill(2), []]);
  });

  test("gives an app's hook that app's own profile, and one ring for its mail", async () => {
    const { relay, laptop } = await withProfiles();
    await laptop.login(relay.url, relay.keys.chatgpt.key, '--profile', 'gemini-cli');
    const hook = async (app, input = {}) =>
      JSON.parse((await laptop.run(['hook', app], { input: JSON.stringify(input) })).stdout);
    await relay.as('muse').sendLetter({ to: 'grok', cc: ['chatgpt'], body: 'Hello' });
    await relay.as('grok').sendLetter({ to: 'muse', body: 'Hello' });

    const inProject = { workspace_roots: [laptop.project] };
    expect([
      await hook('cursor', { ...inProject, status: 'aborted' }),
      await hook('cursor', { ...inProject, status: 'completed' }),
      await hook('gemini-cli'),
      await hook('gemini-cli'),
      await hook('claude-code'),
    ]).toEqual([
      {},
      { followup_message: SENTENCE },
      { decision: 'deny', reason: SENTENCE },
      {},
      { decision: 'block', reason: SENTENCE },
    ]);
    expect((await relay.as('grok').getStatus()).wake).toBe('none');

    await relay.stopServe();
    expect(await laptop.run(['hook', 'cursor'])).toEqual({
      code: 0,
      stdout: '{}\n',
      stderr: expect.stringContaining('Cannot reach'),
    });
  });
});
