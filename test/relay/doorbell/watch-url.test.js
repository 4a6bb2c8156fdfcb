import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOUR } from '../../../src/platform/clock.ts';
import { setAgentDisabled, updateAgent } from '../../../src/relay/access/agents.ts';
import { MUSE_HOOK } from '../../../src/relay/access/apps/muse-hook.ts';
import { revokeKey } from '../../../src/relay/access/credentials/keys.ts';
import { addWatchUrl } from '../../../src/relay/doorbell/watch-url.ts';
import { holderOf } from '../../support/oauth.js';
import { LISTED, startRelay } from '../../support/relay.js';

const note = { to: 'muse', body: 'Hello.' };

async function watched(options) {
  const relay = await startRelay(options);
  const { value } = await addWatchUrl(relay.owner, 'muse');
  const look = async (secret = value) => (await fetch(`${relay.url}/watch/${secret}`)).json();
  return { relay, value, look, grok: relay.as('grok') };
}

test('a watch URL tells whether mail waits, with a marker that only new mail changes', async () => {
  const { relay, look, grok } = await watched();
  await grok.sendLetter({ ...note, quiet: true });
  const quiet = await look();
  expect(quiet).toEqual({ mail_waiting: false, marker: expect.stringMatching(/^[0-9a-f]{16}$/) });

  const first = await grok.sendLetter(note);
  const one = await look();
  const second = await grok.sendLetter(note);
  const two = await look();
  expect(new Set([quiet, one, two].map(({ marker }) => marker)).size).toBe(3);
  await relay.as('muse').markRead({ ids: [second.id] });
  expect(await look()).toEqual({ mail_waiting: true, marker: two.marker });
  await relay.as('muse').markRead({ ids: [first.id] });
  expect(await look()).toEqual({ mail_waiting: false, marker: two.marker });
});

test('a quiet letter leaves the marker as it was, whether or not other mail is unread', async () => {
  const { relay, look, grok } = await watched();
  const { id } = await grok.sendLetter(note);
  const { marker } = await look();
  await grok.sendLetter({ ...note, quiet: true });
  expect(await look()).toEqual({ mail_waiting: true, marker });
  await relay.as('muse').markRead({ ids: [id] });
  await grok.sendLetter({ ...note, quiet: true });
  expect(await look()).toEqual({ mail_waiting: false, marker });
});

test('floods of looks are throttled, and those at wrong URLs shut out no right one', async () => {
  const { relay, look } = await watched({ settings: { gate: { requests_per_minute: 2 } } });
  const codeOf = async (secret) => (await look(secret)).error?.code;
  const wrong = [];
  for (let i = 0; i < 61; i++) wrong.push(await codeOf('wrong'));
  expect(wrong.slice(59)).toEqual(['unauthorized', 'rate_limited']);
  expect([await codeOf(), await codeOf(), await codeOf()]).toEqual([undefined, undefined, 'rate_limited']);
  expect(await holderOf(relay, 'muse')).toBe('muse');
});

test('a watch URL is no key, is kept nowhere, and ends when it is revoked or its agent disabled', async () => {
  const { relay, value, look } = await watched();
  expect([await holderOf(relay, value), (await look(relay.keys.muse.key)).error.code]).toEqual([
    'unauthorized',
    'unauthorized',
  ]);
  await setAgentDisabled(relay.owner, 'muse', true, LISTED);
  expect((await look()).error.code).toBe('unauthorized');
  await setAgentDisabled(relay.owner, 'muse', false, LISTED);
  expect((await look()).mail_waiting).toBe(false);

  await revokeKey(relay.owner, `${relay.url}/watch/${value}`, LISTED);
  expect([(await look()).error.code, await holderOf(relay, 'muse')]).toEqual(['unauthorized', 'muse']);
  expect(await relay.everythingKept()).not.toContain(value.slice(-40));
  expect(await relay.alerts('access.changed')).toContainEqual(
    expect.objectContaining({ change: 'watch_added', agent: 'muse' }),
  );
});

test('no mail waits for an agent that lacks the tools to read it', async () => {
  const { relay, look, grok } = await watched();
  const grant = (...toolsets) => updateAgent(relay.owner, 'muse', { toolsets }, LISTED);
  await look();
  await grok.sendLetter(note);
  await grant('board');
  expect((await look()).mail_waiting).toBe(false);
  await grant('mail');
  expect((await look()).mail_waiting).toBe(true);
});

test('an agent counts as woken automatically for as long as its watch URL is looked at', async () => {
  const { relay, look, grok } = await watched();
  const wake = async () => (await grok.sendLetter(note)).wake;
  expect(await wake()).toBe('none');
  await look();
  expect(await wake()).toBe('automatic');
  relay.clock.advance(2 * HOUR);
  expect(await wake()).toBe('down');
});

test("Muse's hook wakes it once for each arrival, and stays silent otherwise", async () => {
  const relay = await startRelay();
  const { url } = await relay.home.json(['key', 'watch', 'muse']);
  const HATCH_HOOK_RUNTIME = relay.home.write(
    'runtime.sh',
    'wake() { echo "wake: $1 $2"; exit; }\nsilent() { echo "silent: $1 $2"; exit; }\n',
  );
  const env = { HATCH_HOOK_RUNTIME, HOME: relay.home.root, WAXBELL_WATCH_URL: url };
  const program = ['bash', relay.home.write('hook.sh', MUSE_HOOK)];
  const hook = async (more) => (await relay.home.run([], { program, env: { ...env, ...more } })).stdout;

  const [silent, woken] = ['silent: No new mail. {}\n', 'wake: You have new mail. Check your inbox. {}\n'];
  expect(await hook()).toBe(silent);
  for (let i = 0; i < 2; i++) {
    await relay.as('grok').sendLetter(note);
    expect([await hook(), await hook()]).toEqual([woken, silent]);
  }
  for (const WAXBELL_WATCH_STATE of [join(relay.home.root, 'missing/state'), '/dev/null'])
    expect(await hook({ WAXBELL_WATCH_STATE })).toMatch(/^silent: .*Check WAXBELL_WATCH_STATE/);
  await revokeKey(relay.owner, url, LISTED);
  expect(await hook()).toMatch(/^silent: .*did not answer/);
});
