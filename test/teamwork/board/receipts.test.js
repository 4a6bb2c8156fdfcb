import { describe, expect, test } from 'vitest';
import { HOUR, iso, MINUTE } from '../../../src/platform/clock.ts';
import { refusalOf } from '../../support/relay.js';
import { fakeGithubToken } from '../../support/secrets.js';
import { startBoard } from '../support/board.js';

const page = (http_status) => ({ artifacts: [{ kind: 'url', uri: 'https://example.com/คู่มือ', http_status }] });
const STEP = { next_step: 'Publish it.' };

describe('a receipt', () => {
  test('ends the task, or sends it to the owner, by what it reports', async () => {
    const { relay, grok } = await startBoard();
    const cases = [
      [{}, {}, 'done', 'unverified'],
      [{}, page(), 'done', 'reported'],
      [{}, page(399), 'done', 'reported'],
      [{}, page(400), 'review', 'failed'],
      [{ needs_review: true }, {}, 'review', 'unverified'],
    ];
    for (const [request, receipt, status, verification] of cases) {
      const { id } = await grok.finish(request, receipt);
      expect(await grok.getTask({ id })).toMatchObject({
        status,
        receipts: [{ agent: 'grok', verification }],
      });
    }
    expect(await relay.alerts('task.review')).toMatchObject([
      { reason: 'failed_artifact' },
      { reason: 'needs_review' },
    ]);
  });

  test('is kept as it was written', async () => {
    const { grok } = await startBoard();
    const text = 'สวัสดี 🔔 cafe\u0301\r\n\0 \' " \\ \ud800';
    const receipt = { outcome: text, claims: [text], not_done: ['a, b'], unknowns: ['?'], ...page(200) };
    const { id } = await grok.finish({ title: text, description: text }, receipt);
    expect(await grok.getTask({ id })).toMatchObject({ title: text, description: text, receipts: [receipt] });
  });

  test('has its leaks taken out, though the owner has chosen to refuse them', async () => {
    const { relay, grok } = await startBoard({ settings: { gate: { on_leak: 'refuse' } } });
    const token = fakeGithubToken();
    const artifacts = [{ kind: 'url', uri: 'http://10.1.2.3/x' }];
    const done = await grok.finish(
      {},
      { outcome: `Used ${token}`, artifacts, claims: ['ok', token], next_step: token },
    );
    expect(done.redactions.map(({ field }) => field)).toEqual([
      'outcome',
      'artifacts.0.uri',
      'claims.1',
      'next_step',
    ]);
    expect((await grok.getTask(done)).receipts[0].outcome).toMatch(/^Used \[redacted: secret\/[\w-]+\]$/);
    expect(await relay.everythingKept()).not.toMatch(new RegExp(`${token}|10\\.1\\.2\\.3`));
  });

  test('counts once, however often and however late it is handed in', async () => {
    const { relay, muse, grok, owner } = await startBoard();
    const lease = await grok.hold({ needs_review: true });
    const handIn = (outcome) => grok.completeTask({ ...lease, outcome });
    const answers = await Promise.all([handIn('first'), handIn('first')]);
    expect(answers.map(({ duplicate }) => duplicate).sort()).toEqual([true, undefined]);

    await owner(lease.id, 'rework', { text: 'Again.' });
    await muse.take(lease.id);
    expect(await handIn('second')).toMatchObject({ duplicate: true, held_by: 'muse' });
    expect((await grok.getTask(lease)).receipts).toMatchObject([{ outcome: 'first' }]);
    expect(await relay.alerts('task.review')).toHaveLength(1);
  });
});

describe('the owner', () => {
  test('accepts, asks for rework, puts aside and drops', async () => {
    const { grok, owner } = await startBoard();
    const reviewed = async (action, more) =>
      owner((await grok.finish({ needs_review: true })).id, action, more);
    expect((await reviewed('accept')).status).toBe('done');
    expect((await reviewed('drop')).status).toBe('dropped');
    const aside = await reviewed('later');
    expect([aside.status, (await grok.getBoardState()).attention.items]).toEqual(['later', 0]);
    expect((await owner(aside.id, 'accept')).status).toBe('done');

    const { id } = await reviewed('rework', { text: 'แก้บทที่ 2' });
    const rework_notes = [{ about: 'work', note: 'แก้บทที่ 2' }];
    expect((await grok.getMyWork()).called_back).toMatchObject([{ id, status: 'todo', rework_notes }]);
    expect(await grok.notices()).toEqual(['Rework']);
    await grok.completeTask({ ...(await grok.take(id)), outcome: 'Second.' });
    const { receipts, history } = await grok.getTask({ id });
    expect(receipts.map(({ outcome }) => outcome)).toEqual(['เสร็จแล้ว', 'Second.']);
    expect(history.map(({ by, event }) => `${by} ${event}`).slice(0, 6)).toEqual([
      'grok created',
      'grok started',
      'grok completed',
      'relay sent_to_review',
      'operator rework',
      'grok started',
    ]);
  });

  test('reopens or drops a task under its holder, and no finished one', async () => {
    const { grok, owner } = await startBoard();
    for (const [action, status] of [
      ['reopen', 'todo'],
      ['drop', 'dropped'],
    ]) {
      const lease = await grok.hold();
      await owner(lease.id, action);
      expect(await refusalOf(grok.completeTask({ ...lease, outcome: 'ok' }))).toMatchObject({
        code: 'lease_lost',
        status,
      });
      expect(await refusalOf(owner((await grok.finish()).id, action))).toMatchObject({
        code: 'invalid_argument',
        status: 'done',
      });
    }
  });

  test('gives a task to another agent', async () => {
    const { muse, grok, chatgpt, owner } = await startBoard();
    const id = await muse.add({ assignee: 'grok' });
    await owner(id, 'assign', { assignee: 'ChatGPT' });
    expect((await refusalOf(grok.startTask({ id }))).code).toBe('forbidden');
    expect(await chatgpt.notices()).toEqual(['Task assigned']);
    await owner(id, 'assign');
    expect((await grok.startTask({ id })).task.held_by).toBe('grok');
  });
});

describe('a next step', () => {
  test('is approved by accepting, for its agent alone, and for one completion', async () => {
    const { relay, muse, grok, owner } = await startBoard();
    const { id, proposed_step } = await grok.finish({ needs_review: true }, STEP);
    expect(proposed_step).toBe('Publish it.');
    await owner(id, 'accept');

    const approved_step = {
      step: 'Publish it.',
      agent: 'grok',
      expires_at: iso(relay.clock.now() + 72 * HOUR),
    };
    expect((await grok.getMyWork()).called_back).toMatchObject([{ id, approved_step }]);
    expect(await grok.notices()).toEqual(['Step approved']);
    expect((await refusalOf(muse.startTask({ id }))).code).toBe('forbidden');
    const { run_id, lease_token, ...started } = await grok.startTask({ id });
    expect(started).toMatchObject({ approved_step });

    const again = await grok.completeTask({ id, run_id, lease_token, outcome: 'Published.' });
    expect([again.status, again.approved_step]).toEqual(['review', undefined]);
    expect((await owner(id, 'accept')).status).toBe('done');
  });

  test('is not approved by a task that needed no review, by rework, or by accepting without it', async () => {
    const { grok, owner } = await startBoard();
    const unreviewed = await grok.finish({}, STEP);
    expect(unreviewed).toMatchObject({ status: 'done', warning: expect.stringContaining('is not approved') });
    const reworked = await owner((await grok.finish({ needs_review: true }, STEP)).id, 'rework', {
      text: 'No.',
    });
    const closed = await owner((await grok.finish({ needs_review: true }, STEP)).id, 'accept', {
      without_step: true,
    });
    expect(closed.status).toBe('done');
    expect([unreviewed, reworked, closed].filter((task) => task.approved_step)).toEqual([]);
  });

  test('goes back to the owner after 72 hours, or when a run that outlasts them gives up', async () => {
    const { relay, grok, owner } = await startBoard();
    const [idle, begun] = [
      await grok.finish({ needs_review: true }, STEP),
      await grok.finish({ needs_review: true }, STEP),
    ];
    for (const { id } of [idle, begun]) await owner(id, 'accept');
    await relay.advance(72 * HOUR - 1);
    const lease = await grok.take(begun.id);
    expect((await grok.getTask(idle)).status).toBe('todo');

    await relay.advance(1);
    const expired = { status: 'review', review_reason: 'approval_expired', proposed_step: 'Publish it.' };
    expect(await grok.getTask(idle)).toMatchObject(expired);
    await relay.advance(MINUTE);
    await grok.releaseTask(lease);
    expect(await refusalOf(grok.startTask(begun))).toMatchObject({ status: 'review' });
    expect(await grok.getTask(begun)).toMatchObject(expired);
    expect((await owner(idle.id, 'accept')).approved_step.step).toBe('Publish it.');
  });
});
