// Lands a verified commit: merges it with the default branch, runs the project's command on the result, and pushes
// exactly that. It is safe to repeat, since a commit that is already on the branch passes.

import { cp, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { reasonOf } from '../../../platform/errors.ts';
import { checkOut } from './checkout.ts';
import type { Git } from './git.ts';
import { type CheckResult, type CheckRun, gitFor, runCommand, unknownResult } from './run-command.ts';

/** Each time that someone else pushes first, the merge is made and tested again. */
const TRIES = 3;

export async function landCommit(run: CheckRun): Promise<CheckResult> {
  const { check, cwd } = run;
  const mergeFolder = join(cwd, 'merge');
  await mkdir(mergeFolder);
  const git = gitFor({ ...run, cwd: mergeFolder });
  await checkOut(git, check.commit);

  let refused: { tip: string; error: unknown } | undefined;
  for (let tries = 0; ; tries++) {
    const branch = await git.defaultBranch();
    if (!branch) return unknownResult('The repository has no default branch.');
    const { ref, tip } = branch;
    if (await git.contains(tip, check.commit))
      return { landed_commit: tip, output: `The commit was already on ${ref}.` };
    if (refused?.tip === tip) return unknownResult('The push was refused.', reasonOf(refused.error));
    if (tries === TRIES) return unknownResult(`Someone else pushed to ${ref} first, ${TRIES} times.`);

    const conflicts = await merge(git, tip, check);
    if (conflicts)
      return { ...unknownResult(`These files conflict with ${ref}:`, conflicts), merge_conflict: true };
    const merged = await git.local('rev-parse', 'HEAD');

    // The command gets a copy. It could plant git settings, which the push would then run with the operator's credentials.
    const testFolder = join(cwd, `test-${tries}`);
    await cp(mergeFolder, testFolder, { recursive: true, verbatimSymlinks: true });
    const result = await runCommand({ ...run, cwd: testFolder });
    if (result.exit_code !== 0) return result;

    await run.confirm();
    try {
      await git.remote(['push', `--force-with-lease=${ref}:${tip}`], `${merged}:${ref}`);
      return { ...result, landed_commit: merged };
    } catch (error) {
      refused = { tip, error };
    }
  }
}

/** Leaves HEAD at the result, which descends from `tip`, or else gives the files that conflict. */
async function merge(git: Git, tip: string, { id, commit }: CheckRun['check']): Promise<string | undefined> {
  // GIT_AUTHOR_NAME and its kin in the verifier's environment win over these.
  await git.local('config', 'user.name', 'waxbell verifier');
  await git.local('config', 'user.email', 'verifier@waxbell.invalid');
  await git.local('checkout', '--quiet', '--detach', tip);
  try {
    await git.local('merge', `--message=Merge ${id}`, commit);
    return undefined;
  } catch (error) {
    const conflicts = await git.local('-c', 'core.quotePath=false', 'diff', '--name-only', '--diff-filter=U');
    if (!conflicts) throw error;
    return conflicts;
  }
}
