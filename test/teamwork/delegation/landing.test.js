// The relay's side of landing, and of commits that conflict.

import { decodeJwt } from 'jose';
import { expect, test } from 'vitest';
import { refusalOf } from '../../support/relay.js';
import { BOARD, leaseIn, startBoard, VERIFIER, WORKER } from '../support/board.js';

const [WORK, OTHER, MERGED] = ['a', 'b', 'c'].map((digit) => digit.repeat(40));

async function startShop(shop = { land: true }) {
  const agents = { muse: BOARD, grok: BOARD, hand: WORKER, ci: VERIFIER, rogue: VERIFIER };
  const projects = { shop: { verify: true, verifiers: ['ci'], ...shop } };
  const world = await startBoard({ agents, settings: { projects } });
  const { muse, grok, ci } = world;
  const check = async (kind, report) =>
    ci.reportCheck({ ...(await ci.claimCheck({ kind })).check, ...report });
  const verified = async (request, receipt) => {
    const id = await muse.add({ project: 'shop', ...request });
    await grok.completeTask({ ...(await grok.take(id)), outcome: 'ok', commit: WORK, ...receipt });
    await check('verify', { exit_code: 0 });
    return id;
  };
  return { ...world, check, verified, show: (id) => muse.getTask({ id }) };
}

test('a verified task is done only once it has landed, and what depends on it waits until then', async () => {
  const { muse, rogue, check, verified, show } = await startShop();
  const id = await verified();
  const next = await muse.add({ depends_on: [id] });
  expect([(await show(id)).status, (await show(next)).blocked_by]).toEqual(['verifying', [id]]);
  expect(await rogue.claimCheck({ kind: 'land' })).toEqual({});

  const { evidence } = await check('land', { exit_code: 0, landed_commit: MERGED });
  expect(decodeJwt(evidence.seal)).toMatchObject({ kind: 'land', commit: WORK, landed_commit: MERGED });
  expect(await show(id)).toMatchObject({ status: 'done', landed_commit: MERGED });
  expect((await show(next)).blocked_by).toBeUndefined();
});

test('nothing lands in a project that has not chosen it, and its verifier is told', async () => {
  const { ci, verified, show } = await startShop({});
  expect((await show(await verified())).status).toBe('done');
  const { check, warning } = await ci.claimCheck({ kind: 'land', projects: ['shop'] });
  expect([check, warning]).toEqual([undefined, expect.stringContaining('land: true')]);
});

test("it lands after the owner's accept, which can be undone until a verifier takes it", async () => {
  const { owner, ci, verified, show } = await startShop();
  const id = await verified({ needs_review: true });
  expect(await ci.claimCheck({ kind: 'land' })).toEqual({});
  expect((await owner(id, 'accept')).status).toBe('verifying');
  expect(await owner(id, 'undo')).toMatchObject({ status: 'review', review_reason: 'needs_review' });
  expect(await ci.claimCheck({ kind: 'land' })).toEqual({});

  await owner(id, 'accept');
  const { check } = await ci.claimCheck({ kind: 'land' });
  await expect(owner(id, 'undo')).rejects.toThrow('nothing to undo');
  await ci.reportCheck({ ...check, landed_commit: WORK });
  expect((await show(id)).status).toBe('done');
  await expect(owner(id, 'undo')).rejects.toThrow('nothing to undo');
});

test('a commit that fails once merged needs revision', async () => {
  const { check, verified, show } = await startShop();
  const id = await verified();
  await check('land', { exit_code: 1, output: '1 failed: cart' });
  expect(await show(id)).toMatchObject({
    status: 'needs_revision',
    last_failure: { code: 'fails_when_merged', output: '1 failed: cart' },
    runs: [{ gate: { state: 'failed' } }],
  });
});

test.each([
  ['merge_conflict', { merge_conflict: true }],
  ['not_landed', { exit_code: 0 }],
])(
  'after %s it waits for the owner at no attempt, and an accept tries again',
  async (review_reason, report) => {
    const { owner, check, verified, show } = await startShop();
    const id = await verified();
    await check('land', report);
    const task = await show(id);
    expect([task.status, task.review_reason, task.attempts]).toEqual(['review', review_reason, undefined]);
    await owner(id, 'accept');
    expect((await check('land', { landed_commit: MERGED })).status).toBe('done');
  },
);

test('work that was sent back, or never verified, does not land, and the owner is told', async () => {
  const { owner, grok, ci, verified } = await startShop();
  const id = await verified({ needs_review: true });
  await owner(id, 'rework', { text: 'Not like that' });
  await grok.completeTask({ ...(await grok.take(id)), outcome: 'I gave up' });
  expect(await owner(id, 'accept')).toMatchObject({
    status: 'done',
    warning: expect.stringContaining('nothing lands'),
  });
  expect(await ci.claimCheck({ kind: 'land' })).toEqual({});
});

test('a commit still lands after an approved step that made none', async () => {
  const { owner, grok, ci, verified } = await startShop();
  const id = await verified({ needs_review: true }, { next_step: 'Tell the customers' });
  await owner(id, 'accept');
  await grok.completeTask({ ...(await grok.take(id)), outcome: 'Told them' });
  await owner(id, 'accept');
  expect((await ci.claimCheck({ kind: 'land' })).check.commit).toBe(WORK);
});

test('an edit of its words stops a landing, also one that a verifier holds', async () => {
  const { muse, ci, verified } = await startShop();
  const id = await verified();
  const { check } = await ci.claimCheck({ kind: 'land' });
  expect((await muse.updateTask({ id, description: 'In satang' })).review_reason).toBe('edited');
  expect((await refusalOf(ci.renewCheck(check))).code).toBe('lease_lost');
});

test.each([
  ['landed', true, { status: 'done', landed_commit: MERGED }],
  ['been accepted unverified', false, { status: 'review', review_reason: 'check_unknown' }],
])('a parent with no commit, whose subtasks have %s', async (_, allLand, expected) => {
  const { owner, muse, grok, check, verified } = await startShop();
  const parent = await muse.add({ project: 'shop', assignee: 'muse' });
  await verified({ parent });
  await check('land', { landed_commit: MERGED });
  if (!allLand) {
    const id = await muse.add({ parent });
    await grok.completeTask({ ...(await grok.take(id)), outcome: 'ok' });
    await owner(id, 'accept');
  }
  expect(await muse.completeTask({ ...(await muse.take(parent)), outcome: 'All in' })).toMatchObject(
    expected,
  );
});

test("a check names the commits of the task's dependencies", async () => {
  const { muse, grok, ci, verified } = await startShop({});
  const id = await muse.add({ project: 'shop', depends_on: [await verified()] });
  await grok.completeTask({ ...(await grok.take(id)), outcome: 'ok', commit: OTHER });
  expect((await ci.claimCheck({ kind: 'verify' })).check.builds_on).toEqual([WORK]);
});

test("a worker's conflict goes to review, spends no attempt, and is known to the run after the owner's rework", async () => {
  const { owner, muse, hand } = await startShop();
  const id = await muse.add({ project: 'shop' });
  const claim = await hand.worker();
  const task = await hand.failTask({ ...leaseIn(await claim()), reason: 'vat.js', merge_conflict: true });
  expect([task.status, task.review_reason, task.attempts]).toEqual(['review', 'merge_conflict', undefined]);
  expect(await muse.notices()).toEqual(['Task sent to review']);
  await owner(id, 'rework', { text: 'Keep both' });
  expect((await claim()).task.last_failure.code).toBe('merge_conflict');
});

test('a plan does not cover words that were changed while the work was checked', async () => {
  const { muse, grok, owner, check, show } = await startShop();
  const id = await muse.add({ project: 'shop', needs_plan: true });
  const lease = await grok.take(id);
  await grok.submitPlan({ ...lease, plan: 'Delete the old files' });
  await owner(id, 'approve');
  await grok.completeTask({ ...lease, outcome: 'ok', commit: WORK });
  await muse.updateTask({ id, description: 'Everywhere' });
  await check('verify', { exit_code: 1 });
  const { status, waiting_for, approved_plan } = await show(id);
  expect([status, waiting_for, approved_plan]).toEqual(['needs_revision', 'plan_approval', undefined]);
});
