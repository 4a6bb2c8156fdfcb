import { describe, expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../../src/platform/clock.ts';
import { revokeKey } from '../../../src/relay/access/credentials/keys.ts';
import { readBoard } from '../../../src/teamwork/board/store/read-write.ts';
import { listWorkers } from '../../../src/teamwork/delegation/registered-workers.ts';
import { LISTED, refusalOf } from '../../support/relay.js';
import { fakeGithubToken } from '../../support/secrets.js';
import { BOARD, boardClient, leaseIn, startBoard, WORKER } from '../support/board.js';

const agents = { muse: BOARD, grok: BOARD, hand: { ...WORKER, vendor: 'Anthropic' } };

describe("a worker's claim", () => {
  test('takes what it has the labels and the authors for, the most urgent and then the oldest first', async () => {
    const { muse, grok, hand, owner } = await startBoard({ agents });
    const plain = await muse.add();
    const labelled = await muse.add({ required_labels: ['Linux'] });
    const urgent = await muse.add({ assignee: 'hand', priority: 'urgent' });
    await muse.add({ required_labels: ['linux', 'gpu'], priority: 'urgent' });
    await muse.add({ assignee: 'grok' });
    await grok.add();
    const planned = await muse.hold({ needs_plan: true });
    await muse.submitPlan({ ...planned, plan: 'P' });
    await muse.releaseTask(planned);

    const claim = await hand.worker({ labels: ['linux'] });
    const next = async () => (await claim())?.task.id;
    expect([await next(), await next(), await next(), await next()]).toEqual([
      urgent,
      plain,
      labelled,
      undefined,
    ]);
    await owner(planned.id, 'approve');
    expect(await claim()).toMatchObject({ approved_plan: { plan: 'P' } });
  });

  test('has recorded its invocation, and is given again to a repeat', async () => {
    const { relay, muse, hand } = await startBoard({ agents });
    const [id] = [await muse.add(), await muse.add()];
    const claim = await hand.worker({ model: 'Sonnet' });
    const claimed = await claim({ idempotency_key: 'k' });
    expect(await claim({ idempotency_key: 'k' })).toEqual(claimed);
    expect(await muse.getTask({ id })).toMatchObject({
      attempts: 1,
      runs: [
        {
          run_id: claimed.run_id,
          invocation: {
            worker: claim.worker_id,
            vendor: 'anthropic',
            model: 'sonnet',
            cost: { state: 'unknown' },
          },
        },
      ],
    });
    expect(await readBoard(relay.owner, listWorkers)).toMatchObject([{ online: true, task_id: id }]);
    await relay.advance(45 * SECOND);
    expect(await readBoard(relay.owner, listWorkers)).toMatchObject([{ online: false }]);
  });

  test('is not given to another worker of the agent that uses the same key', async () => {
    const { muse, hand } = await startBoard({ agents });
    const [id, first, second] = [await muse.add(), await hand.worker(), await hand.worker()];
    await hand.failTask({ ...leaseIn(await first({ idempotency_key: '1' })), reason: 'Exit code 1.' });
    expect((await second({ idempotency_key: '2' })).task.id).toBe(id);
    expect(await first({ idempotency_key: '2' })).toBeUndefined();
  });

  test("waits for the owner's attention, as start_task does", async () => {
    const { muse, hand, owner } = await startBoard({ agents });
    const long = { needs_review: true, review_minutes: 15 };
    const [{ id }] = [await muse.finish(long), await muse.finish(long), await muse.finish(long)];
    const [waiting, claim] = [await muse.add(), await hand.worker()];
    expect(await claim()).toBeUndefined();
    await owner(id, 'accept');
    expect((await claim()).task.id).toBe(waiting);
  });

  test('waits by long poll: for a task made on another replica, for its time, or for the relay to stop', async () => {
    const { relay, muse, hand } = await startBoard({ agents });
    const claim = await boardClient(relay, 'hand', relay.url).worker();
    await relay.startServe();
    const waiting = async () => {
      const answer = claim({ wait_seconds: 50 });
      await expect.poll(() => relay.clock.sleepersFor(50 * SECOND)).toBe(1);
      return { answer };
    };

    const woken = await waiting();
    const id = await muse.add();
    expect((await woken.answer).task.id).toBe(id);
    const timed = await waiting();
    await relay.advance(50 * SECOND);
    expect(await timed.answer).toBeUndefined();
    expect((await refusalOf(hand.claimTask({ worker_id: 'a\0b' }))).code).toBe('not_found');
    const stopped = await waiting();
    await relay.stopServe();
    expect(await stopped.answer).toBeUndefined();
  });

  test('gets nothing once its key is revoked, though it was already waiting', async () => {
    const { relay, muse, hand } = await startBoard({ agents });
    const refusal = refusalOf((await hand.worker())({ wait_seconds: 50 }));
    await expect.poll(() => relay.clock.sleepersFor(50 * SECOND)).toBe(1);
    await revokeKey(relay.owner, relay.keys.hand.key_id, LISTED);
    const id = await muse.add();
    expect([(await refusal).code, (await muse.getTask({ id })).status]).toEqual(['unauthorized', 'todo']);
  });
});

test('attempts count from the claim, and past the limit the task goes to the owner', async () => {
  const { relay, muse, hand, owner } = await startBoard({ agents });
  const [id, claim, token] = [await muse.add(), await hand.worker(), fakeGithubToken()];
  await hand.failTask({ ...leaseIn(await claim()), reason: 'Exit code 1.', output: `used ${token}` });
  expect((await claim()).last_failure).toMatchObject({
    reason: 'Exit code 1.',
    output: expect.stringMatching(/^used \[redacted/),
  });
  await relay.advance(20 * MINUTE);

  const asking = leaseIn(await claim());
  await hand.requestInput({ ...asking, question: 'Which?' });
  expect(await hand.releaseTask(asking)).toMatchObject({ status: 'todo', attempts: 2 });
  expect(await claim()).toBeUndefined();
  await owner(id, 'answer', { text: 'That.' });

  const last = await hand.failTask({ ...leaseIn(await claim()), reason: 'Timed out.' });
  expect(last).toMatchObject({ status: 'review', review_reason: 'out_of_attempts', attempts: 3 });
  expect(await muse.notices()).toEqual([
    'Attempt failed',
    'Attempt failed',
    'Question asked',
    'Attempt failed',
  ]);
  expect(await relay.alerts('task.review')).toMatchObject([{ task_id: id }]);
  await owner(id, 'rework', { text: 'Try the other way.' });
  expect((await claim()).task.attempts).toBe(1);
});

test("a worker's question that outlasts its claim stays, and is no failed attempt", async () => {
  const { relay, muse, hand, owner } = await startBoard({ agents, settings: { board: { max_attempts: 1 } } });
  const [id, claim] = [await muse.add(), await hand.worker()];
  await hand.requestInput({ ...leaseIn(await claim()), question: 'Which?' });
  await relay.advance(60 * MINUTE);
  expect(await muse.getTask({ id })).toMatchObject({ status: 'todo', question: { text: 'Which?' } });
  expect(await muse.notices()).toEqual(['Question asked']);
  await owner(id, 'answer', { text: 'That.' });
  expect(await claim()).toMatchObject({ answers: [{ answer: 'That.' }], task: { attempts: 1 } });
});

test('the four states of a run are independent, and what nobody reported is unknown', async () => {
  const { relay, muse, hand } = await startBoard({ agents, settings: { board: { stall_seconds: 60 } } });
  const id = await muse.add();
  const lease = leaseIn(await (await hand.worker())());
  const run = async () => (await muse.getTask({ id })).runs[0];
  const states = async () => {
    const { process, activity, transport, gate } = await run();
    return [process, activity, transport, gate].map(({ state }) => state);
  };
  const reportAfter = async (ms, seen) => {
    await relay.advance(ms);
    await hand.reportRun({ ...lease, process: 'alive', ...seen });
    return states();
  };

  expect(await states()).toEqual(['unknown', 'unknown', 'in_contact', 'unknown']);
  expect(await reportAfter(2 * MINUTE, {})).toEqual(['alive', 'unknown', 'in_contact', 'unknown']);
  expect((await run()).activity).toEqual({ state: 'unknown' });
  expect(await reportAfter(0, { active: true, children: 0, cpu_seconds: 1.5 })).toEqual([
    'alive',
    'active',
    'in_contact',
    'unknown',
  ]);
  expect(await reportAfter(MINUTE - 1, { active: false })).toEqual([
    'alive',
    'quiet',
    'in_contact',
    'unknown',
  ]);
  expect(await reportAfter(1, { active: false })).toEqual(['alive', 'stalled', 'in_contact', 'unknown']);
  await reportAfter(MINUTE, { active: false });
  expect([await muse.notices(), await muse.getTask({ id })]).toMatchObject([
    ['Task stalled'],
    { status: 'doing', stalled: true },
  ]);

  await relay.advance(16 * SECOND);
  expect(await states()).toEqual(['unknown', 'unknown', 'silent', 'unknown']);
  expect(await reportAfter(0, { active: true, cpu_seconds: 2 })).toContain('active');
  await hand.reportRun({ ...lease, process: 'exited', exit_code: 0 });
  await hand.reportRun({ ...lease, cost_usd: 1 });
  await hand.completeTask({ ...lease, outcome: 'All tests pass.' });
  expect(await run()).toMatchObject({
    process: { state: 'exited', exit_code: 0 },
    activity: { cpu_seconds: 2 },
    transport: { state: 'closed' },
    gate: { state: 'unknown' },
  });
});

test('a pause outlasts a restart and costs no attempt, and a write from before it changes no row', async () => {
  const { relay, muse, hand, owner } = await startBoard({ agents, settings: { board: { max_attempts: 1 } } });
  const [id, claim] = [await muse.add(), await hand.worker()];
  const before = leaseIn(await claim());
  await owner(id, 'pause');
  await relay.restart();
  await relay.advance(60 * MINUTE);
  expect([(await muse.getTask({ id })).status, await claim()]).toEqual(['paused', undefined]);
  expect(await owner(id, 'resume')).toMatchObject({ status: 'todo', generation: 2 });
  const after = await claim();
  expect(after).toMatchObject({ run_id: before.run_id, generation: 2, task: { attempts: 1 } });

  const board = () =>
    Promise.all(['tasks', 'task_runs', 'task_events', 'workers'].map((table) => relay.rows(table)));
  const rows = await board();
  const late = [
    hand.reportRun({ ...before, cost_usd: 1 }),
    hand.completeTask({ ...before, outcome: 'Late.' }),
    hand.failTask({ ...before, reason: 'Late.' }),
  ];
  for (const refusal of await Promise.all(late.map(refusalOf))) expect(refusal.code).toBe('lease_lost');
  expect(await board()).toEqual(rows);
  expect(
    relay.logs.map((line) => JSON.parse(line)).filter(({ msg }) => msg.includes('older generation')),
  ).toMatchObject(Array(3).fill({ task_id: id, generation: 1 }));
  expect((await relay.activity({ agent: 'hand' })).filter(({ code }) => code === 'lease_lost')).toHaveLength(
    3,
  );
  expect((await hand.completeTask({ ...leaseIn(after), outcome: 'ok' })).status).toBe('done');
});

test('a clean stop costs no attempt, ten times over, and then a loop of them ends with the owner', async () => {
  const { muse, hand, owner } = await startBoard({ agents });
  const [id, claim] = [await muse.add(), await hand.worker()];
  const stop = async () => (await hand.releaseTask(leaseIn(await claim()))).attempts ?? 0;
  const attempts = [];
  for (let n = 0; n < 13; n++) attempts.push(await stop());
  expect(attempts).toEqual([...Array(10).fill(0), 1, 2, 3]);
  expect((await muse.getTask({ id })).review_reason).toBe('out_of_attempts');
  await owner(id, 'reopen');
  expect(await stop()).toBe(0);
});

test('every failed attempt keeps its output, after later ones and after success', async () => {
  const { muse, hand } = await startBoard({ agents });
  const [id, claim] = [await muse.add(), await hand.worker()];
  const failures = [
    { reason: 'Exit code 1.', output: 'ไม่พบไฟล์' },
    { reason: 'Exit code 2.', output: 'No space left' },
  ];
  for (const failure of failures) await hand.failTask({ ...leaseIn(await claim()), ...failure });
  await hand.completeTask({ ...leaseIn(await claim()), outcome: 'ok' });
  expect((await muse.getTask({ id })).runs.map(({ failure }) => failure)).toEqual([...failures, undefined]);
});
