import { expect, test } from 'vitest';
import { handleCreateTask } from '../../../src/teamwork/board/actions/create.ts';
import { createTask } from '../../../src/teamwork/board/tools.ts';
import { refusalOf } from '../../support/relay.js';
import { BOARD, leaseIn, startBoard, WORKER } from '../support/board.js';

const agents = { muse: BOARD, grok: BOARD, hand: WORKER };

test('a task cannot be claimed before those that it depends on are done, and its assignee is woken only then', async () => {
  const { muse, grok, hand, owner } = await startBoard({ agents });
  const [done, first, second] = [
    (await muse.finish()).id,
    await muse.hold(),
    await muse.hold({ needs_review: true }),
  ];
  const id = await muse.add({ assignee: 'grok', depends_on: [done, first.id, second.id, first.id] });
  const unassigned = await muse.add({ depends_on: [second.id] });
  const claim = await hand.worker();
  expect(await refusalOf(grok.startTask({ id }))).toMatchObject({
    status: 'todo',
    blocked_by: [first.id, second.id],
  });

  for (const lease of [first, second]) await muse.completeTask({ ...lease, outcome: 'ok' });
  expect([await claim(), await grok.notices(), (await grok.getMyWork()).assigned]).toEqual([
    undefined,
    [],
    [],
  ]);
  await owner(second.id, 'accept');
  expect(await grok.notices()).toEqual(['Task ready']);
  expect((await grok.startTask({ id })).task.status).toBe('doing');
  expect((await claim()).task.id).toBe(unassigned);
});

test("a subtask inherits its parent's project and cross-vendor review, at any depth", async () => {
  const projects = { shop: { verify: true, verifiers: ['grok'] }, notes: {} };
  const { muse } = await startBoard({ agents, settings: { projects } });
  const root = await muse.add({ project: 'shop', cross_vendor_review: true });
  const parent = await muse.add({ parent: root });
  expect(await muse.finish({ parent }, { commit: 'a'.repeat(40) })).toMatchObject({
    project: 'shop',
    cross_vendor_review: true,
    status: 'verifying',
  });
  expect(await muse.createTask({ title: 'A', parent, cross_vendor_review: false })).toMatchObject({
    cross_vendor_review: true,
    warning: expect.stringContaining('all the same'),
  });
});

test("only the owner can take a subtask out of its parent's verification", async () => {
  const verified = { verify: true, verifiers: ['grok'] };
  const projects = { shop: verified, api: verified, notes: {} };
  const { relay, muse } = await startBoard({ agents, settings: { projects } });
  const parent = await muse.add({ project: 'shop' });
  const request = { title: 'A', parent, project: 'notes' };
  expect((await refusalOf(muse.createTask(request))).message).toContain('is verified, and notes is not');
  expect((await muse.getTask({ id: parent })).open_subtasks).toBeUndefined();
  expect((await muse.createTask({ ...request, project: 'api' })).project).toBe('api');
  expect((await handleCreateTask(relay.owner, request)).project).toBe('notes');
});

test('the author is warned of a plan that a worker will never make', async () => {
  const { muse, owner } = await startBoard({ agents });
  const warningOf = async (request) => (await muse.createTask({ title: 'แปลคู่มือ', ...request })).warning;
  expect(await warningOf({ assignee: 'hand', needs_plan: true })).toMatch(/^hand is a worker/);
  expect(await warningOf({ assignee: 'hand' })).toBeUndefined();
  expect(await warningOf({ assignee: 'grok', needs_plan: true })).toBeUndefined();
  const unplanned = await muse.add({ needs_plan: true });
  expect((await owner(unplanned, 'assign', { assignee: 'hand' })).warning).toMatch(/^hand is a worker/);
});

test('a cycle through a parent is refused, however long, and so is a link to what is over', async () => {
  const { muse, owner } = await startBoard({ agents });
  const root = await muse.add();
  const parent = await muse.add({ parent: root });
  const afterRoot = await muse.add({ depends_on: [root] });
  const afterThat = await muse.add({ depends_on: [afterRoot] });
  for (const dependency of [parent, root, afterRoot, afterThat])
    expect((await refusalOf(muse.add({ parent, depends_on: [dependency] }))).message).toContain(
      `a cycle: depends_on names ${dependency}`,
    );

  const sibling = await muse.add({ parent });
  await muse.add({ parent, depends_on: [sibling] });
  expect((await muse.getTask({ id: parent })).open_subtasks).toBe(2);

  await owner(afterThat, 'drop');
  expect((await refusalOf(muse.add({ depends_on: [afterThat] }))).message).toContain('was dropped');
  expect((await refusalOf(muse.add({ parent: afterThat }))).message).toContain('is dropped');
  expect((await refusalOf(muse.add({ parent: 'task_000000000000' }))).message).toContain(
    'parent names no task',
  );
});

test('a dropped dependency sends the task to review, from which the owner can let it go on', async () => {
  const { muse, owner } = await startBoard({ agents });
  const dependency = await muse.add();
  const id = await muse.add({ depends_on: [dependency] });
  await owner(dependency, 'drop');
  expect(await muse.getTask({ id })).toMatchObject({ status: 'review', review_reason: 'dropped_dependency' });
  expect(await muse.notices()).toEqual(['Task sent to review']);
  await owner(id, 'reopen');
  expect((await muse.startTask({ id })).task.status).toBe('doing');
});

test('an author is woken for a question, a failure and the last subtask, and for no progress', async () => {
  const { muse, hand, owner } = await startBoard({ agents });
  const parent = await muse.add();
  const parts = [await muse.add({ parent }), await muse.add({ parent })];
  const claim = await hand.worker();
  const [first, second] = [leaseIn(await claim()), leaseIn(await claim())];
  expect([first.id, second.id, await claim()]).toEqual([...parts, undefined]);

  await hand.reportRun({ ...first, process: 'alive', active: true });
  await hand.reportProgress({ ...first, note: 'Half way.' });
  await hand.completeTask({ ...first, outcome: 'ok' });
  expect(await muse.notices()).toEqual([]);

  await hand.requestInput({ ...second, question: 'Which?' });
  await owner(second.id, 'answer', { text: 'That.' });
  await hand.failTask({ ...second, reason: 'Exit code 1.' });
  await hand.completeTask({ ...leaseIn(await claim()), outcome: 'ok' });
  expect(await muse.notices()).toEqual(['Question asked', 'Attempt failed', 'Subtasks finished']);
  expect([await hand.notices(), (await claim()).task.id]).toEqual([[], parent]);
});

test('neither its holder nor the owner can make a parent done while a subtask is open', async () => {
  const { muse, owner } = await startBoard({ agents });
  const parent = await muse.hold();
  const part = await muse.hold({ parent: parent.id });
  const completing = () => muse.completeTask({ ...parent, outcome: 'All parts are in.' });
  expect(await refusalOf(completing())).toMatchObject({ status: 'doing', open_subtasks: 1 });
  await muse.completeTask({ ...part, outcome: 'ok' });
  expect((await completing()).status).toBe('done');

  const dependency = await muse.add();
  const id = await muse.add({ depends_on: [dependency] });
  await owner(dependency, 'drop');
  const open = await muse.add({ parent: id });
  expect(await refusalOf(owner(id, 'accept'))).toMatchObject({ open_subtasks: 1 });
  expect((await muse.getTask({ id })).status).toBe('review');
  await owner(open, 'drop');
  expect((await owner(id, 'accept')).status).toBe('done');
});

test('a parent takes no subtask once it is handed in, until it is sent back', async () => {
  const projects = { shop: { verify: true, verifiers: ['grok'] } };
  const { muse, owner } = await startBoard({ agents, settings: { projects } });
  const inReview = await muse.finish({ needs_review: true });
  const verifying = await muse.finish({ project: 'shop' }, { commit: 'a'.repeat(40) });
  for (const { id, status } of [await muse.finish(), inReview, verifying])
    expect((await refusalOf(muse.add({ parent: id }))).message).toContain(`is ${status}`);
  await owner(inReview.id, 'rework', { text: 'One more part.' });
  await muse.add({ parent: inReview.id });
});

test('dropping a parent drops the subtasks that nobody has begun, and theirs', async () => {
  const { relay, muse, owner } = await startBoard({ agents });
  const parent = await muse.add();
  const first = await muse.add({ parent });
  const unbegun = [first, await muse.add({ parent, depends_on: [first] }), await muse.add({ parent: first })];
  const [held, released] = [await muse.hold({ parent }), await muse.hold({ parent })];
  await muse.releaseTask(released);
  const outsider = await muse.add({ depends_on: [first] });

  await owner(parent, 'drop');
  const statusesOf = (ids) => Promise.all(ids.map(async (id) => (await muse.getTask({ id })).status));
  expect(await statusesOf(unbegun)).toEqual(['dropped', 'dropped', 'dropped']);
  expect(await statusesOf([held.id, released.id, outsider])).toEqual(['doing', 'todo', 'review']);
  expect(await relay.alerts('task.review')).toMatchObject([{ task_id: outsider }]);
});

test('each author of its subtasks is woken by the last one', async () => {
  const { muse, grok } = await startBoard({ agents });
  const parent = await muse.add();
  const parts = [await muse.hold({ parent }), await grok.hold({ parent })];
  await muse.completeTask({ ...parts[0], outcome: 'ok' });
  await grok.completeTask({ ...parts[1], outcome: 'ok' });
  expect([await muse.notices(), await grok.notices()]).toEqual([
    ['Subtasks finished'],
    ['Subtasks finished'],
  ]);
});

test('an author is woken when delegated work reports a failed artifact', async () => {
  const { muse, grok, hand } = await startBoard({ agents });
  const receipt = {
    outcome: 'ok',
    artifacts: [{ kind: 'url', uri: 'https://example.com', http_status: 500 }],
  };
  await grok.completeTask({ ...(await grok.take(await muse.add())), ...receipt });
  expect(await muse.notices()).toEqual([]);
  await muse.add();
  await hand.completeTask({ ...leaseIn(await (await hand.worker())()), ...receipt });
  expect(await muse.notices()).toEqual(['Check failed']);
});

test('an author is told to assign a parent to itself, which keeps it from an idle worker', async () => {
  expect(createTask.input.shape.parent.description).toContain('Assign a parent to yourself');
  const { muse, hand } = await startBoard({ agents });
  const [claim, parent] = [await hand.worker(), await muse.add({ assignee: 'muse' })];
  expect(await claim()).toBeUndefined();
  const part = await muse.add({ parent });
  expect((await claim()).task.id).toBe(part);
});
