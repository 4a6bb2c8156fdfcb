import { expect, test } from 'vitest';
import { refusalOf } from '../../support/relay.js';
import { BOARD, leaseIn, startBoard, WORKER } from '../support/board.js';

const agents = { muse: BOARD, grok: BOARD, builder: WORKER };

test('a claim carries its parent, and the outcome and commit of what it builds on', async () => {
  const { muse, grok, builder } = await startBoard({ agents });
  const parent = await muse.add({ title: 'Invoices', description: 'With VAT', assignee: 'muse' });
  const commit = 'a'.repeat(40);
  const { id: vat } = await muse.finish(
    { title: 'Write vat.js', parent },
    { outcome: 'Exports vat()', commit },
  );
  await muse.add({ parent, depends_on: [vat] });
  const built = { id: vat, title: 'Write vat.js', outcome: 'Exports vat()', commit };

  const claimed = await (await builder.worker())();
  expect(claimed.task.parent_task).toEqual({ id: parent, title: 'Invoices', description: 'With VAT' });
  expect(claimed.task.dependencies).toEqual([built]);
  expect((await muse.startTask({ id: parent })).task.subtasks).toEqual([built]);
  expect((await grok.getTask({ id: vat })).worked_by).toBe('muse');
});

test('the lead sees its unfinished tasks, each with why it waits', async () => {
  const { muse, grok, builder, owner } = await startBoard({
    agents,
    settings: { board: { max_attempts: 1 } },
  });
  const claim = await builder.worker({ labels: ['linux'] });
  await muse.add({ title: 'spent' });
  await builder.failTask({ ...leaseIn(await claim()), reason: 'It crashed' });
  await muse.finish();
  await grok.add({ title: 'foreign' });
  const held = await muse.add({ title: 'held' });
  await grok.take(held);
  await muse.add({ title: 'dependent', depends_on: [held] });
  await muse.add({ title: 'label', required_labels: ['gpu'] });
  await muse.add({ title: 'queued', required_labels: ['linux'] });
  await muse.add({ title: 'assigned', assignee: 'grok' });
  await muse.add({ title: 'future', not_before: '2099-01-01' });
  await owner(await muse.add({ title: 'paused' }), 'pause');

  const { delegated } = await muse.getMyWork();
  expect(delegated.map(({ title, wait_reason }) => [title, wait_reason])).toEqual([
    ['spent', 'attempts'],
    ['held', undefined],
    ['dependent', 'dependency'],
    ['label', 'no_worker'],
    ['queued', 'queued'],
    ['assigned', 'unclaimed'],
    ['future', 'not_before'],
    ['paused', 'owner'],
  ]);
  expect(delegated[3].why).toBe('No worker online has the labels: gpu.');
  expect((await grok.getMyWork()).delegated).toMatchObject([
    { why: 'No worker online accepts tasks from grok.' },
  ]);
});

test("a task that would pass the day's budget says so", async () => {
  const { muse, builder } = await startBoard({ agents, settings: { board: { daily_budget_usd: 1 } } });
  await muse.add();
  const lease = leaseIn(await (await builder.worker())());
  await builder.reportRun({ ...lease, process: 'exited', cost_usd: 1 });
  await builder.completeTask({ ...lease, outcome: 'Done' });
  await muse.add();
  expect((await muse.getMyWork()).delegated).toMatchObject([{ wait_reason: 'budget' }]);
});

test('after an answer, a new conversation takes the run up, and the old token is fenced', async () => {
  const { muse, grok, owner } = await startBoard({ agents });
  const old = await grok.hold();
  const { id } = old;
  await grok.reportProgress({ ...old, note: 'Half way' });
  await grok.requestInput({ ...old, question: 'Which?' });
  expect((await refusalOf(grok.startTask({ id }))).code).toBe('already_claimed');
  await owner(id, 'answer', { text: 'The second' });
  expect((await refusalOf(muse.startTask({ id }))).code).toBe('already_claimed');

  const taken = await grok.startTask({ id });
  expect(taken).toMatchObject({
    run_id: old.run_id,
    generation: 2,
    answers: [{ answer: 'The second' }],
    task: { note: 'Half way' },
  });
  expect((await refusalOf(grok.completeTask({ ...old, outcome: 'Stale' }))).code).toBe('lease_lost');
  expect((await refusalOf(grok.startTask({ id }))).code).toBe('already_claimed');
  expect((await grok.completeTask({ ...leaseIn(taken), outcome: 'Done' })).status).toBe('done');
});

test('a conversation that has fetched the answer with its token keeps the run', async () => {
  const { grok, owner } = await startBoard({ agents });
  const lease = await grok.hold();
  await grok.requestInput({ ...lease, question: 'Which?' });
  await owner(lease.id, 'answer', { text: 'The second' });
  await grok.reportProgress(lease);
  expect((await refusalOf(grok.startTask({ id: lease.id }))).code).toBe('already_claimed');
});
