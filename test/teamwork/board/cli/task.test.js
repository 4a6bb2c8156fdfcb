import { expect, test } from 'vitest';
import { BOARD, leaseIn, startBoard, WORKER } from '../../support/board.js';

test('an agent works a task from a shell, and the owner decides from another', async () => {
  const { relay, grok } = await startBoard();
  const asAgent = (...args) =>
    relay.home.json(['task', ...args], {
      env: { WAXBELL_URL: relay.url, WAXBELL_KEY: relay.keys.grok.key, WAXBELL_HOME: '/nowhere' },
    });
  const { id, created_by } = await relay.home.json([
    'task',
    'add',
    'แปลคู่มือ, บท 1',
    '--needs-review',
    '--assignee',
    'Grok',
  ]);
  expect([created_by, await grok.notices()]).toEqual(['operator', ['Task assigned']]);

  const { run_id, lease_token } = await asAgent('start', id);
  const lease = ['--run-id', run_id, '--lease-token', lease_token];
  const asked = await asAgent('ask', id, 'Which?', '--options', 'a, b', '--options', 'c', ...lease);
  expect(asked.question.options).toEqual(['a, b', 'c']);
  expect((await relay.home.json(['task', 'answer', id, 'a, b'])).answers).toMatchObject([{ answer: 'a, b' }]);

  const forged = 'Done.\nTo decide:\u001b[2J';
  await asAgent(
    'complete',
    id,
    forged,
    '--next-step',
    'Publish it.',
    '--artifacts',
    '{"kind": "url", "uri": "https://example.com"}',
    ...lease,
  );
  const { stdout } = await relay.home.run(['task', 'inbox']);
  expect(stdout).toContain('Outcome: Done.\n  | To decide:\uFFFD[2J\nArtifact: url https://example.com');
  expect(stdout).toMatch(
    new RegExp(
      `approves this step alone, for 72 hours: Publish it\\.\nTo decide:\n .*waxbell task accept ${id} --revision 3`,
    ),
  );

  const stale = await relay.home.json(['task', 'accept', id, '--revision', '1'], { code: 1 });
  expect(stale.error).toMatchObject({ code: 'invalid_argument', status: 'review' });
  expect((await relay.home.json(['task', 'accept', id, '--revision', '3'])).approved_step.step).toBe(
    'Publish it.',
  );
});

test('the inbox offers to accept a parent only once its subtasks are finished', async () => {
  const { relay, muse, owner } = await startBoard();
  const dependency = await muse.add();
  const id = await muse.add({ depends_on: [dependency] });
  await owner(dependency, 'drop');
  const subtask = await muse.add({ parent: id });
  const offered = async () =>
    (await relay.home.run(['task', 'inbox'])).stdout.match(/(?<=waxbell task )\w+/g);

  expect(await offered()).toEqual(['rework', 'later', 'drop']);
  await owner(subtask, 'drop');
  expect(await offered()).toEqual(['accept', 'rework', 'later', 'drop']);
});

test('the owner sees workers, run statuses and costs, with unknowns as unknown', async () => {
  const { relay, muse, hand } = await startBoard({ agents: { muse: BOARD, hand: WORKER } });
  const [id] = [await muse.add(), await muse.add()];
  const claim = await hand.worker({ model: 'qwen', labels: ['linux'] });
  await hand.reportRun({
    ...leaseIn(await claim()),
    process: 'exited',
    exit_code: 3,
    children: 0,
    cost_usd: 0.125,
  });
  await claim();

  const printed = async (...args) => (await relay.home.run(['task', ...args])).stdout;
  const [shown, workers, costs] = await Promise.all([
    printed('show', id),
    printed('workers'),
    printed('costs', '--by', 'model'),
  ]);
  expect(shown).toContain(
    'process    exited (code 3)\n  activity   unknown (children: 0, CPU seconds: unknown, files changed: unknown, HEAD moved: unknown)',
  );
  expect(shown).toContain('gate       unknown');
  expect(workers).toMatch(new RegExp(`${claim.worker_id} +hand +online .* qwen +muse +linux`));
  expect(costs).toMatch(/qwen +2 +\$0\.125 +- +- +\$0\.125 \+ 1 unknown/);
  expect(await printed('costs', '--since', '2999-01-01')).toBe('No worker has run a task in that time.\n');
});

test('the owner corrects a task, takes back a drop, and stops a schedule', async () => {
  const { relay, grok } = await startBoard();
  const task = (...args) => relay.home.json(['task', ...args]);
  const { id } = await task('add', 'Slaes report', '--repeat', '0 9 * * 1', '--timezone', 'Asia/Bangkok');
  await task('edit', id, '--title', 'Sales report', '--assignee', 'grok');
  await task('comment', id, 'เป็นบาท');
  await task('drop', id);
  await task('undo', id);
  expect(await grok.getTask({ id })).toMatchObject({
    status: 'todo',
    title: 'Sales report',
    assignee: 'grok',
    comments: [{ by: 'operator', text: 'เป็นบาท' }],
  });

  expect((await relay.home.run(['task', 'schedules'])).stdout).toMatch(/0 9 \* \* 1.*Sales report/);
  await task('stop', id);
  expect(await task('schedules')).toEqual({ schedules: [] });
});
