import { describe, expect, test } from 'vitest';
import { iso, MINUTE, SECOND } from '../../../src/platform/clock.ts';
import { refusalOf } from '../../support/relay.js';
import { BOARD, boardClient, runTool, startBoard } from '../support/board.js';

describe('a claim', () => {
  test('is won by one of 50 agents that race through two replicas', async () => {
    const names = Array.from({ length: 50 }, (_, n) => `agent-${n}`);
    const { relay } = await startBoard({ agents: Object.fromEntries(names.map((name) => [name, BOARD])) });
    const urls = [relay.url, (await relay.startServe()).url];
    const racers = names.map((name, n) => boardClient(relay, name, urls[n % 2]));
    const id = await racers[0].add();

    const answers = await Promise.all(racers.map((racer) => racer.startTask({ id }).catch((error) => error)));
    const winners = names.filter((_, n) => answers[n].lease_token);
    expect(winners).toHaveLength(1);
    expect(answers.filter(({ code }) => code === 'already_claimed')).toHaveLength(49);
    expect(await racers[1].getTask({ id })).toMatchObject({
      held_by: winners[0],
      runs: [{ agent: winners[0] }],
    });
  });

  test('is given again only to a repeat with the same key', async () => {
    const { muse, grok } = await startBoard();
    const id = await muse.add();
    const first = await grok.startTask({ id, idempotency_key: 'k' });
    expect(await grok.startTask({ id, idempotency_key: 'k' })).toEqual(first);

    const others = [
      [grok, undefined],
      [grok, 'other'],
      [muse, 'k'],
    ];
    for (const [agent, idempotency_key] of others) {
      expect(await refusalOf(agent.startTask({ id, idempotency_key }))).toMatchObject({
        code: 'already_claimed',
        message: expect.stringContaining('Do not duplicate the work'),
        status: 'doing',
        held_by: 'grok',
      });
    }
  });

  test('without a key cannot be repeated', async () => {
    const { grok } = await startBoard();
    const { id } = await grok.hold();
    expect((await refusalOf(grok.startTask({ id }))).code).toBe('already_claimed');
  });

  test("is the assignee's alone, and is refused with the task's status once there is nothing to do", async () => {
    const { muse, grok } = await startBoard();
    const id = await muse.add({ assignee: ' @Grok ' });
    expect(await refusalOf(muse.startTask({ id }))).toMatchObject({ code: 'forbidden', status: 'todo' });
    await grok.completeTask({ ...(await grok.take(id)), outcome: 'ok' });
    expect(await refusalOf(grok.startTask({ id }))).toMatchObject({
      code: 'invalid_argument',
      status: 'done',
    });
    for (const unknown of ['task_000000000000', 'a\0b'])
      expect((await refusalOf(grok.startTask({ id: unknown }))).code).toBe('not_found');
  });
});

describe('a lease', () => {
  test('lasts 1,200 seconds from each renewal, which is due every quarter', async () => {
    const { relay, grok } = await startBoard();
    const id = await grok.add();
    const { run_id, lease_token, ...lease } = await grok.startTask({ id });
    expect(lease).toMatchObject({
      lease_expires_at: iso(relay.clock.now() + 20 * MINUTE),
      renew_every_seconds: 300,
    });

    await relay.advance(20 * MINUTE - 1);
    expect(await grok.reportProgress({ id, run_id, lease_token })).toMatchObject({
      run_id,
      lease_token,
      lease_expires_at: iso(relay.clock.now() + 20 * MINUTE),
    });
  });

  test('is over at the instant when it lapses, though no chore runs', async () => {
    const { relay, grok } = await startBoard({ settings: { board: { lease_seconds: 1 } } });
    const lease = await grok.hold();
    await relay.stopServe();
    relay.clock.advance(SECOND);
    const as = (agent, tool, args) =>
      runTool(relay, tool, { ...lease, ...args }, { agent, keyId: agent, ...BOARD });

    const writes = [
      ['report_progress'],
      ['request_input', { question: '?' }],
      ['submit_plan', { plan: 'p' }],
      ['complete_task', { outcome: 'o' }],
      ['release_task'],
    ];
    for (const write of writes)
      expect(await refusalOf(as('grok', ...write))).toMatchObject({ code: 'lease_lost', status: 'todo' });
    expect(await relay.rows('tasks')).toMatchObject([{ status: 'doing' }]);

    expect(await as('muse', 'start_task')).toMatchObject({
      renew_every_seconds: 0.25,
      task: { held_by: 'muse' },
    });
    expect(await refusalOf(as('grok', 'report_progress'))).toMatchObject({
      code: 'lease_lost',
      status: 'doing',
    });
    relay.clock.advance(SECOND);
    expect((await as('grok', 'get_task')).status).toBe('todo');
  });

  test('that lapses is ended though no call reads the board', async () => {
    const { relay, grok } = await startBoard();
    await grok.hold();
    await relay.advance(20 * MINUTE);
    expect(await relay.rows('tasks')).toMatchObject([{ status: 'todo', holder: null }]);
  });

  test('is good for its own agent, task and run', async () => {
    const { muse, grok } = await startBoard();
    const [lease, other] = [await grok.hold(), await grok.hold()];
    const borrowed = [
      muse.reportProgress(lease),
      grok.reportProgress({ ...lease, id: other.id }),
      grok.reportProgress({ ...lease, run_id: 'a\0b' }),
      grok.reportProgress({ ...lease, lease_token: other.lease_token }),
      grok.reportProgress({ ...lease, lease_token: 'ก' }),
    ];
    for (const refusal of await Promise.all(borrowed.map(refusalOf)))
      expect(refusal).toMatchObject({ code: 'lease_lost', status: 'doing' });
  });

  test('has a token that is shown to nobody else, stored nowhere, and stopped by the scanner', async () => {
    const { relay, muse, grok } = await startBoard();
    const lease = await grok.hold();
    const shown = [grok.getTask(lease), grok.getMyWork(), muse.searchTasks(), muse.getBoardState()];
    expect(JSON.stringify(await Promise.all(shown))).not.toContain('wxb_');
    const refusal = await refusalOf(grok.reportProgress({ ...lease, note: lease.lease_token }));
    expect(refusal.code).toBe('leak_detected');
    expect(await relay.everythingKept()).not.toContain(lease.lease_token);
  });

  test('outlasts a restart, and ends with a release', async () => {
    const { relay, muse, grok } = await startBoard();
    const lease = await grok.hold();
    await relay.restart();
    expect(await grok.releaseTask({ ...lease, note: 'ทำได้ครึ่งเดียว' })).toMatchObject({ status: 'todo' });
    expect((await refusalOf(grok.reportProgress(lease))).code).toBe('lease_lost');
    expect((await muse.getMyWork()).available).toMatchObject([{ id: lease.id, note: 'ทำได้ครึ่งเดียว' }]);
  });
});
