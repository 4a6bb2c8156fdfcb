// How MCP, REST, the library and the command line treat the tools of teamwork.

import { describe, expect, test } from 'vitest';
import { allServers } from '../../src/app/features.ts';
import {
  createBoardClient,
  createClient,
  createCouncilClient,
  createDelegationClient,
} from '../../src/index.ts';
import { TOOLSETS } from '../../src/relay/access/rights.ts';
import { callTool, ERAS, mcpClient } from '../support/mcp.js';
import { refusalOf, startRelay } from '../support/relay.js';

const TOOLS = (await allServers()).flatMap(({ tools = [] }) => tools);

const start = () => startRelay({ agents: { muse: { toolsets: [...TOOLSETS] }, grok: {} } });

describe.each(ERAS)('over MCP of %i', (era) => {
  test('an agent with every toolset gets instructions that Claude Code does not cut', async () => {
    const relay = await startRelay({ agents: { muse: { toolsets: [...TOOLSETS] } } });
    const instructions = (await mcpClient(era, relay.url, relay.keys.muse.key)).getInstructions();
    for (const name of ['send_letter', 'start_task', 'cast_vote']) expect(instructions).toContain(name);
    expect(instructions.length).toBeLessThan(2048);
  });

  test('every tool that writes refuses an unknown argument', async () => {
    const relay = await start();
    const muse = await mcpClient(era, relay.url, relay.keys.muse.key);
    const writers = TOOLS.filter(({ annotations }) => !annotations.readOnlyHint);
    expect(new Set(writers.map(({ toolset }) => toolset))).toEqual(new Set(TOOLSETS));
    for (const { name } of writers) {
      expect((await callTool(muse, name, { colour: 'red' })).error, name).toEqual({
        code: 'invalid_argument',
        message: expect.stringContaining('colour is not a known argument.'),
      });
    }
  });

  test('a tool that reads answers, and lists what it ignored', async () => {
    const relay = await start();
    const muse = await mcpClient(era, relay.url, relay.keys.muse.key);
    for (const name of ['search_tasks', 'list_decisions'])
      expect((await callTool(muse, name, { since: 'May', toolCallId: 'call_1' })).ignored, name).toEqual([
        'since',
      ]);
  });
});

test('the library has a method for every tool, and for nothing else', async () => {
  const relay = await start();
  const connection = { url: relay.url, key: relay.keys.muse.key };
  const methods = [createClient, createBoardClient, createCouncilClient, createDelegationClient]
    .flatMap((create) => Object.keys(create(connection)))
    .map((name) => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`));
  expect(methods).toEqual(expect.arrayContaining(TOOLS.map(({ name }) => name)));
  expect(methods.filter((name) => /instructions|max_|_input$/.test(name))).toEqual(['request_input']);
  expect(await createCouncilClient(connection).listDecisions()).toMatchObject({ decisions: [] });
});

test('the library is told the nearest name, and nothing is stored', async () => {
  const relay = await start();
  const board = createBoardClient({ url: relay.url, key: relay.keys.muse.key });
  const task = await refusalOf(board.createTask({ title: 'Ship', assigned_to: 'grok', need_review: true }));
  expect(task.message).toMatch(/assigned_to .* Did you mean assignee\? need_review .* mean needs_review\?/);
  expect(await relay.rows('tasks')).toEqual([]);
});

test('the command line refuses an unknown flag, and an unknown name inside an argument', async () => {
  const relay = await start();
  const board = createBoardClient({ url: relay.url, key: relay.keys.muse.key });
  const { id } = await board.createTask({ title: 'Ship' });
  const { run_id, lease_token } = await board.startTask({ id });
  const env = { WAXBELL_URL: relay.url, WAXBELL_KEY: relay.keys.muse.key };
  const complete = ['task', 'complete', id, 'Done.', '--run-id', run_id, '--lease-token', lease_token];

  const flag = await relay.home.run([...complete, '--artifact', 'x'], { env });
  expect(flag.stderr).toContain('Did you mean --artifacts?');
  const artifacts = JSON.stringify([{ kind: 'page', uri: 'https://example.com', status: 500 }]);
  const nested = await relay.home.run([...complete, '--artifacts', artifacts], { env });
  expect(nested.stderr).toContain('artifacts.0.status is not a known argument. Did you mean http_status?');
  expect(await relay.rows('tasks')).toMatchObject([{ status: 'doing' }]);
});

test('REST refuses a body that names another task than the path does', async () => {
  const relay = await start();
  const request = async (path, body) => {
    const init = {
      method: 'POST',
      body: JSON.stringify(body),
      headers: { authorization: relay.keys.muse.key },
    };
    return (await fetch(relay.url + path, init)).json();
  };

  const [one, two] = [
    await request('/v1/tasks', { title: 'One' }),
    await request('/v1/tasks', { title: 'Two' }),
  ];
  expect((await request(`/v1/tasks/${one.id}/start`, { id: two.id })).error.code).toBe('invalid_argument');
  expect(await request(`/v1/tasks/${one.id}/start`, { id: one.id })).toHaveProperty('lease_token');
});
