// Leases, pauses, stalls and commit dates in real time, with workers and verifiers as processes.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { decideTask } from '../../../src/teamwork/board/actions/decide.ts';
import { temporaryFolder } from '../../support/home.js';
import { isAlive, linesOf, sh, WHO_AM_I, waitFor, written } from '../../support/shell.js';
import { startCrew } from '../support/crew.js';
import { Repository } from '../support/git.js';

const APART = { serve: 'apart' };
/** Sets $id. */
const READ_TASK = `read -r task; id=$(printf %s "$task" | cut -d '"' -f 4)`;

test('two workers do three subtasks though one is killed, and none is lost or completed twice', async () => {
  const crew = await startCrew({ board: { lease_seconds: 4 } }, APART);
  const { leader } = crew;
  const origin = Repository.create({ README: 'shop' });
  const parent = await leader.add({ assignee: 'leader' });
  const first = await leader.add({ parent });
  const second = await leader.add({ parent });
  const third = await leader.add({ parent, depends_on: [first, second] });

  const shared = temporaryFolder();
  const hang = `(setsid sh -c '${WHO_AM_I} >> pids; exec sleep 600' &); ${WHO_AM_I} >> pids; exec sleep 600`;
  const doomed = crew.worker('mason', sh(hang), { cwd: shared });
  const work = `${READ_TASK}; ${waitFor(join(shared, 'go'))}; echo $id > $id; git add .; git commit -qm $id; git push -q origin HEAD:work`;
  crew.worker('builder', sh(work), { cwd: origin.clone().root });
  const pids = await written(shared, 'pids', 2);
  doomed.child.kill('SIGKILL');
  writeFileSync(join(shared, 'go'), 'go');

  await crew.until(third, 'done');
  await expect.poll(() => pids.filter(isAlive)).toEqual([]);
  const tasks = await Promise.all([first, second, third].map((id) => leader.getTask({ id })));
  expect(tasks.map(({ status, receipts }) => [status, receipts.length])).toEqual(Array(3).fill(['done', 1]));
  expect(
    tasks.flatMap(({ runs }) => runs.map(({ agent, ended_as }) => `${agent} ${ended_as}`)).sort(),
  ).toEqual([...Array(3).fill('builder completed'), 'mason lapsed']);
  const pushed = origin.git('log', '--format=%s %H', 'main..work').split('\n');
  expect(pushed.toSorted()).toEqual(tasks.map(({ id, receipts }) => `${id} ${receipts[0].commit}`).sort());
  expect(pushed[0]).toContain(third);
});

test('a run is paused, the relay restarted and the run resumed, and a late write from before changes nothing', async () => {
  const crew = await startCrew({ board: { lease_seconds: 120 } }, APART);
  const { leader, relay } = crew;
  const shared = temporaryFolder();
  const script = (name) => sh(`${WHO_AM_I} >> pids; ${waitFor(name)}; echo ${name}`);
  const id = await leader.add();
  const late = crew.worker('builder', script('before'), { cwd: shared });
  const [pid] = await written(shared, 'pids');

  // As a laptop whose lid is shut: it misses the pause, and wakes with a result.
  late.child.kill('SIGSTOP');
  onTestFinished(() => late.child.kill('SIGCONT'));
  await decideTask(relay.owner, id, { action: 'pause' });
  writeFileSync(join(shared, 'before'), 'go');
  crew.serve.child.kill('SIGKILL');
  await crew.serve.ended;
  await crew.launchServe();
  expect((await leader.getTask({ id })).status).toBe('paused');

  await decideTask(relay.owner, id, { action: 'resume' });
  crew.worker('builder', script('after'), { cwd: shared });
  await written(shared, 'pids', 2);
  expect(isAlive(pid)).toBe(false);

  // The resumed run goes on reporting, so its own row is left out.
  const rows = async () => ({
    events: await relay.rows('task_events'),
    paused: (await relay.rows('task_runs')).filter(({ generation }) => generation === 1),
  });
  const before = await rows();
  late.child.kill('SIGCONT');
  await expect.poll(() => late.stderr).toContain('The lease is lost');
  await expect.poll(() => crew.serve.stderr).toContain('a write from an older generation was refused');
  expect(await rows()).toEqual(before);
  expect(await leader.getTask({ id })).toMatchObject({ status: 'doing', receipts: [] });

  writeFileSync(join(shared, 'after'), 'go');
  const { runs, receipts, attempts } = await crew.until(id, 'done');
  expect([attempts, receipts.map(({ outcome }) => outcome)]).toEqual([1, ['after']]);
  expect(runs.map(({ run_id, generation, ended_as }) => [run_id, generation, ended_as]).sort()).toEqual([
    [runs[0].run_id, 1, 'paused'],
    [runs[0].run_id, 2, 'completed'],
  ]);
});

test('a silent, sleeping command shows as alive and stalled, and a silent, busy one as active', async () => {
  const crew = await startCrew({ board: { lease_seconds: 6, stall_seconds: 2 } }, APART);
  const [sleeping, busy] = [
    await crew.leader.add({ required_labels: ['sleeps'] }),
    await crew.leader.add({ required_labels: ['spins', 'linux'] }),
  ];
  const cwd = Repository.create({ README: 'shop' }).root;
  crew.worker('mason', ['sleep', '600'], { cwd, flags: ['--label', 'sleeps'] });
  const spinner = crew.worker('builder', sh(`${WHO_AM_I} > pids; while :; do :; done`), {
    flags: ['--label', 'Linux,arm', '--label', 'spins'],
  });

  const stalled = await crew.until(sleeping, (task) => task.stalled);
  expect(stalled).toMatchObject({ status: 'doing', held_by: 'mason' });
  expect(stalled.runs[0]).toMatchObject({
    process: { state: 'alive' },
    activity: { state: 'stalled', children: 0, files_changed: 0, head_moved: false },
    transport: { state: 'in_contact' },
    gate: { state: 'unknown' },
  });

  const isPastStall = ({ runs: [run] }) =>
    Date.parse(run?.transport.last_contact_at) - Date.parse(run?.started_at) > 2500;
  const { runs, history } = await crew.until(busy, isPastStall);
  expect(runs[0].process).toEqual({ state: 'alive' });
  // Outside a repository, files and HEAD are unknown, and not zero.
  expect(runs[0].activity).toEqual({
    state: 'active',
    last_active_at: expect.any(String),
    children: 0,
    cpu_seconds: expect.toSatisfy((seconds) => seconds > 0),
  });
  expect(history.map(({ event }) => event)).not.toContain('stalled');

  spinner.child.kill();
  expect((await spinner.ended).code).toBe(0);
  expect(linesOf(spinner.cwd, 'pids').map(isAlive)).toEqual([false]);
  expect(await crew.leader.getTask({ id: busy })).toMatchObject({
    status: 'todo',
    runs: [{ ended_as: 'released', process: { state: 'exited', signal: 'sigterm' } }],
  });
});

test("a worker that names main's head does not pass, and one that commits to main at once does", async () => {
  const crew = await startCrew({
    projects: { shop: { verify: true, verifiers: ['checker'] } },
    board: { max_attempts: 1 },
  });
  const origin = Repository.create({ README: 'shop' });
  const work = `grep -q Idle || { echo 42 > answer; git add answer; git commit --quiet --message=Work; }
    printf '{"outcome": "Done", "commit": "%s"}' $(git rev-parse HEAD)`;
  const worker = crew.worker('builder', sh(work), { cwd: origin.root });
  crew.verifier({ shop: { repository: origin.root, command: ['true'] } });
  await expect.poll(() => worker.stdout).toContain('is waiting');

  const commit = origin.commit({ base: '' });
  const idle = await crew.until(await crew.leader.add({ project: 'shop', title: 'Idle' }), 'review');
  expect(idle.receipts).toMatchObject([{ commit, verification: 'failed' }]);
  expect(idle.runs[0].evidence).toMatchObject([
    { result: 'failed', output: expect.stringContaining("Hand in a new commit with this task's own work") },
  ]);
  const busy = await crew.until(await crew.leader.add({ project: 'shop' }), 'done');
  expect(busy.receipts).toMatchObject([
    { commit: origin.git('rev-parse', 'HEAD'), verification: 'verified' },
  ]);
});
