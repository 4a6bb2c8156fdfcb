// Runs one check: a clean checkout, and the operator's command in it. If the command cannot start or finish, the result
// is unknown, and the commit does not fail.

import type { z } from 'zod';
import { withAbort } from '../../../platform/abort.ts';
import { iso, MINUTE, SECOND } from '../../../platform/clock.ts';
import { codeOf, reasonOf } from '../../../platform/errors.ts';
import type { Log } from '../../../platform/log.ts';
import { SandboxError } from '../../../platform/sandbox/error.ts';
import type { SandboxOptions } from '../../../platform/sandbox/policy.ts';
import type { CommandLine, SpawnOptions } from '../../../platform/spawn.ts';
import { commit, TASK_LIMITS } from '../../board/fields.ts';
import { keepEnd, keepStart, parseFinalJson } from '../runner/output.ts';
import { type CommandResult, describeExit, startSupervised } from '../runner/supervise.ts';
import { type ClaimedCheck, reportCheck } from '../tools.ts';
import { type Checkout, checkOut, withTempFolder } from './checkout.ts';
import type { VerifierProject } from './projects.ts';
import { sandboxAndEnvForCheck } from './sandbox.ts';

/** With neither an exit code nor a verdict, the result is unknown. */
export type CheckResult = Omit<z.input<typeof reportCheck.input>, 'id' | 'check_id' | 'commit'>;

export interface CheckEnvironment {
  projects: Map<string, VerifierProject>;
  env: NodeJS.ProcessEnv;
  sandbox?: SandboxOptions;
  log: Log;
}

/** How far ahead of this machine's clock a committer's may be. */
const CLOCK_TOLERANCE_MS = MINUTE;

/** Rejects only with a SandboxError, which is the verifier's fault and not the commit's. */
export async function runCheckOnCommit(
  check: ClaimedCheck,
  environment: CheckEnvironment,
  stopping: AbortSignal,
): Promise<CheckResult> {
  const project = environment.projects.get(check.project ?? '');
  const command = project?.commands[check.kind];
  if (!project || !command) return unknownResult('This verifier has no command for the project.');
  if (commit.safeParse(check.commit).data !== check.commit)
    return unknownResult('The commit is not a full SHA.');

  // A verification depends on the commit alone, so it gets none of the task's text.
  const input = check.kind === 'review' ? `${JSON.stringify(check)}\n` : '';
  const result = await withTempFolder(environment.log, (cwd) =>
    withAbort({ signals: [stopping], timeoutMs: project.timeoutSeconds * SECOND }, (signal) =>
      checkOutAndRun(check, project, environment, { command, cwd, input, signal }),
    ),
  ).catch((error) => {
    if (error instanceof SandboxError) throw error;
    return unknownResult(`The check could not be set up: ${reasonOf(error)}`);
  });
  if (result.commit_too_old) return result;
  return { command: keepStart(formatCommand(command), TASK_LIMITS.command), ...result };
}

async function checkOutAndRun(
  check: ClaimedCheck,
  project: VerifierProject,
  environment: CheckEnvironment,
  options: Omit<SpawnOptions, 'env'>,
): Promise<CheckResult> {
  const timedOut = `did not finish in ${project.timeoutSeconds} seconds.`;
  try {
    const gitContext = { ...options, ...sandboxAndEnvForCheck('review', project, options.cwd, environment) };
    const checkout = await checkOut(project.repository, check.commit, gitContext);
    const why = (await whyTooOld(check, checkout)) ?? (await whyEmpty(checkout));
    if (why)
      return { commit_too_old: true, output: `${why} Hand in a new commit with this task's own work.` };
  } catch (error) {
    if (error instanceof SandboxError) throw error;
    if (options.signal.aborted) return unknownResult(`The checkout ${timedOut}`);
    return unknownResult('The commit could not be checked out. Was it pushed?', reasonOf(error));
  }

  let commandResult: CommandResult;
  try {
    const { env, sandbox } = sandboxAndEnvForCheck(check.kind, project, options.cwd, environment);
    // Only a shell corrects PWD by itself. Without this, a Makefile's $(PWD) would name the verifier's folder.
    commandResult = await (await startSupervised({ ...options, env: { ...env, PWD: options.cwd }, sandbox }))
      .ended;
  } catch (error) {
    if (error instanceof SandboxError) throw error;
    const isHidden = codeOf(error) === 'ENOENT' && check.kind === 'verify' && project.sandbox !== 'none';
    const hint = isHidden ? " A program in the user's home must be listed under read_only." : '';
    return unknownResult(`The command could not be started: ${codeOf(error) ?? reasonOf(error)}.${hint}`);
  }
  const { status, cutShort, printed } = commandResult;
  if (cutShort) return unknownResult(`The command ${timedOut}`, printed);
  if (check.kind === 'review' && status === 0) return parseVerdict(commandResult);
  if (check.kind === 'verify' && typeof status === 'number')
    return { exit_code: status, output: keepEnd(printed, TASK_LIMITS.output) };
  return unknownResult(`The command ended with ${describeExit(status)}.`, printed);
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
async function whyEmpty(checkout: Checkout): Promise<string | undefined> {
  return (await checkout.changesNoFile()) ? 'The commit changes no file of the default branch.' : undefined;
}

function parseVerdict({ stdout, printed }: CommandResult): CheckResult {
  const { verdict: word, reasons } = parseFinalJson(stdout) ?? {};
  const verdict = reportCheck.input.shape.verdict.safeParse(word).data;
  if (!verdict)
    return unknownResult(
      'The command did not end its output with a verdict of approve or reject, as JSON.',
      printed,
    );
  const output =
    typeof reasons === 'string'
      ? keepStart(reasons, TASK_LIMITS.output)
      : keepEnd(stdout, TASK_LIMITS.output);
  return { verdict, output };
}

function unknownResult(why: string, printed = ''): CheckResult {
  return { output: `${why}\n${keepEnd(printed, TASK_LIMITS.output - why.length - 1)}`.trim() };
}

/** For people to read. No shell runs it. */
function formatCommand(command: CommandLine): string {
  const quoted = (word: string) =>
    /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  return command.map(quoted).join(' ');
}
