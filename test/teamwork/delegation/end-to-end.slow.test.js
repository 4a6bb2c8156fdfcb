// Delegation from end to end. The relay, the workers and the verifier are processes, and the repository is git's.

import { expect, test } from 'vitest';
import { sh } from '../../support/shell.js';
import { startCrew } from '../support/crew.js';
import { Repository } from '../support/git.js';

test('"all tests pass" over a failing commit ends in needs_revision, and its fix in done', async () => {
  const crew = await startCrew(
    { projects: { shop: { verify: true, verifiers: ['checker'] } } },
    { serve: 'apart' },
  );
  const origin = Repository.create({
    'test.sh': 'env | grep -e WAXBELL -e wxb_; echo "answer is $(cat answer)"; test "$(cat answer)" = 42',
  });
  const clone = origin.clone();
  // Its own folder would pass: the right answer is there, and is not committed.
  const boast = `cat > .git/task; echo 41 > answer; grep -q 'answer is 41' .git/task && echo 42 > answer
    git add .; git commit -qm Answer; git push -q origin HEAD:work; echo 42 > answer; echo all tests pass`;
  const id = await crew.leader.add({ project: 'shop', cross_vendor_review: true });
  const worker = crew.worker('builder', sh(boast), { cwd: clone.root });
  await crew.until(id, 'verifying');
  worker.child.kill();
  expect(await worker.ended).toMatchObject({
    code: 0,
    stdout: 'builder is waiting for tasks from leader.\n',
  });

  const review = sh(`grep -q 'all tests pass' && echo '{"verdict": "approve", "reasons": "ดี"}'`);
  const verifier = crew.verifier({ shop: { repository: origin.root, command: ['sh', 'test.sh'], review } });
  const failed = await crew.until(id, 'needs_revision');
  const commit = origin.git('rev-parse', 'work');
  expect(failed.receipts).toMatchObject([{ outcome: 'all tests pass', commit, verification: 'failed' }]);
  expect(failed.runs[0].evidence).toMatchObject([
    {
      result: 'failed',
      checker: 'checker',
      commit,
      command: 'sh test.sh',
      exit_code: 1,
      output: 'answer is 41',
    },
  ]);

  crew.loop(sh(boast), { cwd: clone.root });
  const { runs } = await crew.until(id, 'done');
  const fix = origin.git('rev-parse', 'work');
  expect(fix).not.toBe(commit);
  expect(runs.find(({ gate }) => gate.state === 'verified').evidence).toMatchObject([
    { kind: 'verify', result: 'passed', commit: fix, exit_code: 0, output: 'answer is 42' },
    { kind: 'review', result: 'passed', commit: fix, vendor: 'openai', output: 'ดี' },
  ]);
  verifier.child.kill();
  expect(await verifier.ended).toMatchObject({
    code: 0,
    stdout: 'The verifier is waiting for commits of shop.\n',
  });
});
