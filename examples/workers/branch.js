// A project's task gets the branch task/ID, pushed to origin, from where a verifier can fetch it.
// Run the worker in a clone that is its alone.

import { execFileSync, spawnSync } from 'node:child_process';

const UNFINISHED = 'unfinished run';

const git = (args, input) => execFileSync('git', args, { encoding: 'utf8', input, stdio: 'pipe' }).trim();

/**
 * Goes on from what any worker has pushed for the task, or else starts from origin's default branch, and gives
 * the SHA of that start. What an interrupted run of the task left in this clone is put back.
 */
export function beginBranch({ id }) {
  const branch = `task/${id}`;
  stashLeftovers();
  const pushed = git(['ls-remote', 'origin', `refs/heads/${branch}`]);
  git(['fetch', 'origin', pushed ? `refs/heads/${branch}` : 'HEAD']);
  const stash = git(['stash', 'list', '--format=%gd %gs'])
    .split('\n')
    .find((line) => line.includes(` On ${branch}: ${UNFINISHED}`))
    ?.split(' ')[0];

  // Work that was not pushed is kept, unless another worker has pushed since.
  const unpushed = stash ? [] : ['--no-merged', 'FETCH_HEAD'];
  const isKept = git([
    'branch',
    '--list',
    branch,
    ...unpushed,
    ...(pushed ? ['--contains', 'FETCH_HEAD'] : []),
  ]);
  git(isKept ? ['checkout', branch] : ['checkout', '-B', branch, 'FETCH_HEAD']);
  if (stash && git(['rev-parse', `${stash}^`]) === git(['rev-parse', 'HEAD'])) git(['stash', 'pop', stash]);
  return pushed ? undefined : git(['merge-base', 'HEAD', 'FETCH_HEAD']);
}

/** For a task with no project, whose changes must not be taken for those of the task before it. */
export function leaveBranch() {
  const { stdout } = spawnSync('git', ['branch', '--show-current'], { encoding: 'utf8' });
  if (!stdout?.startsWith('task/')) return;
  stashLeftovers();
  git(['checkout', '--detach']);
}

/** Git puts the branch in the stash's name, which identifies the task. */
function stashLeftovers() {
  if (git(['status', '--porcelain'])) git(['stash', 'push', '--include-untracked', '--message', UNFINISHED]);
}

/** Commits whatever has changed, and gives the commit's SHA. If HEAD is still `base`, the task did no work, so no commit is given. */
export function pushBranch({ id, title }, base) {
  git(['add', '--all']);
  if (git(['status', '--porcelain'])) git(['commit', '--file=-'], title);
  const commit = git(['rev-parse', 'HEAD']);
  if (commit === base) return undefined;
  git(['push', 'origin', `HEAD:refs/heads/task/${id}`]);
  return commit;
}
