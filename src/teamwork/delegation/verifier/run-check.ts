// Runs one check: a clean checkout, and the operator's command in it. If the command cannot start or finish, the result
// is unknown, and the commit does not fail.

import { withAbort } from '../../../platform/abort.ts';
import { iso, MINUTE, SECOND } from '../../../platform/clock.ts';
import { reasonOf } from '../../../platform/errors.ts';
import { SandboxError } from '../../../platform/sandbox/error.ts';
import type { CommandLine } from '../../../platform/spawn.ts';
import { commit, TASK_LIMITS } from '../../board/fields.ts';
import { keepStart } from '../runner/output.ts';
import type { ClaimedCheck } from '../tools.ts';
import { type Checkout, checkOut, withTempFolder } from './checkout.ts';
import { landCommit } from './land.ts';
import {
  type CheckEnvironment,
  type CheckResult,
  type CheckRun,
  gitFor,
  runCommand,
  unknownResult,
} from './run-command.ts';

/** How far ahead of this machine's clock a committer's may be. */
const CLOCK_TOLERANCE_MS = MINUTE;

/** Rejects only with a SandboxError, which is the verifier's fault and not the commit's. */
export async function runCheckOnCommit(
  check: ClaimedCheck,
  environment: CheckEnvironment,
  stopping: AbortSignal,
  confirm: CheckRun['confirm'],
): Promise<CheckResult> {
  const project = environment.projects.get(check.project ?? '');
  const command = project?.commands[check.kind];
  if (!project || !command) return unknownResult('This verifier has no command for the project.');
  if (commit.safeParse(check.commit).data !== check.commit)
    return unknownResult('The commit is not a full SHA.');

  const result = await withTempFolder(environment.log, (cwd) =>
    withAbort({ signals: [stopping], timeoutMs: project.timeoutSeconds * SECOND }, (signal) =>
      checkOutAndRun({ check, project, environment, command, cwd, signal, confirm }),
    ),
  ).catch((error) => {
    if (error instanceof SandboxError) throw error;
    return unknownResult(`The check could not be set up: ${reasonOf(error)}`);
  });
  if (result.commit_too_old) return result;
  return { command: keepStart(formatCommand(command), TASK_LIMITS.command), ...result };
}

async function checkOutAndRun(run: CheckRun): Promise<CheckResult> {
  const { check, project, signal } = run;
  const isLanding = check.kind === 'land';
  try {
    if (isLanding) return await landCommit(run);
    const checkout = await checkOut(gitFor(run), check.commit);
    const why = (await whyTooOld(check, checkout)) ?? (await whyEmpty(check, checkout));
    if (why)
      return { commit_too_old: true, output: `${why} Hand in a new commit with this task's own work.` };
    return await runCommand(run);
  } catch (error) {
    if (error instanceof SandboxError) throw error;
    if (signal.aborted)
      return unknownResult(
        `The ${isLanding ? 'landing' : 'checkout'} did not finish in ${project.timeoutSeconds} seconds.`,
      );
    const what = isLanding ? 'merged.' : 'checked out. Was it pushed?';
    return unknownResult(`The commit could not be ${what}`, reasonOf(error));
  }
}

/**
 * Why the commit is too old to be the task's work. A commit with an inconclusive date fails if it is on the default
 * branch.
 */
async function whyTooOld(
  { not_before, begun_at }: ClaimedCheck,
  checkout: Checkout,
): Promise<string | undefined> {
  const { committedAt } = checkout;
  const createdAt = Date.parse(not_before);
  const dates = `The commit is dated ${iso(committedAt)}, and the task was created at ${not_before}.`;
  if (committedAt < createdAt) return `${dates} If the commit is in fact newer, correct its machine's clock.`;
  if (committedAt < Date.parse(begun_at) && (await checkout.isOnDefaultBranch()))
    return `The commit is on the default branch and is dated ${iso(committedAt)}, before work on the task began at ${begun_at}.`;
  const isInFuture = committedAt > Math.max(Date.now(), createdAt) + CLOCK_TOLERANCE_MS;
  if ((committedAt > createdAt && !isInFuture) || !(await checkout.isOnDefaultBranch())) return undefined;
  const doubt = isInFuture ? 'a date in the future' : 'the same second';
  return `${dates} It is on the default branch, and ${doubt} does not show that it came after the task.`;
}

/** A commit that changes nothing would pass only because its base does. */
async function whyEmpty({ builds_on = [] }: ClaimedCheck, checkout: Checkout): Promise<string | undefined> {
  if (!(await checkout.changesNoFile(builds_on))) return undefined;
  return `The commit changes no file of the default branch${builds_on.length > 0 ? ' or of a dependency' : ''}.`;
}

/** For people to read. No shell runs it. */
function formatCommand(command: CommandLine): string {
  const quoted = (word: string) =>
    /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  return command.map(quoted).join(' ');
}
