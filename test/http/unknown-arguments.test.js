import { describe, expect, test } from 'vitest';
import { allServers } from '../../src/app/features.ts';
import { createBoardClient } from '../../src/index.ts';
import { TOOLSETS } from '../../src/relay/access/rights.ts';
import { callTool, ERAS, mcpClient } from '../support/mcp.js';
import { refusalOf, startRelay } from '../support/relay.js';

const TOOLS = (await allServers()).flatMap(({ tools = [] }) => tools);
const N8N = {
  toolCallId: 'call_1',
  tool: { name: 'x' },
  sessionId: 'a1',
  action: 'sendMessage',
  chatInput: 'Hi',
};
const note = { to: 'grok', body: 'Hello.' };

const start = () => startRelay({ agents: { muse: { toolsets: [...TOOLSETS] }, grok: {} } });

describe.each(ERAS)('over MCP of %i', (era) => {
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

  test("from, empty values and n8n's bookkeeping are passed over in silence", async () => {
    const relay = await start();
    const muse = await mcpClient(era, relay.url, relay.keys.muse.key);
    const harmless = { ...N8N, from: 'operator', attachments: [], send_at: '', tags: null, options: {} };
    const sent = await callTool(muse, 'send_letter', { ...note, ...harmless });
    expect(await relay.as('grok').readLetter({ id: sent.id })).toMatchObject({ from: 'muse' });
    expect(await callTool(muse, 'get_status', harmless)).toEqual(await relay.as('muse').getStatus());
  });

  test('a tool that reads answers, and lists what it ignored', async () => {
    const relay = await start();
    const muse = await mcpClient(era, relay.url, relay.keys.muse.key);
    for (const name of ['list_inbox', 'search_tasks', 'list_decisions'])
      expect((await callTool(muse, name, { since: 'May', ...N8N })).ignored, name).toEqual(['since']);
  });
});

test('the library is told the nearest name, or all names, and nothing is stored', async () => {
  const relay = await start();
  const board = createBoardClient({ url: relay.url, key: relay.keys.muse.key });
  const task = await refusalOf(board.createTask({ title: 'Ship', assigned_to: 'grok', need_review: true }));
  expect(task.message).toMatch(/assigned_to .* Did you mean assignee\? need_review .* mean needs_review\?/);

  const letter = { ...note, send_at: 'tomorrow', attachments: ['a.pdf'] };
  expect((await refusalOf(relay.as('muse').sendLetter(letter))).message).toMatch(
    /^send_at is not a known argument\. attachments is not a known argument\. This tool takes: to, body, /,
  );
  expect([await relay.rows('tasks'), await relay.rows('letters')]).toEqual([[], []]);
  expect((await relay.as('muse').listInbox({ unread_only: true })).ignored).toEqual(['unread_only']);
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

test('REST drops nothing that stands in the query of a POST, or that is given twice', async () => {
  const relay = await start();
  const request = async (path, body) => {
    const init = body ? { method: 'POST', body: JSON.stringify(body) } : {};
    return (
      await fetch(relay.url + path, { ...init, headers: { authorization: relay.keys.muse.key } })
    ).json();
  };
  expect((await request('/v1/letters?send_at=noon', note)).error.message).toContain('send_at is not a known');
  expect((await request('/v1/letters?to=operator', note)).error.message).toContain('different values');
  expect((await request('/v1/inbox?from=a&from=b')).error.message).toContain('from must be text');
  expect(await relay.rows('letters')).toEqual([]);
  expect((await request('/v1/letters?quiet=true', note)).quiet).toBe(true);

  const [one, two] = [
    await request('/v1/tasks', { title: 'One' }),
    await request('/v1/tasks', { title: 'Two' }),
  ];
  expect((await request(`/v1/tasks/${one.id}/start`, { id: two.id })).error.code).toBe('invalid_argument');
  expect(await request(`/v1/tasks/${one.id}/start`, { id: one.id })).toHaveProperty('lease_token');
});
