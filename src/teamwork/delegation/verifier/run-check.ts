// One check: a clean checkout, the operator's command in it, and what that proves. Whatever keeps the
// command from giving its own answer is a finding of unknown, and never a failure of the commit.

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
import { checkAccess } from './sandbox.ts';

/** With neither an exit code nor a verdict, it is unknown. */
export type CheckResult = Omit<z.input<typeof reportCheck.input>, 'id' | 'check_id' | 'commit'>;

export interface CheckEnvironment {
  projects: Map<string, VerifierProject>;
  env: NodeJS.ProcessEnv;
  sandbox?: SandboxOptions;
  log: Log;
}

/** How far ahead of this machine's clock a committer's may be. */
const CLOCK_TOLERANCE_MS = MINUTE;

/** Rejects with a SandboxError, which says nothing of the commit. */
export async function runCheckOnCommit(
  check: ClaimedCheck,
  bench: CheckEnvironment,
  stopping: AbortSignal,
): Promise<CheckResult> {
  const project = bench.projects.get(check.project ?? '');
  const command = project?.commands[check.kind];
  if (!project || !command) return unknown('This verifier has no command for the project.');
  if (commit.safeParse(check.commit).data !== check.commit) return unknown('The commit is not a full SHA.');

  // A verification is of the commit alone, so the task's words stay away from it.
  const input = check.kind === 'review' ? `${JSON.stringify(check)}\n` : '';
  const finding = await withTempFolder(bench.log, (cwd) =>
    withAbort({ signals: [stopping], timeoutMs: project.timeoutSeconds * SECOND }, (signal) =>
      runOnCommit(check, project, bench, { command, cwd, input, signal }),
    ),
  ).catch((error) => {
    if (error instanceof SandboxError) throw error;
    return unknown(`The check could not be set up: ${reasonOf(error)}`);
  });
  if (finding.commit_too_old) return finding;
  return { command: keepStart(asTyped(command), TASK_LIMITS.command), ...finding };
}

async function runOnCommit(
  check: ClaimedCheck,
  project: VerifierProject,
  bench: CheckEnvironment,
  run: Omit<SpawnOptions, 'env'>,
): Promise<CheckResult> {
  const late = `did not finish in ${project.timeoutSeconds} seconds.`;
  try {
    const place = { ...run, ...checkAccess('review', project, run.cwd, bench) };
    const tooOld = await whyTooOld(check, await checkOut(project.repository, check.commit, place));
    if (tooOld)
      return { commit_too_old: true, output: `${tooOld} Hand in a new commit with this task's own work.` };
  } catch (error) {
    if (error instanceof SandboxError) throw error;
    if (run.signal.aborted) return unknown(`The checkout ${late}`);
    return unknown('The commit could not be checked out. Was it pushed?', reasonOf(error));
  }

  let ending: CommandResult;
  try {
    const { env, sandbox } = checkAccess(check.kind, project, run.cwd, bench);
    // Only a shell puts PWD right by itself, and a Makefile's $(PWD) would name the verifier's folder.
    ending = await (await startSupervised({ ...run, env: { ...env, PWD: run.cwd }, sandbox })).ended;
  } catch (error) {
    if (error instanceof SandboxError) throw error;
    const isHidden = codeOf(error) === 'ENOENT' && check.kind === 'verify' && project.sandbox !== 'none';
    const hint = isHidden ? " A program in the user's home must be listed under read_only." : '';
    return unknown(`The command could not be started: ${codeOf(error) ?? reasonOf(error)}.${hint}`);
  }
  const { status, cutShort, printed } = ending;
  if (cutShort) return unknown(`The command ${late}`, printed);
  if (check.kind === 'review' && status === 0) return parseVerdict(ending);
  if (check.kind === 'verify' && typeof status === 'number')
    return { exit_code: status, output: keepEnd(printed, TASK_LIMITS.output) };
  return unknown(`The command ended with ${describeExit(status)}.`, printed);
}

/** Where the commit's date leaves doubt, one that the default branch already has is not taken for the task's work. */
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

function parseVerdict({ stdout, printed }: CommandResult): CheckResult {
  const { verdict: word, reasons } = parseFinalJson(stdout) ?? {};
  const verdict = reportCheck.input.shape.verdict.safeParse(word).data;
  if (!verdict)
    return unknown(
      'The command did not end its output with a verdict of approve or reject, as JSON.',
      printed,
    );
  const output =
    typeof reasons === 'string'
      ? keepStart(reasons, TASK_LIMITS.output)
      : keepEnd(stdout, TASK_LIMITS.output);
  return { verdict, output };
}

function unknown(why: string, printed = ''): CheckResult {
  return { output: `${why}\n${keepEnd(printed, TASK_LIMITS.output - why.length - 1)}`.trim() };
}

/** For people to read. No shell runs it. */
function asTyped(command: CommandLine): string {
  const quoted = (word: string) =>
    /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  return command.map(quoted).join(' ');
}
