import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Workspace } from '../../../../src/teamwork/delegation/worker/workspace.ts';
import { temporaryFolder } from '../../../support/home.js';
import { ENV, Repository } from '../../support/git.js';

const watch = (cwd) => Workspace.at({ cwd, env: ENV }, new AbortController().signal);

test('outside a repository nothing can be seen', async () => {
  expect(await watch(temporaryFolder())).toBeUndefined();
});

test('it counts the files that changed during the run, committed or not', async () => {
  const repository = Repository.create({ 'sub/kept': 'a', 'two words': 'a', gone: 'a' });
  repository.write({ 'dirty before': 'a' });
  const workspace = await watch(join(repository.root, 'sub'));
  expect(await workspace.changes()).toMatchObject({ files: 0, newHead: undefined });

  repository.write({ 'two words': 'b', 'ใหม่/ไฟล์\n': 'b' });
  rmSync(join(repository.root, 'gone'));
  const first = await workspace.changes();
  expect(first.files).toBe(3);
  expect(await workspace.changes()).toEqual(first);

  repository.write({ 'ใหม่/ไฟล์\n': 'longer' });
  expect((await workspace.changes()).fingerprint).not.toBe(first.fingerprint);

  const newHead = repository.commit({});
  expect(await workspace.changes()).toMatchObject({ files: 4, newHead });
});

test('a first commit moves HEAD, and a repository that has gone shows nothing', async () => {
  const repository = Repository.create();
  const workspace = await watch(repository.root);
  const newHead = repository.commit({ a: 'a', b: 'b' });
  expect(await workspace.changes()).toMatchObject({ files: 2, newHead });
  rmSync(join(repository.root, '.git'), { recursive: true });
  expect(await workspace.changes()).toBeUndefined();
});

test.each([
  ['commit --allow-empty --message=Work', true],
  ['commit --amend --message=Work', true],
  ['merge --no-ff --no-edit origin/main', true],
  ['cherry-pick origin/main', true],
  ['revert --no-edit HEAD', true],
  ['pull --rebase', true],
  ['checkout origin/main', false],
  ['reset --hard origin/main', false],
  ['checkout earlier', false],
  ['checkout HEAD^; pull --ff-only origin main', false],
  ['checkout HEAD^; cherry-pick --ff origin/main', false],
])("after `git %s`, whether HEAD is the run's own commit: %s", async (commands, isOwn) => {
  const origin = Repository.create({ a: 'a' });
  const clone = origin.clone();
  clone.commit({ earlier: '' });
  clone.git('branch', 'earlier');
  clone.git('reset', '--hard', 'HEAD^');
  clone.commit({ local: '' });
  const workspace = await watch(clone.root);
  origin.commit({ "someone else's": '' });
  clone.git('fetch');
  for (const command of commands.split('; ')) clone.git(...command.split(' '));
  const head = clone.git('rev-parse', 'HEAD');
  expect(await workspace.changes()).toMatchObject({ newHead: head, newCommit: isOwn ? head : undefined });
});
