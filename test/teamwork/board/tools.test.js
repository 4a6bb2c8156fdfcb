import { describe, expect, test } from 'vitest';
import { createBoardClient } from '../../../src/index.ts';
import { DAY, HOUR, iso } from '../../../src/platform/clock.ts';
import { callTool, ERAS, mcpClient } from '../../support/mcp.js';
import { refusalOf } from '../../support/relay.js';
import { schemaViolations } from '../../support/schemas.js';
import { BOARD, startBoard } from '../support/board.js';

const BOARD_TOOLS = [
  'create_task',
  'update_task',
  'get_my_work',
  'start_task',
  'report_progress',
  'request_input',
  'submit_plan',
  'complete_task',
  'release_task',
  'get_task',
  'search_tasks',
  'get_board_state',
];

describe.each(ERAS)('a client of %i', (era) => {
  test('sees the tools and the instructions of its toolsets alone', async () => {
    const all = { toolsets: ['board', 'worker', 'verifier'] };
    const { relay } = await startBoard({ agents: { plain: {}, muse: BOARD, all } });
    const [plain, muse, every] = await Promise.all(
      Object.values(relay.keys).map(({ key }) => mcpClient(era, relay.url, key)),
    );
    expect((await plain.listTools()).tools).toHaveLength(5);
    expect(plain.getInstructions()).not.toContain('start_task');
    expect((await callTool(plain, 'get_my_work')).error.code).toBe('forbidden');

    expect((await muse.listTools()).tools.slice(5).map(({ name }) => name)).toEqual(BOARD_TOOLS);
    expect(muse.getInstructions()).toContain('Never ask for permission to go on');
    const { tools } = await every.listTools();
    expect(tools.flatMap(({ name, inputSchema }) => schemaViolations(inputSchema, name))).toEqual([]);
    expect(tools.filter(({ name }) => /accept|answer|approve|decide|resume/.test(name))).toEqual([]);
  });

  test('runs the loop with arguments as models write them', async () => {
    const { relay } = await startBoard();
    const grok = await mcpClient(era, relay.url, relay.keys.grok.key);
    const request = {
      title: 'คู่มือ',
      needsReview: 'false',
      reviewMinutes: '10',
      priority: ' HIGH ',
      description: null,
      dueAt: '2031-01-31 17:00+0700',
    };
    const task = await callTool(grok, 'create_task', request);
    expect(task).toMatchObject({
      needs_review: false,
      review_minutes: 10,
      priority: 'high',
      due_at: '2031-01-31T10:00:00.000Z',
    });

    const { run_id, lease_token } = await callTool(grok, 'start_task', { id: ` ${task.id.toUpperCase()} ` });
    const lease = { id: task.id, runId: run_id, leaseToken: lease_token };
    expect(
      (await callTool(grok, 'request_input', { ...lease, question: '?', options: '["a, b", 2]' })).question
        .options,
    ).toEqual(['a, b', '2']);
    const artifacts = JSON.stringify({ kind: 'url', uri: 'https://example.com', httpStatus: '404' });
    expect(
      (await callTool(grok, 'complete_task', { ...lease, outcome: 'ok', artifacts, notDone: 'the index' }))
        .status,
    ).toBe('review');
    expect((await callTool(grok, 'get_task', task)).receipts).toMatchObject([
      { artifacts: [{ http_status: 404 }], not_done: ['the index'] },
    ]);
  });
});

test('each text and list has a limit, which the refusal states', async () => {
  const { grok } = await startBoard();
  const lease = await grok.hold();
  const [text, list] = [(length) => 'ก'.repeat(length), (length, item = 'a') => Array(length).fill(item)];
  const complete = (receipt) => grok.completeTask({ ...lease, outcome: 'ok', ...receipt });
  const excesses = [
    [200, (n) => grok.add({ title: text(n) })],
    [20_000, (n) => grok.add({ description: text(n) })],
    [2000, (n) => grok.reportProgress({ ...lease, note: text(n) })],
    [500, (n) => grok.requestInput({ ...lease, question: text(n) })],
    [10, (n) => grok.requestInput({ ...lease, question: '?', options: list(n) })],
    [10_000, (n) => grok.submitPlan({ ...lease, plan: text(n) })],
    [10_000, (n) => complete({ outcome: text(n) })],
    [20, (n) => complete({ artifacts: list(n, { kind: 'a', uri: 'b' }) })],
    [2000, (n) => complete({ artifacts: [{ kind: 'a', uri: text(n) }] })],
    [20, (n) => complete({ claims: list(n) })],
    [500, (n) => complete({ unknowns: [text(n)] })],
    [1000, (n) => complete({ next_step: text(n) })],
  ];
  for (const [limit, attempt] of excesses)
    expect(await refusalOf(attempt(limit + 1))).toMatchObject({ code: 'too_large', limit });

  const faults = [
    [{ title: ' ' }, 'title must not be empty'],
    [{ due_at: '2031-02-30' }, 'due_at must be a date or time'],
    [{ due_at: 'tomorrow' }, 'due_at must be a date or time'],
    [{ priority: 'asap' }, 'priority must be one of: urgent, high, normal, low'],
    [{ project: 'shop' }, "project is not one of your owner's projects"],
  ];
  for (const [request, cause] of faults)
    expect(await refusalOf(grok.add(request))).toMatchObject({
      code: 'invalid_argument',
      message: expect.stringContaining(cause),
    });
});

test('the new refusals are 409 over REST', async () => {
  const { relay, grok } = await startBoard();
  const lease = await grok.hold({ needs_plan: true });
  const post = async (path, args) => {
    const headers = { authorization: `Bearer ${relay.keys.grok.key}` };
    const response = await fetch(`${relay.url}/v1/tasks/${path}`, {
      method: 'POST',
      headers,
      body: JSON.stringify(args),
    });
    return [response.status, (await response.json()).error.code];
  };
  expect(await post(`${lease.id}/start`, {})).toEqual([409, 'already_claimed']);
  expect(await post(`${lease.id}/progress`, { ...lease, lease_token: 'x' })).toEqual([409, 'lease_lost']);
  expect(await post(`${lease.id}/complete`, { ...lease, outcome: 'ok' })).toEqual([409, 'plan_required']);
  for (let n = 0; n < 5; n++) await grok.finish({ needs_review: true });
  expect(await post(`${await grok.add()}/start`, {})).toEqual([409, 'attention_queue_full']);
});

test("get_my_work sorts an agent's work, and leaves out another's", async () => {
  const { relay, muse, grok } = await startBoard();
  const dueIn = (ms) => ({ due_at: iso(relay.clock.now() + ms) });
  const late = await muse.add({ assignee: 'grok', ...dueIn(-HOUR) });
  const urgent = await muse.add({ assignee: 'grok', priority: 'urgent', ...dueIn(DAY + 1) });
  const open = await muse.add(dueIn(DAY));
  const held = await grok.hold(dueIn(HOUR));
  await muse.add({ assignee: 'chatgpt', ...dueIn(-HOUR) });
  await muse.hold(dueIn(-HOUR));
  await grok.finish(dueIn(-HOUR));

  const { attention, can_start, notice, ...lists } = await createBoardClient({
    url: relay.url,
    key: relay.keys.grok.key,
  }).getMyWork();
  expect(
    Object.fromEntries(Object.entries(lists).map(([name, tasks]) => [name, tasks.map(({ id }) => id)])),
  ).toEqual({
    holding: [held.id],
    called_back: [],
    waiting_on_owner: [],
    delegated: [held.id],
    assigned: [urgent, late],
    available: [open],
    overdue: [late],
    due_soon: [held.id, open],
  });
  expect((await grok.getBoardState()).counts).toMatchObject({ todo: 4, doing: 2, done: 1, review: 0 });
});

test('search_tasks filters, and pages through each task once', async () => {
  const { muse, grok } = await startBoard();
  const ids = [];
  for (let n = 0; n < 5; n++)
    ids.unshift(await muse.add({ title: `Task ${n}`, description: 'ซ่อมรถ École 100%', assignee: 'grok' }));
  const done = await grok.finish({ title: 'Other' });
  const found = async (filters) => (await grok.searchTasks(filters)).tasks.map(({ id }) => id);
  expect(await found({ status: 'done' })).toEqual([done.id]);
  expect(await found({ created_by: '@Muse', status: 'done' })).toEqual([]);
  for (const filters of [{ assignee: 'Grok' }, { query: 'รถ' }, { query: 'école' }, { query: '%' }])
    expect(await found(filters)).toEqual(ids);
  expect(await found({ assignee: 'a\0b' })).toEqual([]);

  const pages = [await grok.searchTasks({ query: 'task', limit: 2 })];
  await muse.add({ title: 'Task, too late for this listing' });
  while (pages.at(-1).next_cursor)
    pages.push(await grok.searchTasks({ cursor: pages.at(-1).next_cursor, limit: 2 }));
  expect(pages.flatMap(({ tasks }) => tasks.map(({ id }) => id))).toEqual(ids);
  for (const wrong of [
    { cursor: `x${pages[0].next_cursor}` },
    { cursor: pages[0].next_cursor, status: 'done' },
  ])
    expect((await refusalOf(grok.searchTasks(wrong))).code).toBe('invalid_argument');
});
