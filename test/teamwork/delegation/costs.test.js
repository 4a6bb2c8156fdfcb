import { describe, expect, test } from 'vitest';
import { DAY, SECOND } from '../../../src/platform/clock.ts';
import { readBoard } from '../../../src/teamwork/board/store/read-write.ts';
import { costTotals } from '../../../src/teamwork/delegation/budgets.ts';
import { MORNING } from '../../support/bells.js';
import { refusalOf } from '../../support/relay.js';
import { BOARD, boardClient, leaseIn, startBoard, WORKER } from '../support/board.js';

const agents = { muse: BOARD, hand: WORKER };
const models = {
  dear: { input_usd_per_million: 10, output_usd_per_million: 50, wake_usd: 0.01 },
  Cheap: { input_usd_per_million: 1, output_usd_per_million: 5, wake_usd: 0.5, fit_for: 'code' },
  flat: { wake_usd: 1 },
};
const SMALL = { estimated_input_tokens: 1000, estimated_output_tokens: 100 };
const LARGE = { estimated_input_tokens: 1_000_000, estimated_output_tokens: 100_000 };
const priced = (board) => startBoard({ agents, now: MORNING, settings: { models, board } });

describe('a task goes', () => {
  test('to the cheapest fit model online, its fixed cost included', async () => {
    const { muse, hand } = await priced();
    const [dear, cheap, unpriced] = [
      await hand.worker({ model: 'dear' }),
      await hand.worker({ model: 'cheap' }),
      await hand.worker(),
    ];
    const small = await muse.add(SMALL);
    expect([await unpriced(), await cheap(), (await dear()).task.id]).toEqual([undefined, undefined, small]);
    expect((await muse.getTask({ id: small })).runs[0].invocation).toMatchObject({
      reason: 'The cheapest fit model online, fixed cost included: dear $0.025, cheap $0.5015.',
      cost: { state: 'reserved', usd: 0.025 },
    });

    const [large, prose] = [
      await muse.add({ ...LARGE, kind: 'code' }),
      await muse.add({ ...LARGE, kind: 'prose' }),
    ];
    expect([(await dear()).task.id, await dear(), (await cheap()).task.id]).toEqual([
      prose,
      undefined,
      large,
    ]);
  });

  test('to a more expensive one once the cheapest has left or fallen silent, and last to one with no price', async () => {
    const { relay, muse, hand } = await priced();
    const [dear, cheap, flat] = await Promise.all(
      ['dear', 'cheap', 'flat'].map((model) => hand.worker({ model })),
    );
    for (let n = 0; n < 3; n++) await muse.add(LARGE);
    expect(await cheap()).toBeUndefined();
    await hand.unregisterWorker({ worker_id: flat.worker_id });
    expect([await dear(), (await cheap()).task.status]).toEqual([undefined, 'doing']);
    await relay.advance(45 * SECOND);
    expect((await dear()).task.status).toBe('doing');

    await relay.advance(45 * SECOND);
    const { id } = (await (await hand.worker({ model: 'other' }))()).task;
    expect((await muse.getTask({ id })).runs[0].invocation.cost).toEqual({ state: 'unknown' });
  });
});

test('a cost is reserved, then measured or left an estimate, and unknowns stand beside the sum', async () => {
  const { relay, muse, hand } = await priced();
  const invoke = async (claim, usage) => {
    await muse.add(SMALL);
    const lease = leaseIn(await claim());
    if (!usage) return;
    await hand.reportRun({ ...lease, process: 'exited', exit_code: 0, ...usage });
    await hand.completeTask({ ...lease, outcome: 'ok' });
  };
  await invoke(await hand.worker(), { input_tokens: 5, output_tokens: 5 });
  const dear = await hand.worker({ model: 'dear' });
  await invoke(dear, { input_tokens: 2000, output_tokens: 1000 });
  await invoke(dear, { input_tokens: 2000, output_tokens: 1000, cost_usd: 0.2 });
  await invoke(dear, { input_tokens: 2000 });
  await invoke(dear);

  const totals = (by) => readBoard(relay.owner, (reading) => costTotals(reading, by));
  const sums = { usd: 0.33, measured_usd: 0.28, estimated_usd: 0.025, reserved_usd: 0.025 };
  expect(await totals('day')).toEqual([{ of: '2031-03-03', invocations: 5, ...sums, unknown: 1 }]);
  expect(await totals('model')).toEqual([
    { of: 'dear', invocations: 4, ...sums, unknown: 0 },
    { invocations: 1, unknown: 1 },
  ]);
  expect((await totals('task')).map(({ usd }) => usd)).toEqual([0.2, 0.08, 0.025, 0.025, undefined]);
});

test.each([
  ['a tenth of the rest', undefined, 0.29],
  ['its own price', 5, 0.65],
])('cached input costs %s', async (_, cached_input_usd_per_million, usd) => {
  const large = { input_usd_per_million: 10, output_usd_per_million: 50, cached_input_usd_per_million };
  const { muse, hand } = await startBoard({ agents, settings: { models: { large } } });
  const id = await muse.add();
  const usage = { input_tokens: 100_000, cached_input_tokens: 90_000, output_tokens: 2000 };
  await hand.reportRun({
    ...leaseIn(await (await hand.worker({ model: 'large' }))()),
    process: 'exited',
    ...usage,
  });
  expect((await muse.getTask({ id })).runs[0].invocation).toMatchObject({
    ...usage,
    cost: { state: 'measured', usd },
  });
});

describe('a budget', () => {
  test('with no prices counts the dollars that commands report, and the owner is warned of that', async () => {
    const { relay, muse, hand } = await startBoard({
      agents,
      now: MORNING,
      settings: { board: { daily_budget_usd: 3 } },
    });
    expect(relay.serve.warnings).toContainEqual(expect.stringContaining('no model has a price'));
    const claim = await hand.worker();
    const spend = async (cost_usd) => {
      const lease = leaseIn(await claim());
      await hand.reportRun({ ...lease, process: 'exited', cost_usd });
      await hand.failTask({ ...lease, reason: 'No.' });
    };
    const [id] = [await muse.add({ budget_usd: 1 }), await muse.add()];
    await spend(1);
    await spend(2);
    expect([await claim(), (await muse.getTask({ id })).review_reason]).toEqual([undefined, 'over_budget']);
    expect(await relay.alerts('board.budget')).toHaveLength(1);
  });

  test('stops a run whose reported cost passes it, and keeps what the run cost and printed', async () => {
    const { muse, hand } = await priced();
    const [id, claim] = [await muse.add({ budget_usd: 3 }), await hand.worker({ model: 'flat' })];
    await hand.failTask({ ...leaseIn(await claim()), reason: 'No.' });
    const second = await claim();
    const report = (more) => hand.reportRun({ ...leaseIn(second), process: 'alive', ...more });
    expect([second.budget_left_usd, (await report({ cost_usd: 2 })).stop]).toEqual([2, undefined]);
    expect((await report({ cost_usd: 2.01 })).stop).toBe('over_budget');

    for (const write of [report, () => hand.completeTask({ ...leaseIn(second), outcome: 'ok' })])
      expect(await refusalOf(write())).toMatchObject({ code: 'lease_lost', status: 'review' });
    await report({ process: 'exited', signal: 'sigterm', cost_usd: 2.1 });
    await hand.failTask({ ...leaseIn(second), reason: 'Stopped.', output: 'Half way.' });
    const { review_reason, runs } = await muse.getTask({ id });
    expect([review_reason, runs[1]]).toMatchObject([
      'over_budget',
      {
        ended_as: 'over_budget',
        failure: { reason: expect.stringContaining('$2.01'), output: 'Half way.' },
        invocation: { cost: { state: 'measured', usd: 2.1 } },
      },
    ]);
  });

  test('for the day stops the run that passes it, and none that keeps within its reservation', async () => {
    const { muse, hand } = await priced({ daily_budget_usd: 2.5 });
    const claim = await hand.worker({ model: 'flat' });
    const run = async () => (await muse.add()) && leaseIn(await claim());
    const [greedy, modest] = [await run(), await run()];
    const stopAt = async (lease, cost_usd) =>
      (await hand.reportRun({ ...lease, process: 'alive', cost_usd })).stop;
    expect([await stopAt(greedy, 1.5), await stopAt(greedy, 1.6), await stopAt(modest, 1)]).toEqual([
      undefined,
      'over_budget',
      undefined,
    ]);
  });

  test("that is passed only at a command's exit loses no work, and brings it to the owner", async () => {
    const { muse, hand } = await priced();
    await muse.add({ budget_usd: 1 });
    const lease = leaseIn(await (await hand.worker({ model: 'flat' }))());
    expect((await hand.reportRun({ ...lease, process: 'exited', cost_usd: 2 })).stop).toBeUndefined();
    await hand.completeTask({ ...lease, outcome: 'ok' });
    expect(await muse.getTask(lease)).toMatchObject({
      review_reason: 'over_budget',
      receipts: [{ outcome: 'ok' }],
    });
  });

  test("holds for a worker's key by start_task too", async () => {
    const { relay, muse, hand } = await priced({ daily_budget_usd: 1.5 });
    const [stingy, id, waiting] = [await muse.add({ budget_usd: 0.5 }), await muse.add(), await muse.add()];
    expect((await refusalOf(hand.startTask({ id }))).message).toContain('register_worker');
    for (const model of ['cheap', 'flat']) await hand.worker({ model });

    expect(await refusalOf(hand.startTask({ id: stingy }))).toMatchObject({ status: 'review' });
    expect((await muse.getTask({ id: stingy })).review_reason).toBe('over_budget');
    const lease = await hand.take(id);
    expect((await muse.getTask({ id })).runs[0].invocation).toMatchObject({
      model: 'flat',
      cost: { usd: 1 },
    });
    expect((await refusalOf(hand.startTask({ id: waiting }))).code).toBe('quota_exceeded');
    expect(await relay.alerts('board.budget')).toHaveLength(1);
    expect((await hand.reportRun({ ...lease, cost_usd: 2 })).stop).toBe('over_budget');
    await muse.take(waiting);
  });

  test('for the day is not overspent by workers racing through two replicas', async () => {
    const { relay, muse } = await priced({ daily_budget_usd: 3.5 });
    const urls = [relay.url, (await relay.startServe()).url];
    const claims = [];
    for (let n = 0; n < 10; n++) {
      await muse.add();
      claims.push(await boardClient(relay, 'hand', urls[n % 2]).worker({ model: 'flat' }));
    }
    const race = async () => (await Promise.all(claims.map((claim) => claim()))).filter(Boolean);
    const won = await race();
    expect(won).toHaveLength(3);
    expect(await relay.alerts('board.budget')).toHaveLength(1);

    await boardClient(relay, 'hand').reportRun({ ...leaseIn(won[0]), cost_usd: 0.5 });
    expect(await race()).toHaveLength(1);
    await relay.advance(DAY - SECOND);
    const fresh = await boardClient(relay, 'hand').worker({ model: 'flat' });
    expect((await fresh()).task.status).toBe('doing');
  });

  test('stays reserved while the command runs, however little it has used so far', async () => {
    const { muse, hand } = await priced({ daily_budget_usd: 1.5 });
    const claim = await hand.worker({ model: 'flat' });
    const [id] = [await muse.add(), await muse.add()];
    const lease = leaseIn(await claim());
    const costAfter = async (report) => {
      await hand.reportRun({ ...lease, ...report });
      return (await muse.getTask({ id })).runs[0].invocation.cost;
    };
    expect(await costAfter({ process: 'alive', cost_usd: 0.1 })).toEqual({ state: 'reserved', usd: 1 });
    expect(await claim()).toBeUndefined();
    expect(await costAfter({ process: 'alive', cost_usd: 1.2 })).toEqual({ state: 'measured', usd: 1.2 });
  });

  test('is asked for as a number, and not as a whole one', async () => {
    const { muse } = await priced();
    expect((await refusalOf(muse.add({ budget_usd: '$2' }))).message).toContain(
      'budget_usd must be a number.',
    );
    expect((await refusalOf(muse.add({ budget_usd: -1 }))).message).toContain('must be at least 0.');
    expect((await muse.createTask({ title: 'A', budget_usd: '0.25' })).budget_usd).toBe(0.25);
  });

  test('for a task sends it to the owner before an attempt would pass it', async () => {
    const { muse, hand, owner } = await priced({ task_budget_usd: 2.5, daily_budget_usd: 10 });
    const claim = await hand.worker({ model: 'flat' });
    const [stingy, id] = [await muse.add({ budget_usd: 0.99 }), await muse.add({ budget_usd: 100 })];
    for (let attempt = 0; attempt < 2; attempt++)
      await hand.failTask({ ...leaseIn(await claim()), reason: 'No.' });
    expect(await claim()).toBeUndefined();
    expect(await muse.getTask({ id: stingy })).toMatchObject({ review_reason: 'over_budget', runs: [] });
    expect(await muse.getTask({ id })).toMatchObject({ review_reason: 'over_budget', attempts: 2 });
    await owner(id, 'reopen');
    expect((await claim()).task.id).toBe(id);
  });

  test('is not risked on a cost that is unknown, nor waited for where no day could pay', async () => {
    const { muse, hand } = await priced({ daily_budget_usd: 0.5 });
    const id = await muse.add();
    expect((await hand.registerWorker({ accept_from: ['muse', 'nobody'] })).warnings).toHaveLength(2);
    expect([await (await hand.worker())(), (await muse.getTask({ id })).status]).toEqual([undefined, 'todo']);
    await (await hand.worker({ model: 'flat' }))();
    expect((await muse.getTask({ id })).review_reason).toBe('over_budget');
  });
});
