// A project's task gets the branch task/ID, pushed to origin, from where a verifier can fetch it.
// Run the worker in a clone that is its alone.

import { execFileSync, spawnSync } from 'node:child_process';

const UNFINISHED = 'unfinished run';

const git = (args, options) =>
  execFileSync('git', args, { encoding: 'utf8', stdio: 'pipe', ...options }).trim();
/** The worker hands in a commit that the reflog shows a run to have made. Under this name, a merge is not one. */
const NOT_OWN_WORK = { env: { ...process.env, GIT_REFLOG_ACTION: 'build on' } };

/**
 * Checks out the task's branch, with the commits of its dependencies and subtasks merged in. If they conflict,
 * `refused` says where. Once the owner has seen that and sent the task back, the `conflicts` are left for the model.
 */
export function beginBranch({ id, project, dependencies = [], subtasks = [], last_failure }) {
  const commitsOf = (tasks) => tasks.flatMap((task) => (task.project === project && task.commit) || []);
  git(['fetch', 'origin', 'HEAD', ...commitsOf([...dependencies, ...subtasks])]);
  const main = git(['rev-parse', 'FETCH_HEAD']);
  const pushed = checkOutBranch(`task/${id}`, main);

  // A failure with a code came of a merge, which only the present default branch reproduces.
  const bases = [...(last_failure?.code ? [main] : []), ...commitsOf(dependencies)];
  const merged = [...bases, ...commitsOf(subtasks)];
  const conflicts = [];
  for (const commit of merged) {
    // A parent cannot hand in its subtask's commit, so it needs a merge of its own.
    const files = merge(commit, bases.includes(commit) ? '--ff' : '--no-ff');
    if (files.length === 0) continue;
    if (last_failure?.code !== 'merge_conflict') {
      git(['merge', '--abort']);
      return { refused: `Merging ${commit} conflicts in:\n${files.join('\n')}` };
    }
    conflicts.push(...files);
    git(['commit', '--all', '--no-edit'], NOT_OWN_WORK);
  }
  return { pushed, conflicts, merged, bases: [main, ...bases] };
}

/** Gives the files that conflict. */
function merge(commit, mode) {
  try {
    git(['merge', '--no-edit', '--autostash', mode, commit], NOT_OWN_WORK);
    return [];
  } catch (error) {
    const files = git(['diff', '--name-only', '-z', '--diff-filter=U']).split('\0').slice(0, -1);
    if (files.length === 0) throw error;
    return files;
  }
}

/**
 * Goes on from what any worker has pushed for the task, or else starts from `main`. What an interrupted run of the task
 * left in this clone is put back. Gives whether the branch had been pushed.
 */
function checkOutBranch(branch, main) {
  stashLeftovers();
  const pushed = git(['ls-remote', 'origin', `refs/heads/${branch}`]).split('\t')[0];
  if (pushed) git(['fetch', 'origin', pushed]);
  const start = pushed || main;
  const stash = git(['stash', 'list', '--format=%gd %gs'])
    .split('\n')
    .find((line) => line.includes(` On ${branch}: ${UNFINISHED}`))
    ?.split(' ')[0];

  // Work that was not pushed is kept, unless another worker has pushed since.
  const unpushed = stash ? [] : ['--no-merged', start];
  const isKept = git(['branch', '--list', branch, ...unpushed, ...(pushed ? ['--contains', start] : [])]);
  git(isKept ? ['checkout', branch] : ['checkout', '-B', branch, start]);
  if (stash && git(['rev-parse', `${stash}^`]) === git(['rev-parse', 'HEAD'])) git(['stash', 'pop', stash]);
  return pushed !== '';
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

/** Commits whatever has changed, and gives the commit's SHA. A task that has done no work of its own gives none. */
export function pushBranch({ id, title }, { pushed, merged, bases }) {
  git(['add', '--all']);
  if (git(['status', '--porcelain'])) git(['commit', '--file=-'], { input: title });
  const markers = merged.flatMap((commit) => ['-e', `^>>>>>>> ${commit}`]);
  const unresolved =
    markers.length > 0 && spawnSync('git', ['grep', '-l', ...markers], { encoding: 'utf8' }).stdout;
  if (unresolved) throw new Error(`Merge conflicts are left in:\n${unresolved}`);
  if (!pushed && !git(['rev-list', '--no-merges', '--max-count=1', 'HEAD', '--not', ...bases]))
    return undefined;
  git(['push', 'origin', `HEAD:refs/heads/task/${id}`]);
  return git(['rev-parse', 'HEAD']);
}
