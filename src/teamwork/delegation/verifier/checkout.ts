// Checks out exactly one commit in a temporary folder. Only objects are fetched, so none of the
// implementer's hooks, settings, replace refs or uncommitted files are copied.

import { once } from 'node:events';
import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { SECOND } from '../../../platform/clock.ts';
import type { Log } from '../../../platform/log.ts';
import { checkoutsFolder } from '../runner/sandbox.ts';
import { startCleanupShell } from '../runner/supervise.ts';
import type { Git } from './git.ts';

export interface Checkout {
  /** By the committer's clock, to the second. */
  committedAt: number;
  isOnDefaultBranch(): Promise<boolean>;
  /**
   * Whether its tree equals that of a commit that it builds on, or of its base: the merge base with the default branch,
   * or its first parent if it is on that branch.
   */
  changesNoFile(buildsOn: string[]): Promise<boolean>;
}

/** The branches are fetched too, so that a review can compare the commit with them. */
const BRANCHES_REFSPEC = '+refs/heads/*:refs/remotes/origin/*';

/** Rejects with git's message if the commit cannot be checked out, and also if HEAD is then not that commit. */
export async function checkOut(git: Git, commit: string): Promise<Checkout> {
  await git.local('init', '--template=', `--object-format=${commit.length === 64 ? 'sha256' : 'sha1'}`);
  await git.fetch(commit, BRANCHES_REFSPEC);
  await git.local('checkout', '--quiet', '--detach', commit);
  const summary = await git.local('log', '--max-count=1', '--format=%H %ct %T %P');
  const [head, seconds, tree = '', firstParent] = summary.split(' ');
  if (head !== commit) throw new Error(`It is not a commit: it leads to ${head}.`);

  const findBase = async () => {
    // A bare repository's HEAD can name a branch that was never pushed.
    if (!/\tHEAD$/m.test(await git.remote(['ls-remote'], 'HEAD'))) return undefined;
    await git.fetch('HEAD');
    // Unlike `git merge-base`, this succeeds for unrelated histories. It prints each merge base after a ^.
    const mergeBase = /^\^(\w+)/m.exec(await git.local('rev-parse', 'HEAD...FETCH_HEAD'))?.[1];
    return mergeBase === commit ? firstParent : mergeBase;
  };
  return {
    committedAt: Number(seconds) * SECOND,
    async isOnDefaultBranch() {
      await git.fetch('HEAD');
      return git.contains('FETCH_HEAD', 'HEAD');
    },
    async changesNoFile(buildsOn) {
      const bases = [...buildsOn, await findBase()].filter((base) => base !== undefined);
      if (bases.length === 0) return false;
      const trees = await git.local(
        'log',
        '--no-walk',
        '--ignore-missing',
        '--format=%T',
        '--end-of-options',
        ...bases,
      );
      return trees.includes(tree);
    },
  };
}

/**
 * Removes the folder when its input closes. It retries, because a command can leave read-only folders, or can still be
 * writing after its verifier was killed.
 */
const REMOVE_SCRIPT = `trap '' HUP INT TERM; read -r _
for try in 1 2 3 4; do rm -rf "$1" && exit; chmod -R u+rwx "$1"; rm -rf "$1" && exit; sleep 1; done; exit 1`;

/** A shell removes the folder afterwards, even if the verifier is killed. */
export async function withTempFolder<T>(log: Log, work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(checkoutsFolder(), 'check-'));
  const remover = await startCleanupShell('waxbell-cleanup', REMOVE_SCRIPT, folder);
  const removed = once(remover, 'exit');
  try {
    return await work(folder);
  } finally {
    remover.stdin.end();
    const [code] = await removed;
    if (code !== 0) log.warn({ folder }, 'A checkout could not be removed');
  }
}
