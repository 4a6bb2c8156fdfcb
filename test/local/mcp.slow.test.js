// `waxbell mcp` as a real process, with the official clients.

import { randomUUID } from 'node:crypto';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SECOND } from '../../src/platform/clock.ts';
import { TOOLSETS } from '../../src/relay/access/rights.ts';
import { relayWithBells, SENTENCE } from '../support/bells.js';
import { newLaptop, startNetwork, stdioClient } from '../support/laptop.js';
import { callTool, ERAS, mcpClient } from '../support/mcp.js';
import { written } from '../support/shell.js';

const PUSH = { method: 'notifications/claude/channel', params: { content: SENTENCE } };

async function loggedIn() {
  const agents = { muse: {}, grok: { toolsets: [...TOOLSETS] } };
  const scene = await relayWithBells({}, { doorbell: false, agents });
  const [laptop, network] = [newLaptop(), await startNetwork(scene.relay)];
  await laptop.login(network.url, scene.relay.keys.grok.key);
  const polling = (count = 1) => expect.poll(() => scene.relay.clock.sleepersFor(25 * SECOND)).toBe(count);
  return { ...scene, laptop, network, polling };
}

const toolNames = async (client) => (await client.listTools()).tools.map(({ name }) => name);

test.each(ERAS)(
  "a client of %i gets all the agent's toolsets, with the relay's results and refusals",
  async (era) => {
    const { relay, laptop } = await loggedIn();
    const [local, remote] = [
      await stdioClient(laptop, { era }),
      await mcpClient(2025, relay.url, relay.keys.grok.key),
    ];
    expect([await toolNames(local), local.getInstructions()]).toEqual([
      await toolNames(remote),
      remote.getInstructions(),
    ]);
    await callTool(local, 'send_letter', { to: 'muse', body: 'สวัสดี' });
    expect((await relay.as('muse').listInbox()).letters).toMatchObject([{ from: 'grok', preview: 'สวัสดี' }]);
    for (const call of [['get_status'], ['send_letter', { to: 'nobody', body: 'Hello' }], ['no_such_tool']])
      expect(await callTool(local, ...call)).toEqual(await callTool(remote, ...call));
  },
);

test('while the relay is away it starts, lists the tools it knows, and says so in each result', async () => {
  const { laptop, network } = await loggedIn();
  const goAway = () => Object.assign(network, { isUp: false }).cut();
  goAway();
  const client = await stdioClient(laptop, { flags: ['--app', 'cursor'] });
  expect(await toolNames(client)).toEqual([
    'send_letter',
    'list_inbox',
    'read_letter',
    'mark_read',
    'get_status',
  ]);
  expect(await callTool(client, 'list_inbox')).toEqual({
    error: { code: 'unavailable', message: expect.stringContaining('Cannot reach the relay') },
  });

  network.isUp = true;
  expect(await callTool(client, 'get_status')).toMatchObject({ agent: 'grok' });
  await expect.poll(() => laptop.files()).toHaveProperty(['.config/waxbell/profiles/default/tools.json']);
  const all = await client.listTools();
  const hasMore = all.tools.length > 5;
  expect(client.heard).toMatchObject(hasMore ? [{ method: 'notifications/tools/list_changed' }] : []);
  goAway();
  expect(await (await stdioClient(laptop)).listTools()).toEqual(all);
});

test('without a profile it says how to log in, works once that is done, and ends with its input', async () => {
  const [{ relay }, laptop] = [await loggedIn(), newLaptop()];
  const client = await stdioClient(laptop);
  expect((await callTool(client, 'get_status')).error.message).toContain('waxbell login URL');
  await laptop.login(relay.url, relay.keys.muse.key);
  expect(await callTool(client, 'get_status')).toMatchObject({ agent: 'muse' });
  expect(await laptop.spawn(['mcp']).ended).toEqual({ code: 0, stdout: '', stderr: '' });
});

test.each([
  [[], 'none'],
  [['--channel'], 'automatic'],
])('with %j the channel gets the sentence, and senders see %s', async (flags, mode) => {
  const { relay, laptop, post, wake, polling } = await loggedIn();
  const client = await stdioClient(laptop, { flags });
  expect(client.getServerCapabilities().experimental).toEqual({ 'claude/channel': {} });
  await polling();
  expect(await wake()).toBe(mode);
  await post({ subject: 'Plans' });
  await expect.poll(() => client.heard).toEqual([PUSH]);
  expect((await relay.as('grok').getStatus()).unread).toBe(1);
  await client.close();
  await expect.poll(wake).toBe('none');
});

test("beside a monitor no channel rings, and the plugin's server has none", async () => {
  const { relay, laptop, post, polling } = await loggedIn();
  await laptop.json(['setup', 'claude-code']);
  const { command, args } = JSON.parse(laptop.read('.claude/skills/waxbell/.mcp.json')).mcpServers.waxbell;
  const [plugin, plain] = [await stdioClient(laptop, { command, args }), await stdioClient(laptop)];
  const monitor = laptop.spawn(['mail', 'watch']);
  await polling(2);
  await post();
  await expect.poll(() => monitor.stdout).toBe(`${SENTENCE}\n`);
  await relay.settle();
  await Promise.all([plugin.ping(), plain.ping()]);
  expect([plugin.getServerCapabilities().experimental, plugin.heard, plain.heard]).toEqual([
    undefined,
    [],
    [],
  ]);
});

test("for Codex it queues the sentence into the thread that called it, and not a subagent's", async () => {
  const { laptop, post, wake, polling } = await loggedIn();
  chmodSync(laptop.write('bin/codex', '#!/bin/sh\nprintf "%s\\n" "$@" >> queued\n'), 0o755);
  laptop.env.PATH = `${join(laptop.root, 'bin')}:${laptop.env.PATH}`;
  const client = await stdioClient(laptop, { flags: ['--app', 'codex'] });
  const threadId = randomUUID();
  const subagent = { threadId: randomUUID(), 'x-codex-turn-metadata': { session_id: threadId } };
  await client.callTool({ name: 'get_status', _meta: subagent });
  expect(await wake()).toBe('none');

  expect(await client.callTool({ name: 'attach_thread', _meta: { threadId } })).toEqual({ content: [] });
  await polling();
  await post();
  expect(await written(laptop.project, 'queued', 5)).toEqual([
    'queue',
    '--thread',
    threadId,
    '--message',
    SENTENCE,
  ]);
});
