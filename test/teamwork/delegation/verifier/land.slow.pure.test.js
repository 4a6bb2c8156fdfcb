import { expect, test } from 'vitest';
import { createLog } from '../../../../src/platform/log.ts';
import { runCheckOnCommit } from '../../../../src/teamwork/delegation/verifier/run-check.ts';
import { sh } from '../../../support/shell.js';
import { ENV, Repository } from '../../support/git.js';

/** A bare repository whose default branch is `trunk`, with a task's commit on a branch. */
function createShop(work = { vat: '7\n' }) {
  const origin = Repository.create(undefined, '--bare', '--initial-branch=trunk');
  const other = origin.clone();
  const push = (files) => {
    const commit = other.commit(files);
    other.git('push', 'origin', 'HEAD:trunk');
    return commit;
  };
  push({ price: '100\n' });
  const worker = origin.clone();
  const commit = worker.commit(work);
  worker.git('push', 'origin', 'HEAD:refs/heads/task/tsk_1');

  const land = (command = ['true'], confirm = async () => {}) => {
    const project = { repository: origin.root, commands: { land: command }, timeoutSeconds: 60 };
    const env = { PATH: ENV.PATH, GIT_CONFIG_NOSYSTEM: '1' };
    const environment = { projects: new Map([['shop', project]]), env, log: createLog('', 'silent') };
    const check = { id: 'tsk_1', kind: 'land', project: 'shop', commit };
    return runCheckOnCommit(check, environment, new AbortController().signal, confirm);
  };
  return { origin, commit, push, land, tip: () => origin.git('rev-parse', 'trunk') };
}

test('a commit on top of the default branch lands as it is, and a repeat changes nothing', async () => {
  const { commit, land, tip } = createShop();
  expect(await land()).toMatchObject({ exit_code: 0, landed_commit: commit });
  expect([(await land(['false'])).landed_commit, tip()]).toEqual([commit, commit]);
});

test('the merged result is what is tested and what is pushed', async () => {
  const { origin, commit, push, land, tip } = createShop();
  const before = push({ bill: '' });
  const { output, landed_commit } = await land(sh('git rev-parse HEAD; ls; touch built'));
  expect(output.split('\n')).toEqual([tip(), 'bill', 'price', 'vat']);
  expect(origin.git('log', '-1', '--format=%H %P %s', 'trunk')).toBe(
    `${landed_commit} ${before} ${commit} Merge tsk_1`,
  );
});

test('a result that fails, or a conflict, pushes nothing', async () => {
  const { push, land, tip } = createShop();
  const before = push({ bill: '' });
  const failed = await land(sh('! test -e bill'));
  expect([failed.exit_code, failed.landed_commit, tip()]).toEqual([1, undefined, before]);

  const conflicting = push({ vat: '10\n' });
  expect(await land()).toEqual({
    command: 'true',
    merge_conflict: true,
    output: 'These files conflict with refs/heads/trunk:\nvat',
  });
  expect(tip()).toBe(conflicting);
});

test('when someone pushes first, the merge is made and tested again', async () => {
  const { origin, push, land } = createShop();
  const late = [{ bill: '' }];
  const { output } = await land(['ls'], async () => late.length > 0 && push(late.pop()));
  expect([output, origin.git('ls-tree', '--name-only', 'trunk')]).toEqual(Array(2).fill('bill\nprice\nvat'));
});

test('nothing has landed if the push is refused, or the task is dropped while the command runs', async () => {
  const { origin, land, tip } = createShop();
  const before = tip();
  const dropped = await land(['true'], () => Promise.reject(new Error('The task is dropped.')));
  origin.write({ 'hooks/pre-receive': '#!/bin/sh\necho protected branch; exit 1' });
  const refused = await land();
  expect(refused.output).toMatch(/^The push was refused.*protected branch/s);
  expect([dropped.landed_commit, refused.landed_commit, tip()]).toEqual([undefined, undefined, before]);
});

test('the command can neither push, nor change the settings of the git that does', async () => {
  const { origin, commit, land, tip } = createShop();
  const plant = (folder) => `git -C ${folder} config url./elsewhere.pushInsteadOf ${origin.root}`;
  const script = `${plant('.')}; ${plant('../merge')}; git push ${origin.root} HEAD:refs/heads/planted; true`;
  expect((await land(sh(script))).landed_commit).toBe(commit);
  expect([tip(), origin.git('branch', '--list', 'planted')]).toEqual([commit, '']);
});
