// Checks out exactly one commit in a temporary folder. Only objects are fetched, so none of the
// implementer's hooks, settings, replace refs or uncommitted files are copied.

import { once } from 'node:events';
import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { SECOND } from '../../../platform/clock.ts';
import type { Log } from '../../../platform/log.ts';
import { checkoutsFolder } from '../runner/sandbox.ts';
import { type SupervisedCommand, startCleanupShell, startSupervised } from '../runner/supervise.ts';

/** Git runs in a sandbox too: the user's git settings can name programs, and a review can write to them. */
type GitContext = Pick<SupervisedCommand, 'cwd' | 'env' | 'signal' | 'sandbox'>;

export interface Checkout {
  /** By the committer's clock, to the second. */
  committedAt: number;
  isOnDefaultBranch(): Promise<boolean>;
  /**
   * Whether its tree equals that of its base: the merge base with the default branch, or its first parent if it
   * is on that branch. False if there is no such base.
   */
  changesNoFile(): Promise<boolean>;
}

/** Any of these would point git at a repository other than the folder's. */
const REPOSITORY_VARIABLES = /^GIT_(?:DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY)$/;
/** A commit's .gitattributes can invoke filters that the user's or the system's git settings define. */
const NO_SETTINGS = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
/** The branches are fetched too, so that a review can compare the commit with them. */
const BRANCHES_REFSPEC = '+refs/heads/*:refs/remotes/origin/*';

/** Rejects with git's message if the commit cannot be checked out, and also if HEAD is then not that commit. */
export async function checkOut(repository: string, commit: string, context: GitContext): Promise<Checkout> {
  const env = Object.fromEntries(
    Object.entries(context.env).filter(([name]) => !REPOSITORY_VARIABLES.test(name)),
  );
  // Only the commands that reach the repository read the operator's own settings, since they may need their credentials.
  const online = { ...context, env: { ...env, GIT_TERMINAL_PROMPT: '0' } };
  const offline = { ...context, env: { ...env, ...NO_SETTINGS } };

  const fetch = (...refs: string[]) =>
    git(online, 'fetch', '--quiet', '--no-auto-gc', '--end-of-options', repository, ...refs);

  await git(offline, 'init', '--template=', `--object-format=${commit.length === 64 ? 'sha256' : 'sha1'}`);
  await fetch(commit, BRANCHES_REFSPEC);
  await git(offline, 'checkout', '--quiet', '--detach', commit);
  const summary = await git(offline, 'log', '--max-count=1', '--format=%H %ct %T %P');
  const [head, seconds, tree, firstParent] = summary.split(' ');
  if (head !== commit) throw new Error(`It is not a commit: it leads to ${head}.`);
  return {
    committedAt: Number(seconds) * SECOND,
    async isOnDefaultBranch() {
      await fetch('HEAD');
      return (await git(offline, 'rev-list', '--max-count=1', 'FETCH_HEAD..HEAD')) === '';
    },
    async changesNoFile() {
      // A bare repository's HEAD can name a branch that was never pushed.
      if (!/\tHEAD$/m.test(await git(online, 'ls-remote', '--end-of-options', repository, 'HEAD')))
        return false;
      await fetch('HEAD');
      // Unlike `git merge-base`, this succeeds for unrelated histories. It prints each merge base after a ^.
      const mergeBase = /^\^(\w+)/m.exec(await git(offline, 'rev-parse', 'HEAD...FETCH_HEAD'))?.[1];
      const base = mergeBase === commit ? firstParent : mergeBase;
      return base !== undefined && (await git(offline, 'rev-parse', `${base}^{tree}`)) === tree;
    },
  };
}

async function git(context: GitContext, ...args: string[]): Promise<string> {
  const command = ['git', '-c', 'core.hooksPath=/dev/null', ...args] as const;
  const { status, stdout, printed } = await (await startSupervised({ ...context, command, input: '' })).ended;
  if (status !== 0) throw new Error(`git ${args[0]} failed. ${printed}`);
  return stdout.trim();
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
