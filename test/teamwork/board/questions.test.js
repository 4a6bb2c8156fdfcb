import { describe, expect, test } from 'vitest';
import { iso, MINUTE } from '../../../src/platform/clock.ts';
import { composePush } from '../../../src/relay/alerts/push.ts';
import { refusalOf } from '../../support/relay.js';
import { startBoard } from '../support/board.js';

const QUESTION = { question: 'ลบตารางเก่าได้ไหม', options: ['ลบ', 'เก็บไว้'] };

describe('a question', () => {
  test('alerts at once and after 20 minutes, keeps the claim for 60, and then stays', async () => {
    const { relay, muse, grok } = await startBoard({
      settings: { console_url: 'https://console.example.com' },
    });
    const lease = await grok.hold();
    const keptUntil = iso(relay.clock.now() + 60 * MINUTE);
    expect(await grok.requestInput({ ...lease, ...QUESTION })).toMatchObject({
      status: 'doing',
      waiting_for: 'answer',
      lease_expires_at: keptUntil,
    });

    await relay.advance(20 * MINUTE - 1);
    const [alert, ...later] = await relay.alerts('task.question');
    expect([alert.task_id, later]).toEqual([lease.id, []]);
    const stored = (await relay.rows('alerts')).filter(({ type }) => type === 'task.question');
    expect(composePush(relay.owner, stored).link).toBe(`https://console.example.com/board/${lease.id}`);
    expect(JSON.stringify(alert)).not.toContain(QUESTION.question);
    await relay.advance(1);
    expect(await relay.alerts('task.question')).toMatchObject([{}, { reminder: true }]);

    await relay.advance(40 * MINUTE - 1);
    expect((await grok.reportProgress(lease)).lease_expires_at).toBe(keptUntil);
    await relay.advance(1);
    expect((await refusalOf(grok.reportProgress(lease))).code).toBe('lease_lost');
    expect((await grok.getMyWork()).waiting_on_owner).toMatchObject([{ id: lease.id, status: 'todo' }]);
    expect(await muse.startTask(lease)).toMatchObject({
      question: { text: QUESTION.question, options: QUESTION.options, asked_by: 'grok' },
      lease_expires_at: iso(relay.clock.now() + 20 * MINUTE),
    });
    expect(await relay.alerts('task.question')).toHaveLength(2);
  });

  test('can be repeated, and not reworded', async () => {
    const { relay, grok } = await startBoard();
    const lease = await grok.hold();
    const asked = await grok.requestInput({ ...lease, ...QUESTION });
    await relay.advance(MINUTE);
    expect(await grok.requestInput({ ...lease, ...QUESTION })).toEqual(asked);
    expect(await refusalOf(grok.requestInput({ ...lease, question: 'Another?' }))).toMatchObject({
      code: 'invalid_argument',
      status: 'doing',
    });
    expect(await relay.alerts('task.question')).toHaveLength(1);
  });

  test('that is answered calls its agent back, which goes on under the usual lease', async () => {
    const { relay, grok, owner } = await startBoard();
    const lease = await grok.hold();
    await grok.requestInput({ ...lease, ...QUESTION });
    await relay.advance(5 * MINUTE);
    expect((await owner(lease.id, 'answer', { text: 'เก็บไว้' })).lease_expires_at).toBe(
      iso(relay.clock.now() + 20 * MINUTE),
    );

    const answers = [{ question: QUESTION.question, answer: 'เก็บไว้' }];
    expect(await grok.getMyWork()).toMatchObject({ holding: [{ answers }], waiting_on_owner: [] });
    expect(await grok.reportProgress(lease)).toMatchObject({ answers });
    await relay.advance(60 * MINUTE);
    expect(await grok.notices()).toEqual(['Question answered']);
    expect(await relay.alerts('task.question')).toHaveLength(1);
  });

  test('whose answer nobody fetched calls again when the task can be claimed', async () => {
    const { relay, grok, owner } = await startBoard();
    const lease = await grok.hold();
    await grok.requestInput({ ...lease, ...QUESTION });
    await owner(lease.id, 'answer', { text: 'ลบ' });
    await relay.advance(20 * MINUTE);
    expect(await grok.notices()).toEqual(['Question answered', 'Task free again']);
    expect((await grok.getMyWork()).called_back).toMatchObject([
      { id: lease.id, answers: [{ answer: 'ลบ' }] },
    ]);
    expect(await grok.startTask(lease)).toMatchObject({ answers: [{ answer: 'ลบ' }] });
    expect((await grok.getMyWork()).called_back).toEqual([]);
  });

  test('outlasts a release, and is withdrawn by a receipt', async () => {
    const { grok, owner } = await startBoard();
    const first = await grok.hold();
    await grok.requestInput({ ...first, ...QUESTION });
    expect(await grok.releaseTask(first)).toMatchObject({ status: 'todo', waiting_for: 'answer' });
    const done = await grok.completeTask({ ...(await grok.take(first.id)), outcome: 'Found another way.' });
    expect([done.status, done.question]).toEqual(['done', undefined]);
    expect(await refusalOf(owner(first.id, 'answer', { text: 'ลบ' }))).toMatchObject({
      status: 'done',
      actions: [],
    });
  });
});

describe('a task that needs a plan', () => {
  test('goes claim, plan, approval, complete', async () => {
    const { relay, grok, owner } = await startBoard();
    const lease = await grok.hold({ needs_plan: true });
    const completing = () => grok.completeTask({ ...lease, outcome: 'ok' });
    expect(await refusalOf(completing())).toMatchObject({ code: 'plan_required', status: 'doing' });

    await grok.submitPlan({ ...lease, plan: 'Drop everything.' });
    expect((await refusalOf(completing())).message).toContain('still waits');
    expect((await grok.getBoardState()).attention.items).toBe(1);
    expect((await refusalOf(owner(lease.id, 'answer', { text: 'yes' }))).actions).toContain('approve');
    expect((await refusalOf(owner(lease.id, 'reject', { text: ' ' }))).message).toBe(
      'The note must not be empty.',
    );
    await owner(lease.id, 'reject', { text: 'สำรองข้อมูลก่อน' });
    expect(await grok.reportProgress(lease)).toMatchObject({
      rework_notes: [{ about: 'plan', note: 'สำรองข้อมูลก่อน' }],
    });
    expect((await refusalOf(completing())).code).toBe('plan_required');

    await grok.submitPlan({ ...lease, plan: 'Back up, then drop.' });
    await owner(lease.id, 'approve');
    expect(await completing()).toMatchObject({
      status: 'done',
      approved_plan: { plan: 'Back up, then drop.' },
    });
    expect(await grok.notices()).toEqual(['Plan rejected', 'Plan approved']);
    expect(await relay.alerts('task.question')).toMatchObject([{ kind: 'plan' }, { kind: 'plan' }]);
  });

  test('keeps its approval for the same plan, and loses it for another', async () => {
    const { grok, owner } = await startBoard();
    const lease = await grok.hold({ needs_plan: true });
    const { revision } = await grok.submitPlan({ ...lease, plan: 'A' });
    await owner(lease.id, 'approve', { revision });
    expect((await grok.submitPlan({ ...lease, plan: 'A' })).approved_plan.plan).toBe('A');

    await grok.submitPlan({ ...lease, plan: 'B' });
    expect((await refusalOf(owner(lease.id, 'approve', { revision }))).message).toContain(
      'changed since it was shown',
    );
    expect((await refusalOf(grok.completeTask({ ...lease, outcome: 'ok' }))).code).toBe('plan_required');
  });
});
