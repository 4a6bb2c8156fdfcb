import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createLog } from '../../../../src/platform/log.ts';
import { reportCheck } from '../../../../src/teamwork/delegation/tools.ts';
import { runCheckOnCommit } from '../../../../src/teamwork/delegation/verifier/run-check.ts';
import { temporaryFolder } from '../../../support/home.js';
import { sh } from '../../../support/shell.js';
import { ENV, Repository } from '../../support/git.js';

function check(repository, command, { env, sandbox, timeoutSeconds = 60, ...given } = {}) {
  const commit = given.commit ?? repository.git('rev-parse', 'HEAD');
  const project = {
    repository: repository.root,
    commands: { verify: command, review: command },
    timeoutSeconds,
    sandbox,
  };
  const environment = {
    projects: new Map([['shop', project]]),
    env: { ...ENV, ...env },
    log: createLog('', 'silent'),
  };
  return runCheckOnCommit(
    { kind: 'verify', project: 'shop', commit, not_before: '2020-01-01T00:00:00.000Z', ...given },
    environment,
    new AbortController().signal,
  );
}

const shop = () => Repository.create({ answer: '41' });

test.each(['sha1', 'sha256'])(
  'it runs on exactly the reported %s commit, in a folder that then goes',
  async (format) => {
    const repository = Repository.create({ answer: '41' }, `--object-format=${format}`);
    const commit = repository.git('rev-parse', 'HEAD');
    repository.git('replace', commit, repository.commit({ answer: '42' }));
    repository.write({ answer: '43', untracked: '' });

    const result = await check(repository, sh('pwd; ls; cat answer -; exit 7'), { commit });
    const [folder, ...rest] = result.output.split('\n');
    expect(result).toMatchObject({ exit_code: 7, command: "sh -c 'pwd; ls; cat answer -; exit 7'" });
    expect(rest).toEqual(['answer', '41']);
    expect(existsSync(folder)).toBe(false);
  },
);

test("no hook or filter runs, from the repository or from the user's settings, and GIT_DIR is not followed", async () => {
  const repository = Repository.create({ answer: '41', '.gitattributes': 'answer filter=fix' });
  const [HOME, other] = [temporaryFolder(), shop()];
  const hook = `#!/bin/sh\ntouch ${HOME}/hooked`;
  repository.write({ '.git/hooks/post-checkout': hook, '.git/hooks/reference-transaction': hook });
  const hooks = join(repository.root, '.git', 'hooks');
  writeFileSync(join(HOME, '.gitconfig'), `[core]\nhooksPath = ${hooks}\n[filter "fix"]\nsmudge = echo 42`);

  const env = { HOME, GIT_DIR: join(other.root, '.git') };
  expect(await check(repository, ['cat', 'answer'], { env })).toMatchObject({ exit_code: 0, output: '41' });
  expect(existsSync(join(HOME, 'hooked'))).toBe(false);
  expect(other.git('branch', '--show-current')).toBe('main');
});

test.each([
  [
    'a commit that was not pushed',
    ['true'],
    { commit: 'ab'.repeat(20) },
    /could not be checked out.*\n.*not our ref/,
  ],
  ['a commit that is no SHA', ['true'], { commit: 'main' }, /not a full SHA/],
  ["another's project", ['true'], { project: 'bank' }, /no command for the project/],
  ['a command that cannot start', ['./missing'], {}, /could not be started: ENOENT/],
  ['a command that is killed', sh('echo so far; kill -9 $$'), {}, /ended with SIGKILL\.\nso far/],
  [
    'a timeout',
    sh("trap 'exit 0' TERM; sleep 600 & wait"),
    { timeoutSeconds: 1 },
    /did not finish in 1 second/,
  ],
  ['a review that crashes', sh(`echo '{"verdict": "reject"}'; exit 1`), { kind: 'review' }, /exit code 1/],
  ['a review that only talks', sh('echo I approve'), { kind: 'review' }, /with a verdict.*\nI approve/],
  ['a review with another word', sh(`echo '{"verdict": "maybe"}'`), { kind: 'review' }, /with a verdict/],
])('%s is unknown, and says why', async (_, command, given, why) => {
  const { command: __, ...result } = await check(shop(), command, given);
  expect(result).toEqual({ output: expect.stringMatching(why) });
});

test("a tag's id does not pass for a commit's", async () => {
  const repository = shop();
  repository.git('tag', '--message=v1', 'v1');
  const result = await check(repository, ['true'], { commit: repository.git('rev-parse', 'v1') });
  expect(result).toEqual({ command: 'true', output: expect.stringContaining('It is not a commit') });
});

test('a review reads the check, can compare with the branches, and gives its verdict', async () => {
  const repository = shop();
  repository.git('switch', '--create', 'work');
  repository.commit({ added: '' });
  const script = `grep -q 'Add a file' && printf '{"verdict": "reject", "reasons": "%s"}' $(git diff --name-only origin/main)`;
  const result = await check(repository, sh(script), { kind: 'review', title: 'Add a file' });
  expect(result).toEqual({ command: expect.any(String), verdict: 'reject', output: 'added' });
});

test('a long command is cut to what the relay accepts in a report', async () => {
  const result = await check(shop(), sh(`true # ${'word '.repeat(500)}`));
  expect(reportCheck.input.partial().parse(result)).toMatchObject({ exit_code: 0 });
});

test("PWD names the checkout, and not the verifier's own folder", async () => {
  const command = [process.execPath, '-p', 'fs.readFileSync(process.env.PWD + "/answer", "utf8")'];
  const env = { PWD: Repository.create({ answer: '42' }).root };
  expect(await check(shop(), command, { env })).toMatchObject({ exit_code: 0, output: '41' });
});

/** Each git command in a sandbox starts Node.js, and the rules for dates do not depend on one. */
const UNSANDBOXED = { sandbox: 'none' };
const NOW = Math.floor(Date.now() / 1000) * 1000;

test.each([
  ['a second before its task', 'work', -1000, true],
  ['a second before its task', 'main', -1000, true],
  ["in its task's second", 'main', 0, true],
  ["in its task's second", 'work', 0, false],
  ['a second after its task', 'main', 1000, false],
  ['by a clock that is hours ahead', 'main', 9_000_000, true],
  ['by a clock that is hours ahead', 'work', 9_000_000, false],
])('a commit dated %s, on %s', async (_, branch, offset, isTooOld) => {
  const repository = shop();
  repository.git('checkout', '-B', branch);
  const commit = repository.commit({ answer: '42' }, NOW + offset);
  repository.git('checkout', 'main');
  const result = await check(repository, ['true'], {
    ...UNSANDBOXED,
    commit,
    not_before: new Date(NOW).toISOString(),
  });
  expect(result).toEqual(
    isTooOld
      ? { commit_too_old: true, output: expect.stringContaining(new Date(NOW + offset).toISOString()) }
      : { command: 'true', exit_code: 0, output: '' },
  );
});

test.each([
  ['before', 'main', -1000, true],
  ['before', 'work', -1000, false],
  ['as', 'main', 0, false],
])('a commit newer than its task, dated %s work began, on %s', async (_, branch, offset, isTooOld) => {
  const repository = shop();
  repository.git('checkout', '-B', branch);
  const commit = repository.commit({ answer: '42' }, NOW + offset);
  repository.git('checkout', 'main');
  expect(
    await check(repository, ['true'], { ...UNSANDBOXED, commit, begun_at: new Date(NOW).toISOString() }),
  ).toEqual(
    isTooOld
      ? { commit_too_old: true, output: expect.stringContaining('before work on the task began') }
      : { command: 'true', exit_code: 0, output: '' },
  );
});

const commitNothing = (repository) => repository.git('commit', '--allow-empty', '--message=Nothing');
const commitChange = (repository) => repository.commit({ answer: '42' });
const commitRevert = (repository) => repository.commit({ answer: '41' });
const switchTo =
  (...args) =>
  (repository) =>
    repository.git('switch', ...args);
const onWork = switchTo('--create', 'work');

test.each([
  ['an empty commit on main', [commitNothing], true],
  ['an empty commit on main after a change', [commitChange, commitNothing], true],
  ['an empty commit on a branch', [onWork, commitNothing], true],
  ['a branch that undoes its own change', [onWork, commitChange, commitRevert], true],
  [
    'an empty branch that main has moved on from',
    [onWork, commitNothing, switchTo('main'), commitChange, switchTo('work')],
    true,
  ],
  ['an empty commit after a change on a branch', [onWork, commitChange, commitNothing], false],
  ['a revert on main', [commitChange, commitRevert], false],
  ['a commit that is unrelated to main', [switchTo('--orphan', 'work'), commitChange, commitNothing], false],
])('whether %s changes no file', async (_, steps, isEmpty) => {
  const repository = shop();
  for (const step of steps) step(repository);
  const commit = repository.git('rev-parse', 'HEAD');
  repository.git('switch', 'main');
  expect(await check(repository, ['true'], { ...UNSANDBOXED, commit })).toEqual(
    isEmpty
      ? { commit_too_old: true, output: expect.stringContaining('changes no file') }
      : { command: 'true', exit_code: 0, output: '' },
  );
});

test('a commit is checked in a repository whose default branch does not exist', async () => {
  const repository = shop();
  const commit = commitChange(repository);
  repository.git('symbolic-ref', 'HEAD', 'refs/heads/missing');
  expect(await check(repository, ['cat', 'answer'], { commit })).toMatchObject({
    exit_code: 0,
    output: '42',
  });
});

test('npm runs in a verification, with its cache in the temporary home', async () => {
  const manifest = { name: 'shop', scripts: { test: 'node -p 6*7' } };
  const repository = Repository.create({ 'package.json': JSON.stringify(manifest) });
  const HOME = temporaryFolder();
  const command = sh('npm install --offline --silent && npm test --offline --silent');
  const env = { HOME, npm_config_update_notifier: 'false' };
  expect(await check(repository, command, { env })).toMatchObject({ exit_code: 0, output: '42' });
  expect(existsSync(join(HOME, '.npm'))).toBe(false);
});

test('a commit that adds nothing to a dependency fails', async () => {
  const repository = shop();
  repository.git('checkout', '-b', 'task');
  const builds_on = ['f'.repeat(40), repository.commit({ vat: '7' })];
  repository.git('commit', '--allow-empty', '--message=Nothing');
  const [empty, real] = [repository.git('rev-parse', 'HEAD'), repository.commit({ bill: '' })];
  repository.git('checkout', 'main');
  expect((await check(repository, ['true'], { commit: empty, builds_on })).commit_too_old).toBe(true);
  expect((await check(repository, ['true'], { commit: real, builds_on })).exit_code).toBe(0);
});
