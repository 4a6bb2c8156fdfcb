import { expect, test } from 'vitest';
import { DAY } from '../../../src/platform/clock.ts';
import { decideTask } from '../../../src/teamwork/board/actions/decide.ts';
import { refusalOf } from '../../support/relay.js';
import { boardClient } from '../support/board.js';
import { contested, relayWithTeam } from '../support/council.js';

/** A binding decision, whose task chatgpt holds and has submitted a plan for. */
async function planned() {
  const team = await relayWithTeam();
  const resolved = async (proposal) => team.grok.resolve(await contested(team, proposal));
  const { decision_id, task_id: id } = await resolved({ binding: true });
  const board = boardClient(team.relay, 'chatgpt');
  const lease = await board.take(id);
  await board.submitPlan({ ...lease, plan: 'Move.' });
  const owner = (action) => decideTask(team.relay.owner, id, { action });
  return { ...team, resolved, supersedes: decision_id, board, lease, owner };
}

test.each([true, false])(
  "a superseded decision's task says so and cannot be approved (binding: %s)",
  async (binding) => {
    const { relay, resolved, supersedes, board, lease, owner } = await planned();
    const { decision_id } = await resolved({ supersedes, binding });
    expect(await board.getTask(lease)).toMatchObject({ status: 'dropped', superseded_by: decision_id });
    expect((await refusalOf(owner('approve'))).message).toContain(`${decision_id} has superseded`);
    expect((await refusalOf(board.reportProgress(lease))).message).toContain(decision_id);
    expect((await relay.home.run(['task', 'show', lease.id])).stdout).toContain(
      `superseded by ${decision_id}`,
    );
  },
);

test('work that the owner had approved is stopped and put to the owner, and gets no further approval', async () => {
  const { resolved, supersedes, board, lease, owner } = await planned();
  await owner('approve');
  await resolved({ supersedes });
  expect(await board.getTask(lease)).toMatchObject({ status: 'review', review_reason: 'superseded' });

  await owner('reopen');
  const again = await board.take(lease.id);
  expect((await refusalOf(board.submitPlan({ ...again, plan: 'Move faster.' }))).message).toContain(
    'superseded',
  );
  const handedIn = await board.completeTask({
    ...again,
    outcome: 'Moved.',
    next_step: 'Delete the old one.',
  });
  expect([handedIn.review_reason, handedIn.proposed_step]).toEqual(['superseded', undefined]);
});

test('a proposal that is open or abandoned supersedes nothing, until one that follows it is resolved', async () => {
  const { relay, grok, resolved, supersedes, board, lease } = await planned();
  const abandoned = await grok.propose({ supersedes });
  expect((await board.getTask(lease)).superseded_by).toBeUndefined();
  await relay.advance(DAY);
  expect([(await grok.get(abandoned)).status, (await board.getTask(lease)).superseded_by]).toEqual([
    'abandoned',
    undefined,
  ]);
  const { decision_id } = await resolved({ supersedes: abandoned.decision_id });
  expect((await board.getTask(lease)).superseded_by).toBe(decision_id);
});

test('a task that an earlier release left unmarked is marked when the relay starts', async () => {
  const { relay, resolved, supersedes, board, lease } = await planned();
  const [unmarked] = await relay.rows('tasks');
  const { decision_id } = await resolved({ supersedes });
  await relay.stopServe();
  await relay.edit((db) => db.updateTable('tasks').set(unmarked));
  await relay.startServe();
  await expect.poll(async () => (await board.getTask(lease)).superseded_by).toBe(decision_id);
});

test('a task that was dropped before its decision was superseded cannot be brought back', async () => {
  const { resolved, supersedes, owner } = await planned();
  await owner('approve');
  await owner('drop');
  await resolved({ supersedes });
  expect((await refusalOf(owner('undo'))).message).toContain('nothing to undo');
});
