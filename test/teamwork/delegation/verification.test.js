import { createHash } from 'node:crypto';
import { createLocalJWKSet, jwtVerify } from 'jose';
import { describe, expect, test } from 'vitest';
import { MINUTE } from '../../../src/platform/clock.ts';
import { verifiedCommitsMigration } from '../../../src/teamwork/board/tables.ts';
import { refusalOf } from '../../support/relay.js';
import { fakeGithubToken } from '../../support/secrets.js';
import { BOARD, leaseIn, startBoard, VERIFIER, WORKER } from '../support/board.js';

const [FIRST, FIX] = ['a'.repeat(40), 'b'.repeat(40)];
const EVERYTHING = ['mail', 'board', 'verifier'];
const agents = {
  muse: BOARD,
  claude: { toolsets: EVERYTHING, vendor: 'Anthropic' },
  cousin: { toolsets: EVERYTHING, vendor: ' anthropic' },
  codex: { toolsets: EVERYTHING, vendor: 'OpenAI' },
  ci: VERIFIER,
};

async function startGate() {
  const projects = { Shop: { verify: true, verifiers: ['ci', 'claude'] }, notes: {} };
  const world = await startBoard({ agents, settings: { projects } });
  const handIn = async (id, receipt) =>
    world.claude.completeTask({
      ...(await world.claude.take(id)),
      outcome: 'All tests pass.',
      commit: FIRST,
      ...receipt,
    });
  return {
    ...world,
    handIn,
    work: async (request, receipt) => handIn(await world.muse.add({ project: 'shop', ...request }), receipt),
    check: async (checker, kind, report) =>
      checker.reportCheck({ ...(await checker.claimCheck({ kind })).check, ...report }),
  };
}

describe('verification', () => {
  test('is by the agents that the project names, and by none that has worked on the task', async () => {
    const projects = { shop: { verify: true, verifiers: ['CI', 'codex'] } };
    const { muse, claude, cousin, codex, ci } = await startBoard({ agents, settings: { projects } });
    const id = await muse.add({ project: 'shop' });
    await codex.releaseTask(await codex.take(id));
    await claude.completeTask({ ...(await claude.take(id)), outcome: 'ok', commit: FIRST });

    for (const unfit of [cousin, codex]) expect(await unfit.claimCheck({ kind: 'verify' })).toEqual({});
    const { check } = await ci.claimCheck({ kind: 'verify' });
    for (const unfit of [cousin, codex])
      expect((await refusalOf(unfit.reportCheck({ ...check, exit_code: 0 }))).code).toBe('forbidden');
    expect((await ci.reportCheck({ ...check, exit_code: 0 })).status).toBe('done');
  });

  test('keeps the output of a failed check for the next attempt, though one between lapses', async () => {
    const settings = { projects: { shop: { verify: true, verifiers: ['ci'] } } };
    const { relay, muse, hand, ci } = await startBoard({ agents: { ...agents, hand: WORKER }, settings });
    await muse.add({ project: 'shop' });
    const claim = await hand.worker();
    await hand.completeTask({ ...leaseIn(await claim()), outcome: 'ok', commit: FIRST });
    const { check } = await ci.claimCheck({ kind: 'verify' });
    await ci.reportCheck({ ...check, exit_code: 1, output: '1 failed: cart' });
    await claim();
    await relay.advance(21 * MINUTE);
    const again = await (await hand.worker())();
    expect(again.task.last_failure.output).toBe('1 failed: cart');
  });

  test('goes by the exit code: a failure needs revision and wakes the author, and the fix is done', async () => {
    const { muse, claude, ci, work, handIn, check } = await startGate();
    const { id, status } = await work();
    expect(status).toBe('verifying');
    expect(
      (await check(ci, 'verify', { exit_code: 1, verdict: 'approve', output: 'all tests pass' })).status,
    ).toBe('needs_revision');
    expect([await muse.notices(), await claude.notices()]).toEqual([['Check failed'], ['Revision needed']]);
    expect((await claude.getMyWork()).called_back).toMatchObject([
      { last_failure: { output: 'all tests pass' } },
    ]);

    await handIn(id, { commit: FIX });
    expect((await check(ci, 'verify', { exit_code: 0 })).status).toBe('done');
    expect(await muse.getTask({ id })).toMatchObject({
      receipts: [{ verification: 'failed' }, { verification: 'verified' }],
      runs: [{ gate: { state: 'failed' } }, { gate: { state: 'verified' } }],
    });
  });

  test('leaves evidence that the relay has signed, of scanned output', async () => {
    const { relay, ci, work, check } = await startGate();
    const [{ id }, token] = [await work(), fakeGithubToken()];
    const { evidence } = await check(ci, 'verify', {
      command: 'npm test',
      exit_code: 0,
      output: `ผ่าน ${token}`,
    });
    expect(evidence.output).toMatch(/^ผ่าน \[redacted/);
    const keys = createLocalJWKSet(await (await fetch(`${relay.url}/.well-known/jwks.json`)).json());
    expect((await jwtVerify(evidence.seal, keys, { typ: 'evidence+jwt' })).payload).toMatchObject({
      task_id: id,
      checker: 'ci',
      commit: FIRST,
      iat: Math.floor(relay.clock.now() / 1000),
      command: 'npm test',
      exit_code: 0,
      result: 'passed',
      output_sha256: createHash('sha256').update(evidence.output).digest('base64url'),
    });
    expect(await relay.everythingKept()).not.toContain(token);
  });

  test("is never the implementer's, and counts for no other commit", async () => {
    const { claude, ci, work, handIn } = await startGate();
    const { id } = await work();
    expect(await claude.claimCheck({ kind: 'verify' })).toEqual({});
    expect(await ci.claimCheck({ kind: 'verify', projects: ['notes'] })).toEqual({});
    const { check } = await ci.claimCheck({ kind: 'verify', projects: ['shop'] });
    expect((await refusalOf(claude.reportCheck({ ...check, exit_code: 0 }))).code).toBe('forbidden');
    expect(await refusalOf(ci.reportCheck({ ...check, commit: FIX, exit_code: 0 }))).toMatchObject({
      code: 'invalid_argument',
      commit: FIRST,
    });

    const failed = await ci.reportCheck({ ...check, exit_code: 1 });
    expect(await ci.reportCheck({ ...check, exit_code: 0 })).toEqual(failed);
    await handIn(id, { commit: FIX });
    expect(await refusalOf(ci.reportCheck({ ...check, commit: FIX, exit_code: 0 }))).toMatchObject({
      code: 'lease_lost',
      status: 'verifying',
    });
  });

  test("passes a task on to the owner where the board's rules ask, and is skipped only by a project that says so", async () => {
    const { relay, muse, ci, work, handIn, check } = await startGate();
    await work({ needs_review: true });
    expect((await check(ci, 'verify', { exit_code: 0 })).status).toBe('review');
    expect((await work({ project: 'notes' })).status).toBe('done');

    const id = await muse.add({ project: 'shop' });
    await relay.restart({});
    expect(await handIn(id, { commit: FIX })).toMatchObject({
      status: 'review',
      review_reason: 'check_unknown',
    });
  });

  test('that could not run, has no commit or comes too late sends the task to the owner, as unknown', async () => {
    const { relay, muse, ci, work, check } = await startGate();
    const tasks = [await work(), await work({}, { commit: undefined })];
    expect((await check(ci, 'verify', { output: 'No such commit.' })).evidence.result).toBe('unknown');

    tasks.push(await work());
    const claimed = await ci.claimCheck({ kind: 'verify', idempotency_key: 'k' });
    expect([
      await ci.claimCheck({ kind: 'verify', idempotency_key: 'k' }),
      await ci.claimCheck({ kind: 'verify' }),
    ]).toEqual([claimed, {}]);
    await relay.advance(20 * MINUTE);
    expect(await ci.claimCheck({ kind: 'verify' })).toEqual(claimed);
    await relay.advance(40 * MINUTE);
    expect((await refusalOf(ci.reportCheck({ ...claimed.check, exit_code: 0 }))).code).toBe('lease_lost');

    const unknown = (review_reason) => ({
      status: 'review',
      review_reason,
      runs: [{ gate: { state: 'unknown' } }],
    });
    expect(await Promise.all(tasks.map((task) => muse.getTask(task)))).toMatchObject(
      ['check_unknown', 'check_unknown', 'not_checked_in_time'].map(unknown),
    );
  });

  test('that is renewed is offered to nobody else, until its deadline', async () => {
    const { relay, claude, codex, ci, work } = await startGate();
    await work();
    const { check } = await ci.claimCheck({ kind: 'verify' });
    for (let renewal = 0; renewal < 11; renewal++) {
      await relay.advance(check.renew_every_seconds * 1000);
      await ci.renewCheck(check);
    }
    expect(await ci.claimCheck({ kind: 'verify' })).toEqual({});
    for (const other of [claude, codex])
      expect((await refusalOf(other.renewCheck(check))).code).toBe('lease_lost');
    await relay.advance(5 * MINUTE);
    expect(await refusalOf(ci.renewCheck(check))).toMatchObject({ code: 'lease_lost', status: 'review' });
  });

  test('that keeps failing ends with the owner', async () => {
    const { muse, ci, handIn, check } = await startGate();
    const [id, statuses] = [await muse.add({ project: 'shop' }), []];
    for (let attempt = 0; attempt < 3; attempt++) {
      await handIn(id);
      statuses.push((await check(ci, 'verify', { exit_code: 2 })).status);
    }
    expect(statuses).toEqual(['needs_revision', 'needs_revision', 'review']);
  });
});

describe('a commit', () => {
  test('that is older than its task fails, whatever the tests said', async () => {
    const { relay, muse, ci, work } = await startGate();
    await relay.advance(1999 - (relay.clock.now() % 1000));
    const { id, created_at } = await work();
    await relay.advance(MINUTE);
    const { check } = await ci.claimCheck({ kind: 'verify' });
    expect(Date.parse(check.not_before)).toBe(Date.parse(created_at) - 999);
    await ci.reportCheck({ ...check, commit_too_old: true, exit_code: 0 });
    expect(await muse.getTask({ id })).toMatchObject({
      status: 'needs_revision',
      last_failure: { reason: expect.stringContaining('was made before this task existed') },
      receipts: [{ verification: 'failed' }],
    });
  });

  test('is held to when work began: the first claim, or for a parent the first subtask', async () => {
    const { relay, muse, claude, ci, owner, handIn } = await startGate();
    const [id, parent] = [await muse.add({ project: 'shop' }), await muse.add({ project: 'shop' })];
    await relay.advance(MINUTE - (relay.clock.now() % 1000));
    const begun_at = new Date(relay.clock.now()).toISOString();
    await claude.releaseTask(await claude.take(id));
    await owner(await muse.add({ parent }), 'drop');
    await relay.advance(MINUTE);
    for (const task of [id, parent]) {
      await handIn(task);
      expect((await ci.claimCheck({ kind: 'verify' })).check).toMatchObject({ id: task, begun_at });
    }
  });

  test('is verified for one task only, though two wait with it at once', async () => {
    const { muse, ci, work, check } = await startGate();
    const [first, racing] = [await work(), await work()];
    expect((await check(ci, 'verify', { exit_code: 0 })).status).toBe('done');
    expect((await check(ci, 'verify', { exit_code: 0 })).status).toBe('needs_revision');
    const later = await work();
    expect(await ci.claimCheck({ kind: 'verify' })).toEqual({});
    for (const task of [racing, later])
      expect(await muse.getTask(task)).toMatchObject({
        status: 'needs_revision',
        last_failure: { reason: expect.stringContaining(`already verified for ${first.id}`) },
        receipts: [{ verification: 'failed' }],
      });
  });

  test('belongs to the task that it passed for, while that still waits for its review', async () => {
    const { ci, codex, work, check } = await startGate();
    await work({ cross_vendor_review: true });
    await check(ci, 'verify', { exit_code: 0 });
    expect((await work()).status).toBe('needs_revision');
    expect((await check(codex, 'review', { verdict: 'approve' })).status).toBe('done');
  });

  test('may be handed in again for its own task, and for another if it never passed', async () => {
    const { ci, owner, work, handIn, check } = await startGate();
    await work();
    await check(ci, 'verify', { exit_code: 1 });
    const { id } = await work({ needs_review: true });
    await check(ci, 'verify', { exit_code: 0 });
    await owner(id, 'rework', { text: 'Say more in the receipt.' });
    await handIn(id);
    expect((await check(ci, 'verify', { exit_code: 0 })).status).toBe('review');
  });

  test('that was verified before such commits were listed counts too', async () => {
    const { relay, ci, work, check } = await startGate();
    await work({}, { outcome: `"commit":"${FIX}"` });
    await check(ci, 'verify', { exit_code: 0 });
    await relay.owner.store.write(async ({ db }) => {
      await db.schema.dropTable('verified_commits').execute();
      await verifiedCommitsMigration.up(db);
    });
    expect([(await work()).status, (await work({}, { commit: FIX })).status]).toEqual([
      'needs_revision',
      'verifying',
    ]);
  });
});

describe('a project with no verifiers', () => {
  const settings = { projects: { shop: { verify: true } } };
  const why = expect.stringContaining('projects.shop.verifiers');

  test('accepts no verifier, sends its tasks to review, and says why from the start', async () => {
    const { relay, muse, claude, ci } = await startBoard({ agents, settings });
    expect(relay.serve.warnings).toContainEqual(why);
    const { id, warning } = await muse.createTask({ title: 'A', project: 'shop' });
    const started = await claude.startTask({ id });
    expect([warning, started.warning]).toEqual([why, why]);
    expect(await claude.completeTask({ ...leaseIn(started), outcome: 'ok', commit: FIRST })).toMatchObject({
      status: 'review',
      last_failure: { reason: why },
    });
    expect(await ci.claimCheck({ kind: 'verify', projects: ['shop'] })).toEqual({
      warning: expect.stringContaining('ci is not among the verifiers of shop'),
    });
  });

  test('takes no report on a check that was claimed while it had one', async () => {
    const { relay, ci, work } = await startGate();
    await work();
    const { check } = await ci.claimCheck({ kind: 'verify' });
    await relay.restart(settings);
    expect((await refusalOf(ci.reportCheck({ ...check, exit_code: 0 }))).code).toBe('forbidden');
  });
});

describe('a cross-vendor review', () => {
  test('follows verification, by an agent of another recorded vendor, and is bound to the commit', async () => {
    const { muse, cousin, codex, ci, work, handIn, check } = await startGate();
    const { id } = await work({ cross_vendor_review: true });
    expect(await codex.claimCheck({ kind: 'review' })).toEqual({});
    expect((await check(ci, 'verify', { exit_code: 0 })).status).toBe('verifying');
    expect([await cousin.notices(), await codex.notices()]).toEqual([[], ['Review wanted']]);
    for (const unfit of [cousin, ci]) expect(await unfit.claimCheck({ kind: 'review' })).toEqual({});

    const { check: review } = await codex.claimCheck({ kind: 'review' });
    for (const unfit of [cousin, ci])
      expect((await refusalOf(unfit.reportCheck({ ...review, verdict: 'approve' }))).code).toBe('forbidden');
    expect(
      (await codex.reportCheck({ ...review, verdict: 'reject', exit_code: 0, output: 'No tests.' })).status,
    ).toBe('needs_revision');

    await handIn(id, { commit: FIX });
    await check(ci, 'verify', { exit_code: 0 });
    expect((await muse.getTask({ id })).runs.at(-1).gate.state).toBe('unknown');
    expect(await check(codex, 'review', { verdict: 'approve' })).toMatchObject({
      status: 'done',
      evidence: { commit: FIX, vendor: 'openai' },
    });
  });

  test('of work by an unknown vendor goes to the owner', async () => {
    const { muse } = await startGate();
    expect(await muse.finish({ cross_vendor_review: true }, { commit: FIRST })).toMatchObject({
      review_reason: 'check_unknown',
      last_failure: { reason: 'No vendor is recorded for muse.' },
    });
  });
});
