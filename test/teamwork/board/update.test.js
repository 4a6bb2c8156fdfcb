import { describe, expect, test } from 'vitest';
import { HOUR } from '../../../src/platform/clock.ts';
import { handleUpdateTask } from '../../../src/teamwork/board/actions/update.ts';
import { refusalOf } from '../../support/relay.js';
import { BOARD, leaseIn, startBoard, WORKER } from '../support/board.js';

const agents = { muse: BOARD, grok: BOARD, chatgpt: BOARD, builder: WORKER };
const start = (settings) => startBoard({ agents, settings });

describe('update_task', () => {
  test('the author edits, and the history keeps what was there', async () => {
    const { muse, grok } = await start();
    const id = await muse.add({ title: 'Fix teh typo', description: 'ก'.repeat(600), due_at: '2030-01-01' });
    const edit = { id, title: 'Fix the typo', description: 'Short', priority: 'high', clear: ['due_at'] };
    const edited = await muse.updateTask(edit);
    expect(edited).toMatchObject({ title: 'Fix the typo', description: 'Short', priority: 'high' });
    expect(edited.due_at).toBeUndefined();
    expect(await muse.updateTask(edit)).toMatchObject({ duplicate: true });
    expect((await grok.getTask({ id })).history.filter(({ event }) => event === 'edited')).toMatchObject([
      {
        by: 'muse',
        before: {
          title: 'Fix teh typo',
          description: `${'ก'.repeat(500)}…`,
          due_at: '2030-01-01T23:59:59.000Z',
        },
      },
    ]);
  });

  test('anyone comments, also on a finished task, and only the author changes it', async () => {
    const { muse, grok } = await start();
    const id = await muse.add();
    for (const change of [{ title: 'Mine' }, { assignee: 'grok' }, { cancel: true }, { clear: ['assignee'] }])
      expect(await refusalOf(grok.updateTask({ id, comment: 'x', ...change }))).toMatchObject({
        code: 'forbidden',
      });
    await muse.updateTask({ id, cancel: true, comment: 'Not needed' });
    await grok.updateTask({ id, comment: 'เห็นด้วย' });
    expect(await grok.getTask({ id })).toMatchObject({
      status: 'dropped',
      comments: [
        { by: 'muse', text: 'Not needed' },
        { by: 'grok', text: 'เห็นด้วย' },
      ],
    });
    expect((await refusalOf(muse.updateTask({ id, title: 'Late' }))).message).toContain(
      'takes only comments',
    );
    expect(await muse.notices()).toEqual([]);
  });

  test('a finished task cannot be cancelled, and an empty or contradictory call is refused', async () => {
    const { muse } = await start();
    const { id: done } = await muse.finish();
    const id = await muse.add();
    const calls = [
      { id: done, cancel: true },
      { id },
      { id, cancel: true, title: 'A' },
      { id, assignee: 'grok', clear: ['assignee'] },
    ];
    for (const call of calls) expect((await refusalOf(muse.updateTask(call))).code).toBe('invalid_argument');
    expect((await refusalOf(muse.updateTask({ id, assignee: 'nobody' }))).code).toBe('unknown_recipient');
  });

  test('edits and comments are scanned, and limited by the hour', async () => {
    const { relay, muse } = await start({ board: { updates_per_hour: 1 } });
    const id = await muse.add();
    for (const field of ['title', 'description', 'comment'])
      expect((await refusalOf(muse.updateTask({ id, [field]: 'See http://10.20.30.40/' }))).code).toBe(
        'leak_detected',
      );
    expect(await relay.everythingKept()).not.toContain('10.20.30.40');
    await muse.updateTask({ id, comment: 'One' });
    expect((await refusalOf(muse.updateTask({ id, title: 'Two' }))).code).toBe('quota_exceeded');
    await relay.advance(HOUR);
    expect((await muse.updateTask({ id, title: 'Two' })).title).toBe('Two');
  });

  test('a holder hears of an edit once, and of comments, with its next report', async () => {
    const { muse, grok, chatgpt } = await start();
    const id = await muse.add({ description: 'At 7%' });
    const lease = await grok.take(id);
    await muse.updateTask({ id, description: 'At 10%' });
    await chatgpt.updateTask({ id, comment: 'Round half up' });
    expect(await grok.reportProgress(lease)).toMatchObject({
      edited: { description: 'At 10%' },
      comments: [{ by: 'chatgpt', text: 'Round half up' }],
    });
    expect((await grok.reportProgress(lease)).edited).toBeUndefined();
    expect((await grok.completeTask({ ...lease, outcome: 'Done' })).status).toBe('done');
  });

  test('work that was done on words since changed goes to the owner, and not to done', async () => {
    const { muse, grok } = await start();
    const id = await muse.add();
    const lease = await grok.take(id);
    await muse.updateTask({ id, description: 'Something else' });
    expect(await grok.completeTask({ ...lease, outcome: 'Done' })).toMatchObject({
      status: 'review',
      review_reason: 'edited',
    });
  });

  test('reassigning takes the task from its holder, and wakes the new assignee', async () => {
    const { muse, grok, chatgpt } = await start();
    const id = await muse.add();
    const lease = await grok.take(id);
    expect((await muse.updateTask({ id, assignee: 'grok' })).held_by).toBe('grok');
    expect(await muse.updateTask({ id, assignee: 'ChatGPT' })).toMatchObject({
      status: 'todo',
      assignee: 'chatgpt',
    });
    expect((await refusalOf(grok.reportProgress(lease))).message).toContain('Its author took the task back');
    expect(await chatgpt.notices()).toEqual(['Task assigned']);
  });

  test('an approved plan is put to the owner again, and an approval of the old words is refused', async () => {
    const { muse, grok, owner } = await start();
    const id = await muse.add({ needs_plan: true });
    const lease = await grok.take(id);
    const { revision } = await grok.submitPlan({ ...lease, plan: 'Delete the old files' });
    await muse.updateTask({ id, description: 'In /tmp' });
    expect((await refusalOf(owner(id, 'approve', { revision }))).message).toContain('has changed');
    await owner(id, 'approve');
    expect((await muse.updateTask({ id, priority: 'low' })).approved_plan).toBeDefined();

    const edited = await muse.updateTask({ id, description: 'Everywhere' });
    expect(edited).toMatchObject({
      waiting_for: 'plan_approval',
      question: { text: 'Delete the old files' },
    });
    expect((await refusalOf(grok.completeTask({ ...lease, outcome: 'Done' }))).code).toBe('plan_required');
  });

  test.each([{ title: 'Other work' }, { assignee: 'chatgpt' }])(
    'an approved step does not outlast %o',
    async (edit) => {
      const { muse, grok, owner } = await start();
      const id = await muse.add({ needs_review: true });
      await grok.completeTask({ ...(await grok.take(id)), outcome: 'Drafted', next_step: 'Publish' });
      await owner(id, 'accept');
      const edited = await muse.updateTask({ id, ...edit });
      expect(edited).toMatchObject({ status: 'review', review_reason: 'edited', proposed_step: 'Publish' });
      expect(edited.approved_step).toBeUndefined();
    },
  );

  test('a worker gets no title, description or comment of an author that it does not accept', async () => {
    const { relay, muse, grok, builder } = await start();
    const claim = await builder.worker({ accept_from: ['muse'] });
    const { id: dependency } = await grok.finish({ title: 'Words of grok' });
    const parent = await grok.add({ title: 'More words of grok', assignee: 'grok' });
    const id = await muse.add({ parent, depends_on: [dependency] });
    await grok.updateTask({ id, comment: 'Still words of grok' });
    await muse.updateTask({ id, comment: 'Mind the rounding' });

    const edited = await handleUpdateTask(relay.owner, { id, description: "The owner's words" });
    expect(edited).toMatchObject({
      edited_by: ['operator'],
      warning: expect.stringContaining('--accept-from'),
    });
    expect(await claim()).toBeUndefined();
    await muse.updateTask({ id, description: 'Mine again' });
    const claimed = await claim();
    expect(claimed).toMatchObject({
      comments: [{ by: 'muse' }],
      task: { dependencies: [{ id: dependency }] },
    });

    await handleUpdateTask(relay.owner, { id, description: "The owner's words" });
    const report = await builder.reportRun(leaseIn(claimed));
    expect(JSON.stringify([claimed, report])).not.toMatch(/words of grok|owner's words/i);
  });

  test('nor the outcome of a subtask that such an author added', async () => {
    const { muse, grok, builder } = await start();
    const parent = await muse.add();
    await grok.finish({ parent }, { outcome: 'Words of grok' });
    await muse.finish({ parent }, { outcome: 'Words of muse' });
    const { task } = await (await builder.worker({ accept_from: ['muse'] }))();
    expect(task.subtasks.map(({ outcome }) => outcome)).toEqual(['', 'Words of muse']);
  });

  test('a plan does not cover words that were changed after the work was handed in', async () => {
    const { muse, grok, owner } = await start();
    const id = await muse.add({ needs_plan: true, needs_review: true });
    const lease = await grok.take(id);
    await grok.submitPlan({ ...lease, plan: 'Delete the old files' });
    await owner(id, 'approve');
    await grok.completeTask({ ...lease, outcome: 'Done' });
    await muse.updateTask({ id, description: 'Everywhere' });
    const sentBack = await owner(id, 'rework', { text: 'Again' });
    expect([sentBack.waiting_for, sentBack.approved_plan]).toEqual(['plan_approval', undefined]);
  });
});

describe('undo', () => {
  const reviewed = async (muse, request) => (await muse.finish({ needs_review: true, ...request })).id;

  test('an accept goes back to review, and its dependent and parent wait again', async () => {
    const { muse, grok, owner } = await start();
    const parent = await muse.add({ assignee: 'muse' });
    const id = await reviewed(muse, { parent });
    const earlier = await muse.add({ depends_on: [id] });
    await owner(id, 'accept');
    const later = await muse.add({ depends_on: [id] });

    expect(await owner(id, 'undo')).toMatchObject({ status: 'review', review_reason: 'needs_review' });
    for (const dependent of [earlier, later])
      expect((await grok.getTask({ id: dependent })).blocked_by).toEqual([id]);
    expect((await grok.getTask({ id: parent })).open_subtasks).toBe(1);
    await owner(id, 'accept');
    expect((await grok.getMyWork()).available.map((task) => task.id)).toEqual([earlier, later]);
    expect((await grok.getTask({ id: parent })).open_subtasks).toBeUndefined();
  });

  test('a drop comes back with its question, its subtasks, and its dependents as they were', async () => {
    const { muse, grok, owner } = await start();
    const lease = await grok.hold();
    const { id } = lease;
    await grok.requestInput({ ...lease, question: 'Which?' });
    const first = await muse.add({ parent: id });
    const second = await muse.add({ parent: id, depends_on: [first] });
    const dependent = await muse.add({ depends_on: [id] });
    await owner(dependent, 'pause');
    await owner(id, 'drop');

    expect(await owner(id, 'undo')).toMatchObject({
      status: 'todo',
      open_subtasks: 2,
      question: { text: 'Which?' },
    });
    expect(await muse.getTask({ id: second })).toMatchObject({ status: 'todo', blocked_by: [first] });
    expect(await muse.getTask({ id: dependent })).toMatchObject({ status: 'paused', blocked_by: [id] });
    expect((await refusalOf(owner(id, 'undo'))).message).toContain('nothing to undo');
  });

  test('its assignee is woken again', async () => {
    const { muse, grok, owner } = await start();
    const id = await muse.add({ assignee: 'grok' });
    await muse.updateTask({ id, cancel: true });
    await owner(id, 'undo');
    expect(await grok.notices()).toEqual(['Task assigned', 'Task reopened']);
  });

  test.each([
    [
      ['first', 'second'],
      ['first', 'second'],
    ],
    [
      ['first', 'second'],
      ['second', 'first'],
    ],
    [
      ['second', 'first'],
      ['first', 'second'],
    ],
    [
      ['second', 'first'],
      ['second', 'first'],
    ],
  ])(
    'a task and its dependent, dropped as %j and brought back as %j, are as before',
    async (drops, undos) => {
      const { muse, owner } = await start();
      const ids = { first: await muse.add() };
      ids.second = await muse.add({ depends_on: [ids.first] });
      for (const name of drops) await owner(ids[name], 'drop');
      await owner(ids[undos[0]], 'undo');
      expect((await muse.getMyWork()).available.map(({ id }) => id)).not.toContain(ids.second);
      await owner(ids[undos[1]], 'undo');
      expect(await muse.getTask({ id: ids.second })).toMatchObject({
        status: 'todo',
        blocked_by: [ids.first],
      });
    },
  );

  test('an approved step is taken back until it is started', async () => {
    const { muse, owner } = await start();
    const { id } = await muse.finish({ needs_review: true }, { next_step: 'Publish' });
    await owner(id, 'accept');
    expect(await owner(id, 'undo')).toMatchObject({ status: 'review', proposed_step: 'Publish' });
    await owner(id, 'accept');
    await muse.releaseTask(await muse.take(id));
    expect((await refusalOf(owner(id, 'undo'))).code).toBe('invalid_argument');
  });

  test('it is refused, and changes nothing, once something has followed', async () => {
    const { muse, owner } = await start();
    const parent = await muse.add();
    const [built, part] = [await reviewed(muse), await reviewed(muse, { parent })];
    for (const id of [built, part]) await owner(id, 'accept');
    const { id: dependent } = await muse.hold({ depends_on: [built] });
    await muse.completeTask({ ...(await muse.take(parent)), outcome: 'Whole' });

    expect((await refusalOf(owner(built, 'undo'))).message).toContain(`${dependent}, which depends on it`);
    expect((await refusalOf(owner(part, 'undo'))).message).toContain('its parent');
    expect((await refusalOf(owner(parent, 'undo'))).message).toContain('nothing to undo');
    expect((await muse.getTask({ id: built })).status).toBe('done');
  });
});

test('a task that is put off keeps its question, out of the inbox until it is reopened', async () => {
  const { grok, owner } = await start();
  const lease = await grok.hold();
  await grok.requestInput({ ...lease, question: 'Which?' });
  expect((await owner(lease.id, 'later')).question.text).toBe('Which?');
  expect((await grok.getBoardState()).attention.items).toBe(0);
  await owner(lease.id, 'reopen');
  expect((await grok.getBoardState()).waiting_on_owner).toMatchObject([{ waiting_for: 'answer' }]);
  await owner(lease.id, 'pause');
  expect((await owner(lease.id, 'answer', { text: 'This' })).warning).toContain(`task resume ${lease.id}`);
});
