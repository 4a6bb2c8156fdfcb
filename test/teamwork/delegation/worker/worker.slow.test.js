import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { setAgentDisabled } from '../../../../src/relay/access/agents.ts';
import { decideTask } from '../../../../src/teamwork/board/actions/decide.ts';
import { ManualClock } from '../../../support/clock.js';
import { temporaryFolder } from '../../../support/home.js';
import { LISTED } from '../../../support/relay.js';
import { fakeGithubToken } from '../../../support/secrets.js';
import { isAlive, linesOf, sh, WHO_AM_I, waitFor, written } from '../../../support/shell.js';
import { startTarget } from '../../../support/target.js';
import { startCrew } from '../../support/crew.js';
import { Repository } from '../../support/git.js';

const STAY = sh(`${WHO_AM_I} > pids; exec sleep 600`);
const printing = (json) => `echo '${JSON.stringify(json)}'`;

/** Stands between the worker and the relay. `intercept(tool, pass)` gives the answer, as JSON or as a status. */
async function startProxy({ relay }, intercept) {
  const target = await startTarget(async ({ url, method, headers: { authorization }, body }) => {
    let status = 200;
    const pass = async () => {
      const response = await fetch(relay.url + url, { method, body, headers: { authorization } });
      ({ status } = response);
      return response.json();
    };
    const answer = await intercept(url.split('/').at(-1), pass).catch(() => 502);
    return typeof answer === 'number' ? answer : { status, body: JSON.stringify(answer) };
  });
  return new URL(target.url).origin;
}

test('the task reaches the command as JSON alone, and its receipt and usage reach the board', async () => {
  const crew = await startCrew();
  const words = { title: '$(touch hacked); `touch hacked`', description: 'บรรทัด\n"สอง"' };
  const id = await crew.leader.add(words);
  const receipt = { outcome: 'เสร็จ', not_done: ['docs'], commit: 'ab'.repeat(20) };
  const usage = { input_tokens: 1200, output_tokens: 30 };
  const script = `cat > task; env > env; ls > files; ${printing({ ...receipt, ...usage, cost_usd: 0.25 })}`;
  const { cwd } = crew.worker('builder', sh(script), { flags: ['--model', 'Sonnet'] });

  const { receipts, runs } = await crew.until(id, 'done');
  expect(receipts).toMatchObject([receipt]);
  expect(runs[0]).toMatchObject({
    process: { state: 'exited', exit_code: 0 },
    invocation: { model: 'sonnet', vendor: 'anthropic', ...usage, cost: { state: 'measured', usd: 0.25 } },
  });
  const [task, env] = ['task', 'env'].map((name) => readFileSync(join(cwd, name), 'utf8'));
  expect(JSON.parse(task)).toMatchObject({ id, ...words, created_by: 'leader', run_id: runs[0].run_id });
  expect(task + env).not.toMatch(/wxb_|WAXBELL_/);
  expect(linesOf(cwd, 'files')).toEqual(['env', 'files', 'task']);
});

test('a flood of output with NULs, broken UTF-8 and a secret still completes the task', async () => {
  const crew = await startCrew();
  const token = fakeGithubToken();
  crew.loop(sh(`yes ไทย | head -c 3000000; printf '\\000\\377 token %s end' ${token}`));
  const { receipts } = await crew.until(await crew.leader.add(), 'done');
  expect(receipts[0].outcome).toMatch(/^\[\.\.\.\].{9900,}\[redacted: .+\] end$/s);
  expect(await crew.relay.everythingKept()).not.toContain(token);
});

test('failed attempts keep their output and usage, each hears of the last, and then the owner is asked', async () => {
  const crew = await startCrew({ board: { max_attempts: 2 } });
  const { cwd } = crew.loop(sh(`cat >> tasks; ${printing({ cost_usd: 0.5 })}; echo no credit >&2; exit 3`));
  const task = await crew.until(await crew.leader.add(), 'review');
  expect(task).toMatchObject({ review_reason: 'out_of_attempts', receipts: [] });
  const run = { ended_as: 'failed', process: { exit_code: 3 }, invocation: { cost: { usd: 0.5 } } };
  expect(task.runs).toMatchObject([run, run]);
  expect(linesOf(cwd, 'tasks').map((line) => JSON.parse(line).last_failure)).toMatchObject([
    undefined,
    { reason: 'The command ended with exit code 3.', output: expect.stringContaining('no credit') },
  ]);
});

test('a command that outstays its time fails, though it exits with 0, and so does one that has gone missing', async () => {
  const crew = await startCrew({ board: { max_attempts: 1 } });
  const program = join(temporaryFolder(), 'do-task');
  const script = "#!/bin/sh\ntrap 'exit 0' TERM; sh -c 'echo > ready; exec sleep 600' & wait";
  writeFileSync(program, script, { mode: 0o755 });
  const clock = new ManualClock();
  const { cwd } = crew.loop([program], { timeoutMs: 1500, clock });
  const id = await crew.leader.add();
  await written(cwd, 'ready');
  clock.advance(1500);
  const slow = await crew.until(id, 'review');
  expect(slow.last_failure.reason).toBe('The command did not finish in 1.5 seconds.');

  rmSync(program);
  // The pause after a first failure.
  await expect.poll(() => clock.sleepersFor(250)).toBe(1);
  clock.advance(250);
  const unstarted = await crew.until(await crew.leader.add(), 'review');
  expect(unstarted.last_failure.reason).toBe('The command could not be started: ENOENT.');
  expect(unstarted.runs[0].process).toEqual({ state: 'unknown' });
});

test('a question frees the worker, costs no attempt, and comes back with its answer', async () => {
  const crew = await startCrew({ board: { max_attempts: 1 } });
  const asking = printing({ outcome: 'Half done', question: 'สีอะไร', options: ['แดง', 'ฟ้า'] });
  crew.loop(sh(`read -r task; case $task in *'"answer":"ฟ้า"'*|*Other*) echo done;; *) ${asking};; esac`));
  const id = await crew.leader.add();
  await crew.until(await crew.leader.add({ title: 'Other' }), 'done');
  expect(await crew.leader.getTask({ id })).toMatchObject({
    status: 'todo',
    question: { text: 'สีอะไร', options: ['แดง', 'ฟ้า'] },
    runs: [{ ended_as: 'released', notes: [{ note: 'Half done' }] }],
  });
  await decideTask(crew.relay.owner, id, { action: 'answer', text: 'ฟ้า' });
  expect(await crew.until(id, 'done')).toMatchObject({ attempts: 1, receipts: [{ outcome: 'done' }] });
});

test('a pause ends the command, and the worker writes nothing more and stays', async () => {
  const crew = await startCrew();
  const { cwd, logs } = crew.loop(STAY);
  const id = await crew.leader.add();
  const [pid] = await written(cwd, 'pids');
  await decideTask(crew.relay.owner, id, { action: 'pause' });
  await expect.poll(() => logs.at(-1)).toMatchObject({ msg: 'The lease is lost', status: 'paused' });
  expect(isAlive(pid)).toBe(false);
  expect(crew.relay.logs.filter((line) => line.includes('older generation'))).toHaveLength(1);
  expect((await crew.until(await crew.leader.add(), 'doing')).held_by).toBe('builder');
});

test('a result that is ready while the relay is down is handed in when it is back', async () => {
  const crew = await startCrew();
  const { cwd, logs } = crew.loop(sh(`${WHO_AM_I} >> pids; ${waitFor('go')}; echo done`));
  const id = await crew.leader.add();
  const [pid] = await written(cwd, 'pids');
  await crew.relay.stopServe();
  await expect.poll(() => logs.at(-1).msg).toContain('is being retried');
  expect(isAlive(pid)).toBe(true);
  writeFileSync(join(cwd, 'go'), 'go');
  await expect.poll(() => isAlive(pid)).toBe(false);
  await crew.relay.startServe();
  expect(await crew.until(id, 'done')).toMatchObject({ attempts: 1, receipts: [{ outcome: 'done' }] });
});

test('when the relay stays away for a whole lease, the command is ended', async () => {
  const [crew, clock] = [await startCrew({ board: { lease_seconds: 100 } }), new ManualClock()];
  const { cwd, logs } = crew.loop(STAY, { clock });
  await crew.leader.add();
  const [pid] = await written(cwd, 'pids');
  await crew.relay.stopServe();
  clock.advance(95_999);
  await expect.poll(() => logs.at(-1).msg).toContain('is being retried');
  expect(isAlive(pid)).toBe(true);
  // Four seconds before the lease ends, so that the command is gone by then.
  clock.advance(1);
  await expect.poll(() => logs.at(-1).err?.message).toContain('lapsed while the relay could not be reached');
  expect(isAlive(pid)).toBe(false);
  await crew.relay.startServe();
});

test('with the first answer to every call lost, the task is claimed, run and completed once', async () => {
  const crew = await startCrew();
  const id = await crew.leader.add();
  const lost = new Set();
  const url = await startProxy(crew, async (tool, pass) => {
    const answer = await pass();
    return lost.size < lost.add(tool).size ? 502 : answer;
  });
  const { cwd, logs } = crew.loop(sh('echo ran >> runs'), { url });
  await expect.poll(() => logs.at(-1)?.outcome).toBe('completed');
  expect([...lost]).toEqual(['workers', 'claim', 'report', 'complete']);
  expect(await crew.leader.getTask({ id })).toMatchObject({ status: 'done', runs: [{}], receipts: [{}] });
  expect(linesOf(cwd, 'runs')).toEqual(['ran']);
});

test('a claim that arrives after the worker was told to stop is given back unrun', async () => {
  const crew = await startCrew();
  const id = await crew.leader.add();
  const url = await startProxy(crew, async (tool, pass) => {
    const answer = await pass();
    if (tool === 'claim') loop.stop();
    return answer;
  });
  const loop = crew.loop(STAY, { url });
  await loop.ended;
  const { status, runs } = await crew.leader.getTask({ id });
  expect([status, runs]).toMatchObject(['todo', [{ ended_as: 'released', process: { state: 'unknown' } }]]);
  expect(await crew.relay.rows('workers')).toEqual([]);
});

test('a task of another author is not run, whatever the relay says', async () => {
  const crew = await startCrew();
  const id = await crew.leader.add();
  const url = await startProxy(crew, async (_, pass) => {
    const answer = await pass();
    if (answer.claim) answer.claim.task.created_by = 'mason';
    return answer;
  });
  const { cwd, ended } = crew.loop(STAY, { url });
  expect((await ended).message).toContain('not in --accept-from');
  expect([linesOf(cwd, 'pids'), (await crew.leader.getTask({ id })).status]).toEqual([[], 'todo']);
});

test('a worker that the relay has forgotten registers again, and one that is shut out ends its command and stops', async () => {
  const crew = await startCrew();
  const loop = crew.loop(STAY);
  await expect.poll(() => loop.worker_id).toBeDefined();
  await crew.relay.edit((db) => db.deleteFrom('workers'));
  await crew.leader.add();
  const [pid] = await written(loop.cwd, 'pids');
  await setAgentDisabled(crew.relay.owner, 'builder', true, LISTED);
  expect((await loop.ended).code).toBe('unauthorized');
  expect(isAlive(pid)).toBe(false);
});

test('a commit that the command only checked out is not handed in as its work', async () => {
  const crew = await startCrew({ projects: { shop: { verify: true, verifiers: ['checker'] } } });
  const { root: cwd } = Repository.create({ answer: '41' });
  const script = `older=$(GIT_COMMITTER_DATE=2020-01-01T00:00:00Z git commit-tree -m Older HEAD^{tree})
    git checkout --quiet $older`;
  crew.loop(sh(script), { cwd });
  const id = await crew.leader.add({ project: 'shop' });
  const task = await crew.until(id, ({ receipts }) => receipts.length > 0);
  expect([task.receipts[0].commit, task.status, task.runs[0].activity.head_moved]).toEqual([
    undefined,
    'review',
    true,
  ]);
});

test('a clean stop costs no attempt', async () => {
  const crew = await startCrew({ board: { max_attempts: 1 } });
  const id = await crew.leader.add();
  const stopped = crew.worker('builder', STAY);
  await written(stopped.cwd, 'pids');
  stopped.child.kill();
  expect((await stopped.ended).code).toBe(0);
  crew.worker('builder', ['true']);
  const { attempts, runs } = await crew.until(id, 'done');
  expect([attempts, runs.map(({ ended_as }) => ended_as).sort()]).toEqual([1, ['completed', 'released']]);
});

test.each([
  ['dollars', { cost_usd: 0.5 }, { cost_usd: 3 }],
  [
    'tokens',
    { input_tokens: 1000, output_tokens: 0 },
    { input_tokens: 1_200_000, cached_input_tokens: 1_000_000, output_tokens: 0 },
  ],
])(
  'a running command whose %s pass the budget is stopped, and the worker goes on',
  async (_, within, beyond) => {
    const models = { large: { input_usd_per_million: 10, output_usd_per_million: 50 } };
    const crew = await startCrew({ models });
    const script = `grep -q Other && exit; ${WHO_AM_I} > pids; ${printing(within)}; ${waitFor('go')}
    ${printing(beyond)}; echo still at it; exec sleep 600`;
    const { cwd } = crew.loop(sh(script), { offer: { model: 'large' } });
    const id = await crew.leader.add({ budget_usd: 1 });
    const [command] = await written(cwd, 'pids');
    await crew.until(id, ({ runs }) => runs[0].process.state === 'alive');
    expect(isAlive(command)).toBe(true);

    writeFileSync(join(cwd, 'go'), 'go');
    await crew.until(await crew.leader.add({ title: 'Other' }), 'done');
    expect(isAlive(command)).toBe(false);
    expect(await crew.leader.getTask({ id })).toMatchObject({
      status: 'review',
      review_reason: 'over_budget',
      runs: [
        {
          ended_as: 'over_budget',
          process: { state: 'exited', signal: 'sigterm' },
          invocation: { cost: { state: 'measured', usd: 3 } },
          failure: { output: expect.stringContaining('still at it') },
        },
      ],
    });
  },
);

test("on a machine whose clock is behind the relay's, a commit is still dated after its task", async () => {
  const crew = await startCrew({ projects: { shop: {} } });
  let createdAt;
  const url = await startProxy(crew, async (_, pass) => {
    const answer = await pass();
    if (!answer.claim) return answer;
    createdAt = Date.now() + 1500;
    answer.claim.task.created_at = new Date(createdAt).toISOString();
    return answer;
  });
  const repository = Repository.create({ answer: '41' });
  crew.loop(sh('git commit --allow-empty --message=Work'), { url, cwd: repository.root });
  await crew.until(await crew.leader.add({ project: 'shop' }), 'done');
  expect(repository.git('log', '--max-count=1', '--format=%ct') * 1000).toBeGreaterThan(createdAt);
});
