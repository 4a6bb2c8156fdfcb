// Tries every tool and every public route of the registry as a guest, on a relay that is full of other names.
// A feature that is added later is tried without a change here, and a new tool for guests fails until it has arguments.

import { expect, test } from 'vitest';
import { allServers } from '../../src/app/features.ts';
import { createPublicApp } from '../../src/http/public-app.ts';
import { DAY } from '../../src/platform/clock.ts';
import { GUEST_TOOLSET } from '../../src/relay/access/rights.ts';
import { inviteAgain } from '../../src/relay/guests/invitations.ts';
import { createTask } from '../../src/teamwork/board/tools.ts';
import { callTool, ERAS, mcpClient } from '../support/mcp.js';
import { LISTED, startRelay } from '../support/relay.js';
import { checkedCall } from '../support/schemas.js';
import { memberOf, PROPOSAL } from './support/council.js';
import { SOMCHAI, startDiscordServer } from './support/discord.js';
import { relayWithRoom } from './support/rooms.js';

/** An own agent, another guest, a room and a team. The guest, ann, talks only to muse and grok. */
const HIDDEN = /zebulon|quillon|xanadu|yarrow/i;
const PROBES = ['zebulon', 'quillon', 'room:xanadu', 'operator'];
const NEVER_ADDED = 'nobody';
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g;

async function startCrowdedRelay() {
  const discord = await startDiscordServer({ now: Date.now });
  const own = { toolsets: ['mail', 'board', 'council'] };
  const relay = await startRelay({
    settings: {
      gate: { requests_per_minute: 0 },
      rooms: { xanadu: discord.room },
      teams: { yarrow: { members: ['muse', 'zebulon', 'ann'] } },
    },
    agents: {
      muse: { ...own, description: 'Writes poems.' },
      grok: { description: "Checks Zebulon's work." },
      zebulon: own,
    },
  });
  await relay.addAgent('ann', { guest: true, talks_to: ['muse', 'grok'], sends_per_hour: 1000 });
  await relay.addAgent('quillon', { guest: true, talks_to: ['muse'] });
  const [ann, muse, zebulon, quillon] = ['ann', 'muse', 'zebulon', 'quillon'].map((name) => relay.as(name));

  // One thread in which the guest and the hidden ones all take turns, through muse.
  const attachments = [{ name: 'notes.txt', text: 'Notes.' }];
  const asked = await ann.sendLetter({ to: 'muse', cc: ['grok'], body: 'A question', attachments });
  const passed = await muse.sendLetter({
    to: 'zebulon',
    cc: ['#xanadu'],
    forward: (await ann.sendLetter({ in_reply_to: asked.id, body: 'More' })).id,
    body: 'Help?',
  });
  const advice = await zebulon.sendLetter({ in_reply_to: passed.id, body: 'From zebulon', attachments });
  const answer = await muse.sendLetter({ to: 'ann', in_reply_to: advice.id, body: 'An answer', attachments });
  const other = await quillon.sendLetter({ to: 'muse', body: 'From quillon' });

  const task = await checkedCall({ url: relay.url, key: relay.keys.zebulon.key }, createTask, {
    title: 'By zebulon',
  });
  const member = memberOf(relay, 'zebulon');
  const decision = await member.propose({ ...PROPOSAL, team: 'yarrow' });
  await member.discuss(decision, 'A turn of zebulon');
  await relay.advance(2 * DAY);

  const ids = [asked, answer, passed, advice, other].map(({ id }) => id);
  return { relay, ids, thread: asked.thread, records: [task.id, decision.decision_id] };
}

/** By tool. `name` stands wherever a name can. */
const ARGUMENTS = {
  get_status: () => [{}, { proof: true }, { upload_link: true }],
  list_inbox: ({ name, ids, thread }) => [
    ...['unread', 'all', 'sent'].flatMap((folder) => [
      { folder, bodies: true },
      { folder, from: name },
      { folder, query: name },
    ]),
    ...[thread, ...ids].map((thread) => ({ folder: 'thread', thread, bodies: true })),
  ],
  read_letter: ({ ids }) =>
    ids.flatMap((id) => [
      { id, proof: true },
      { id, attachment: 'notes.txt' },
    ]),
  mark_read: ({ ids }) => [{ ids }],
  send_letter: ({ name, ids }) =>
    [
      { to: name },
      { to: 'muse', cc: [name] },
      { to: name, attachments: [{ name: 'a.txt', text: 'A file.' }] },
      ...ids.flatMap((id) => [
        { in_reply_to: id, reply_all: true, mark_read: true, proof: true },
        { to: 'grok', forward: id, proof: true },
      ]),
    ].map((draft) => ({ ...draft, body: 'Hello' })),
};

/** For every route that answers in JSON-RPC. */
const RPC_CALLS = {
  'events/list': {},
  'resources/list': {},
  'prompts/list': {},
  ListTasks: {},
  GetExtendedAgentCard: {},
  SendMessage: {
    message: { messageId: 'one', role: 'ROLE_USER', parts: [{ text: 'Hello' }] },
    configuration: { returnImmediately: true },
  },
};

/** With what seals and cursors hold. */
function decoded(answer) {
  const text = JSON.stringify(answer);
  const runs = text.match(/[\w-]{24,}/g) ?? [];
  return [text, ...runs.map((run) => Buffer.from(run, 'base64url').toString())].join('\n');
}

async function allTools() {
  return (await allServers()).flatMap(({ tools = [] }) => tools);
}

test.each(ERAS)('no tool shows a guest another name, over MCP %s', async (era) => {
  const { relay, ...world } = await startCrowdedRelay();
  const tools = await allTools();
  const offered = tools.filter(({ toolset }) => toolset === GUEST_TOOLSET).map(({ name }) => name);
  expect(Object.keys(ARGUMENTS).sort()).toEqual(offered.sort());

  async function tryAll(agent, name) {
    const client = await mcpClient(era, relay.url, relay.keys[agent].key);
    const answers = [client.getInstructions(), await client.listTools()];
    for (const tool of offered)
      for (const args of ARGUMENTS[tool]({ ...world, name }))
        answers.push(await callTool(client, tool, args));
    return { client, shown: decoded(answers) };
  }
  const { client, shown } = await tryAll('ann', 'zebulon');
  expect(shown).not.toMatch(HIDDEN);
  for (const own of ['An answer', 'Notes.', 'Writes poems.', '"box":"ann"']) expect(shown).toContain(own);
  for (const { name } of tools.filter(({ name }) => !offered.includes(name)))
    expect([name, (await callTool(client, name)).error.code]).toEqual([name, 'forbidden']);

  // The same calls do find the names for an agent that may see them.
  expect((await tryAll('muse', NEVER_ADDED)).shown).toMatch(HIDDEN);
});

test('no route shows a guest another name, or tells one that exists from one that does not', async () => {
  const { relay, ids, records } = await startCrowdedRelay();
  const servers = await allServers();
  const dispatcher = { tools: await allTools() };
  const { routes } = createPublicApp(relay.owner, {
    dispatcher,
    routes: servers.flatMap((server) => server.routes?.(relay.owner, dispatcher) ?? []),
    openApiPaths: {},
    origins: [],
    mcpExtensions: [],
  });
  const declared = routes.flatMap(({ method, path }) =>
    (method === 'ALL' ? ['GET', 'POST'] : [method]).map((each) => `${each} ${path}`),
  );
  expect(declared).toEqual(expect.arrayContaining(['POST /mcp', 'GET /v1/status', 'POST /invite/:token']));

  const PARAMETER = /:\w+(?:\{[^}]*\})?|\*/g;
  async function request(method, path, value, body) {
    const response = await fetch(relay.url + path.replace(PARAMETER, encodeURIComponent(value)), {
      method,
      headers: {
        authorization: `Bearer ${relay.keys.ann.key}`,
        accept: 'application/json, text/event-stream',
        'content-type': 'application/json',
      },
      body: body && JSON.stringify(body),
      redirect: 'manual',
    });
    const headers = [...response.headers].filter(([name]) => !['date', 'content-length'].includes(name));
    return JSON.stringify([response.status, headers, await response.text()]);
  }

  const token = (await inviteAgain(relay.owner, 'ann', {}, LISTED)).url.split('/').at(-1);
  async function tryRoute(method, path, body) {
    const hasParameter = path.search(PARAMETER) >= 0;
    const values = hasParameter ? ['ann', 'muse', token, ...ids, ...records] : [''];
    const answers = await Promise.all(values.map((value) => request(method, path, value, body)));
    expect(decoded(answers), `${method} ${path}`).not.toMatch(HIDDEN);
    if (!hasParameter) return answers.join();

    const anonymised = async (name) =>
      (await request(method, path, name, body))
        .replace(UUID, '')
        .replaceAll(encodeURIComponent(name), '')
        .replaceAll(name, '');
    const [ofNobody, ...ofOthers] = await Promise.all([NEVER_ADDED, ...PROBES].map(anonymised));
    expect(ofOthers, `${method} ${path}`).toEqual(PROBES.map(() => ofNobody));
    return answers.join();
  }

  for (const [method, path] of [...new Set(declared)].map((route) => route.split(' '))) {
    const answers = await tryRoute(method, path, method === 'GET' ? undefined : {});
    if (method !== 'POST' || !answers.includes('jsonrpc')) continue;
    for (const [call, params] of Object.entries(RPC_CALLS))
      await tryRoute(method, path, { jsonrpc: '2.0', id: 1, method: call, params });
  }
});

test('a guest whose list names a room talks to it, and an answer there cannot bring in another agent', async () => {
  const { relay, discord, ask, poll, mail } = await relayWithRoom();
  await relay.addAgent('ann', { guest: true, talks_to: ['#team'] });
  await ask('Hello, team', { from: 'ann' });
  discord.reply(SOMCHAI, discord.posts[0], '@grok please look');
  discord.reply(SOMCHAI, discord.posts[0], 'Hello, ann');
  await poll();
  expect(await mail('ann')).toMatchObject([{ from: 'room:team', body: 'Hello, ann' }]);
  expect(await mail('grok')).toEqual([]);
});
