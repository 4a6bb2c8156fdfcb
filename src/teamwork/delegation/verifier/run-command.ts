// Runs the operator's command in a checkout, and reads its result.

import type { z } from 'zod';
import { codeOf, reasonOf } from '../../../platform/errors.ts';
import type { Log } from '../../../platform/log.ts';
import { SandboxError } from '../../../platform/sandbox/error.ts';
import type { SandboxOptions } from '../../../platform/sandbox/policy.ts';
import type { CommandLine } from '../../../platform/spawn.ts';
import { TASK_LIMITS } from '../../board/fields.ts';
import { keepEnd, keepStart, parseFinalJson } from '../runner/output.ts';
import { type CommandResult, describeExit, startSupervised } from '../runner/supervise.ts';
import { type ClaimedCheck, reportCheck } from '../tools.ts';
import { Git } from './git.ts';
import type { VerifierProject } from './projects.ts';
import { sandboxAndEnvForCheck } from './sandbox.ts';

/** With no exit code, verdict or landed commit, the result is unknown. */
export type CheckResult = Omit<z.input<typeof reportCheck.input>, 'id' | 'check_id' | 'commit'>;

export interface CheckEnvironment {
  projects: Map<string, VerifierProject>;
  env: NodeJS.ProcessEnv;
  sandbox?: SandboxOptions;
  log: Log;
}

export interface CheckRun {
  check: ClaimedCheck;
  project: VerifierProject;
  environment: CheckEnvironment;
  command: CommandLine;
  cwd: string;
  signal: AbortSignal;
  /** Rejects if the relay no longer wants the check, as when its task has been dropped. */
  confirm(): Promise<unknown>;
}

export function gitFor({ project, environment, cwd, signal }: CheckRun): Git {
  const access = sandboxAndEnvForCheck('review', project, cwd, environment);
  return new Git(project.repository, { cwd, signal, ...access });
}

export async function runCommand({
  check,
  project,
  environment,
  command,
  cwd,
  signal,
}: CheckRun): Promise<CheckResult> {
  const isReview = check.kind === 'review';
  // A verification depends on the commit alone, so it gets none of the task's text.
  const input = isReview ? `${JSON.stringify(check)}\n` : '';
  let result: CommandResult;
  try {
    const { env, sandbox } = sandboxAndEnvForCheck(check.kind, project, cwd, environment);
    // Only a shell corrects PWD by itself. Without this, a Makefile's $(PWD) would name the verifier's folder.
    result = await (
      await startSupervised({ command, cwd, input, signal, sandbox, env: { ...env, PWD: cwd } })
    ).ended;
  } catch (error) {
    if (error instanceof SandboxError) throw error;
    const isHidden = codeOf(error) === 'ENOENT' && !isReview && project.sandbox !== 'none';
    const hint = isHidden ? " A program in the user's home must be listed under read_only." : '';
    return unknownResult(`The command could not be started: ${codeOf(error) ?? reasonOf(error)}.${hint}`);
  }
  const { status, cutShort, printed } = result;
  if (cutShort)
    return unknownResult(`The command did not finish in ${project.timeoutSeconds} seconds.`, printed);
  if (isReview && status === 0) return parseVerdict(result);
  if (!isReview && typeof status === 'number')
    return { exit_code: status, output: keepEnd(printed, TASK_LIMITS.output) };
  return unknownResult(`The command ended with ${describeExit(status)}.`, printed);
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

export function unknownResult(why: string, printed = ''): CheckResult {
  return { output: `${why}\n${keepEnd(printed, TASK_LIMITS.output - why.length - 1)}`.trim() };
}
