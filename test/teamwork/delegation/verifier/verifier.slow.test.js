import { expect, test, vi } from 'vitest';
import { decideTask } from '../../../../src/teamwork/board/actions/decide.ts';
import { ManualClock } from '../../../support/clock.js';
import { isAlive, linesOf, sh, WHO_AM_I } from '../../../support/shell.js';
import { boardClient } from '../../support/board.js';
import { startCrew } from '../../support/crew.js';
import { Repository } from '../../support/git.js';

const SHOP = { verify: true, verifiers: ['checker'] };
const STAY = sh(`${WHO_AM_I} > running; mkdir -p cache/locked; chmod -R a-w cache; exec sleep 600`);
const soon = () => Date.now() + 30_000;

/** `commit` is called once the task exists. */
async function handIn(crew, project, commit) {
  const builder = boardClient(crew.relay, 'builder');
  const run = await builder.take(await crew.leader.add({ project }));
  return (await builder.completeTask({ ...run, outcome: 'Done', commit: commit() })).id;
}

/** The process of a verification that runs STAY. */
function running(verifier) {
  const find = () =>
    (verifier.stdout || verifier.logs?.length) &&
    verifier.checkouts().flatMap((each) => linesOf(each, 'running'))[0];
  return vi.waitUntil(find, { timeout: 30_000, interval: 20 });
}

test('it takes only its own projects, finds an unpushed commit unknown, and reports nothing when it is stopped', async () => {
  const crew = await startCrew({ projects: { shop: SHOP, bank: SHOP } });
  const origin = Repository.create({ README: 'shop' });
  const foreign = await handIn(crew, 'bank', () => origin.commit({ bank: '' }));
  const unpushed = await handIn(crew, 'shop', () => origin.clone().commit({ more: '' }));
  const verifier = crew.verifier({ shop: { repository: origin.root, command: STAY } });

  const { review_reason, runs } = await crew.until(unpushed, 'review');
  expect([review_reason, runs[0].gate.state]).toEqual(['check_unknown', 'unknown']);
  expect(runs[0].evidence).toMatchObject([
    { result: 'unknown', output: expect.stringContaining('Was it pushed?') },
  ]);

  await crew.relay.restart();
  // This process may still hold a connection to the old relay.
  await expect.poll(() => crew.leader.getBoardState()).toBeDefined();
  const interrupted = await handIn(crew, 'shop', () => origin.commit({ shop: '' }, soon()));
  const command = await running(verifier);
  verifier.child.kill();
  expect((await verifier.ended).code).toBe(0);
  expect([isAlive(command), verifier.checkouts()]).toEqual([false, []]);
  for (const id of [foreign, interrupted]) {
    const task = await crew.leader.getTask({ id });
    expect([task.status, task.runs[0].evidence]).toEqual(['verifying', undefined]);
  }
});

test.each(['bubblewrap', 'none'])(
  'killed, with the sandbox %s, it leaves no command and no checkout',
  async (sandbox) => {
    const crew = await startCrew({ projects: { shop: SHOP } });
    const origin = Repository.create({ README: 'shop' });
    await handIn(crew, 'shop', () => origin.commit({ shop: '' }, soon()));
    const verifier = crew.verifier({ shop: { repository: origin.root, command: STAY, sandbox } });
    const command = await running(verifier);
    verifier.child.kill('SIGKILL');
    await expect.poll(() => [isAlive(command), verifier.checkouts()]).toEqual([false, []]);
  },
);

test('a check that outlasts the lease stays with its verifier, and is ended when its task is dropped', async () => {
  const [clock, verifierClock] = [new ManualClock(), new ManualClock()];
  const crew = await startCrew({ projects: { shop: SHOP }, board: { lease_seconds: 40 } }, { clock });
  const origin = Repository.create({ README: 'shop' });
  const id = await handIn(crew, 'shop', () => origin.commit({ shop: '' }, soon()));
  const verifier = crew.verifierLoop(origin.root, STAY, { clock: verifierClock });
  const command = await running(verifier);
  const nextRenewal = async () => {
    await expect.poll(() => verifierClock.sleepersFor(10_000)).toBe(1);
    for (const each of [clock, verifierClock]) each.advance(10_000);
  };

  for (let renewals = 0; renewals < 6; renewals++) await nextRenewal();
  const again = await boardClient(crew.relay, 'checker').claimCheck({ kind: 'verify' });
  expect([again.check, isAlive(command)]).toEqual([undefined, true]);
  await expect.poll(() => verifierClock.sleepersFor(10_000)).toBe(1);
  await decideTask(crew.relay.owner, id, { action: 'drop' });
  await nextRenewal();
  await expect.poll(() => verifier.logs.at(-1).msg).toBe('The check could not be reported');
  expect([isAlive(command), verifier.checkouts()]).toEqual([false, []]);
});

test('it warns of a project that the relay does not have', async () => {
  const crew = await startCrew({ projects: { shop: { verify: true, verifiers: ['checker'] } } });
  const project = { repository: '.', command: ['true'] };
  const verifier = crew.verifier({ shop: project, shpo: project });
  await expect.poll(() => verifier.stderr).toContain('no project named shpo, so');
});

test("with a worker's key it exits with 1, and says what is missing", async () => {
  const crew = await startCrew();
  const { ended } = crew.verifier(
    { shop: { repository: '.', command: ['true'], review: ['true'] } },
    { agent: 'builder' },
  );
  expect(await ended).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('toolset verifier'),
  });
});
